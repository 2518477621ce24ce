// The number type of matrix products. A 32-bit word holds kPerWord operands that follow each other along the sum, and
// multiply_add() adds, in each lane, the dot product of one word from either side.
#pragma once

#if defined(HTR_BUILD_float32)

using Operand = float;
using Operands = Floats;
using Sums = Floats;
constexpr bool kQuantized = false;
constexpr Operand kZero = 0;

HTR_INLINE Operands to_operands(Floats values) { return values; }
HTR_INLINE Sums multiply_add(Sums sums, Ints a, Ints b) { return sums + Floats(a) * Floats(b); }

#elif defined(HTR_BUILD_bfloat16)

using Operand = uint16_t;
typedef uint16_t Operands __attribute__((vector_size(2 * kLanes)));
using Sums = Floats;
constexpr bool kQuantized = false;
constexpr Operand kZero = 0;

HTR_INLINE Operands to_operands(Floats values) { return Operands(_mm512_cvtneps_pbh(values)); }
HTR_INLINE Sums multiply_add(Sums sums, Ints a, Ints b) { return _mm512_dpbf16_ps(sums, __m512bh(a), __m512bh(b)); }

#elif defined(HTR_BUILD_int16)

using Operand = int16_t;
typedef int16_t Operands __attribute__((vector_size(2 * kLanes)));
using Sums = Ints;
constexpr bool kQuantized = true;
constexpr Operand kZero = 0;

HTR_INLINE Operands to_operands(Floats values) {
  return Operands(_mm512_maskz_cvtepi32_epi16(0xFFFF, __m512i(values + kRoundingShift)));
}

HTR_INLINE Sums multiply_add(Sums sums, Ints a, Ints b) {
  asm("vpdpwssd %2, %1, %0" : "+v"(sums) : "v"(a), "v"(b));  // see below for why this is no intrinsic
  return sums;
}

#elif defined(HTR_BUILD_int8)

using Operand = uint8_t;
using Operands = Bytes;
using Sums = Ints;
constexpr bool kQuantized = true;
#ifdef __x86_64__
constexpr Operand kZero = 128;  // x86 multiplies unsigned inputs by signed weights
#else
constexpr Operand kZero = 0;
#endif

HTR_INLINE Operands to_operands(Floats values) { return low_bytes(Ints(values + (kRoundingShift + kZero))); }

#if defined(__AVX2__) && !defined(__AVX512VNNI__)
// Without VNNI each half of a word gives a 16-bit sum, and widening those costs twice as much as taking them. So two
// words share that step.
#define HTR_TWO_WORDS
typedef uint16_t Halves __attribute__((vector_size(4 * kLanes)));

HTR_INLINE Halves half_products(Ints a, Ints b) {
#if defined(__AVX512F__)
  return Halves(_mm512_maddubs_epi16(__m512i(a), __m512i(b)));
#else
  return Halves(_mm256_maddubs_epi16(__m256i(a), __m256i(b)));
#endif
}

HTR_INLINE Sums add_halves(Sums sums, Halves halves) {
#if defined(__AVX512F__)
  const Ints wide = Ints(_mm512_madd_epi16(__m512i(halves), _mm512_set1_epi16(1)));
#else
  const Ints wide = Ints(_mm256_madd_epi16(__m256i(halves), _mm256_set1_epi16(1)));
#endif
  // In place and in order, or GCC takes all the products first and runs out of registers.
  asm volatile("vpaddd %1, %0, %0" : "+v"(sums) : "v"(wide));
  return sums;
}
#endif

HTR_INLINE Sums multiply_add(Sums sums, Ints a, Ints b) {
#if defined(__AVX512VNNI__)
  // With the intrinsic, GCC copies every sum to another register and back.
  asm("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(a), "v"(b));
  return sums;
#elif defined(__AVX2__)
  return add_halves(sums, half_products(a, b));
#else
  return vdotq_s32(sums, int8x16_t(a), int8x16_t(b));
#endif
}

#endif

constexpr Index kPerWord = 4 / sizeof(Operand);
// In int8 the weights keep a bit spare, so that AVX2's 16-bit sums of two products cannot saturate.
constexpr float kInputLevels = kPerWord == 4 ? 127 : 4095, kWeightLevels = kPerWord == 4 ? 63 : 32767;
// In int16 a column's levels add up to no more than this, or twice this once rounded, so that no sum overflows.
constexpr float kColumnLevels = 1 << 18;
// Where two words share a 16-bit sum, its weights of one sign add up to no more than this, or 128 once rounded.
constexpr float kHalfLevels = 126;

HTR_INLINE Floats absolute(Floats values) { return Floats(Ints(values) & 0x7FFFFFFF); }

// Sizes order as their bits do, and the maximum of integers takes a single cycle.
HTR_INLINE Floats larger_size(Floats largest, Floats values) {
  const Ints size = Ints(absolute(values)), other = Ints(largest);
  return Floats(size > other ? size : other);
}

constexpr float kTiny = 1e-20f;  // the magnitude of zeros, which must not be divided by

// The largest absolute value, and at least `floor`. NaN counts as largest.
inline float magnitude(const float* values, Index length, float floor = kTiny) {
  Floats largest = splat(floor);
  for_overlapping_vectors(length, [&](Index i, int count) { largest = larger_size(largest, load(values + i, count)); });
  int32_t bits = 0;
  for (int lane = 0; lane < kLanes; ++lane) bits = Ints(largest)[lane] > bits ? Ints(largest)[lane] : bits;
  return Floats(bits + Ints{})[0];
}

// The value of one level if the largest of these is to get the highest.
inline float step_of(const float* values, Index length, float floor = kTiny) {
  return kQuantized ? magnitude(values, length, floor) / kInputLevels : 1;
}

// One step for the part of a frame that an image of `size` fills.
inline float step_of_image(const float* frame, Index frame_width, Index channels, Size size, float floor = kTiny) {
  for (Index row = 0; kQuantized && row < size.height; ++row) {
    floor = magnitude(frame + row * frame_width * channels, size.width * channels, floor);
  }
  return kQuantized ? floor / kInputLevels : 1;
}

inline float step_of_image(const htr_images& x, Index image, float floor = kTiny) {
  return step_of_image(x.values + image * x.height * x.width * x.channels, x.width, x.channels, size_of(x, image),
                       floor);
}

// `step` is the value of one level of an integer type; the others ignore it.
HTR_INLINE void convert(Operand* to, const float* from, Index length, float step = 1) {
  const float factor = kQuantized ? 1 / step : 1;
  for_overlapping_vectors(
      length, [&](Index i, int count) { store(to + i, to_operands(load(from + i, count) * factor), count); });
}
