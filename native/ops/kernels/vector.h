// A vector of floats as wide as the instruction set allows, and the functions that the layers apply to it.
#pragma once

#if defined(__AVX512F__)
constexpr int kLanes = 16, kRegisters = 32;
#elif defined(__AVX2__)
constexpr int kLanes = 8, kRegisters = 16;
#elif defined(__aarch64__)
constexpr int kLanes = 4, kRegisters = 32;
#else
constexpr int kLanes = 4, kRegisters = 16;
#endif

typedef float Floats __attribute__((vector_size(4 * kLanes)));
typedef int32_t Ints __attribute__((vector_size(4 * kLanes)));
typedef uint32_t Bits __attribute__((vector_size(4 * kLanes)));
typedef uint8_t Bytes __attribute__((vector_size(kLanes)));

HTR_INLINE Floats splat(float value) { return value - Floats{}; }

// Left to itself, GCC makes these two conversions of wide vectors lane by lane.
HTR_INLINE Bytes low_bytes(Ints values) {
#if defined(__AVX512F__)
  return Bytes(_mm512_maskz_cvtepi32_epi8(0xFFFF, __m512i(values)));
#elif defined(__AVX2__)
  const __m256i halves = _mm256_shuffle_epi8(__m256i(values), _mm256_set1_epi32(0x0C080400));
  return Bytes(
      _mm_cvtsi128_si64(_mm_unpacklo_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1))));
#else
  return __builtin_convertvector(values, Bytes);
#endif
}

HTR_INLINE Ints widened(Bytes values) {
#if defined(__AVX512F__)
  return Ints(_mm512_maskz_cvtepu8_epi32(0xFFFF, __m128i(values)));
#elif defined(__AVX2__)
  return Ints(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(int64_t(values))));
#else
  return __builtin_convertvector(values, Ints);
#endif
}

// Reads the first `count` lanes, and no memory beyond them; the others are zero.
template <class Vector = Floats, class T>
HTR_INLINE Vector load(const T* from, int count = kLanes) {
  static_assert(sizeof(Vector) == kLanes * sizeof(T));
  Vector vector{};
  if (count == kLanes) {
    memcpy(&vector, from, sizeof vector);
    return vector;
  }
#if defined(__AVX512F__)
  const __mmask16 mask = (1u << count) - 1;
  if constexpr (sizeof(T) == 4) return Vector(_mm512_maskz_loadu_epi32(mask, from));
  if constexpr (sizeof(T) == 2) return Vector(_mm256_maskz_loadu_epi16(mask, from));
  if constexpr (sizeof(T) == 1) return Vector(_mm_maskz_loadu_epi8(mask, from));
#elif defined(__AVX2__)
  if constexpr (sizeof(T) == 4) {
    return Vector(
        _mm256_maskload_ps(reinterpret_cast<const float*>(from), __m256i(Ints{0, 1, 2, 3, 4, 5, 6, 7} < count)));
  }
#endif
  for (int lane = 0; lane < count; ++lane) vector[lane] = from[lane];
  return vector;
}

template <class Vector, class T>
HTR_INLINE void store(T* to, Vector vector, int count = kLanes) {
  static_assert(sizeof(Vector) == kLanes * sizeof(T));
  if (count == kLanes) {
    memcpy(to, &vector, sizeof vector);
    return;
  }
#if defined(__AVX512F__)
  const __mmask16 mask = (1u << count) - 1;
  if constexpr (sizeof(T) == 4) return _mm512_mask_storeu_epi32(to, mask, __m512i(vector));
  if constexpr (sizeof(T) == 2) return _mm256_mask_storeu_epi16(to, mask, __m256i(vector));
  if constexpr (sizeof(T) == 1) return _mm_mask_storeu_epi8(to, mask, __m128i(vector));
#endif
  for (int lane = 0; lane < count; ++lane) to[lane] = vector[lane];
}

// Calls visit(first, count) on each vector of `length` values. Flattening makes `count` a constant in the main loop.
template <class Visit>
__attribute__((flatten)) HTR_INLINE void for_vectors(Index length, Visit visit) {
  Index first = 0;
  for (; first + kLanes <= length; first += kLanes) visit(first, kLanes);
  if (first < length) visit(first, int(length - first));
}

// The same for a visit that may be repeated. Without AVX-512 a part of a vector is slow, so the last ones overlap.
template <class Visit>
__attribute__((flatten)) HTR_INLINE void for_overlapping_vectors(Index length, Visit visit) {
  if (kLanes == 16 || length < kLanes) return for_vectors(length, visit);
  for (Index first = 0; first < length - kLanes; first += kLanes) visit(first, kLanes);
  visit(length - kLanes, kLanes);
}

HTR_INLINE void copy(float* to, const float* from, Index length) {
  for_overlapping_vectors(length, [&](Index i, int count) { store(to + i, load(from + i, count), count); });
}

HTR_INLINE void add_to(float* sum, const float* values, Index length) {
  for_vectors(length,
              [&](Index i, int count) { store(sum + i, load(sum + i, count) + load(values + i, count), count); });
}

// Adding this leaves a number's nearest integer in the low bits of the sum.
constexpr float kRoundingShift = 0x1.8p23f;

// NaN stays NaN. From the plain form GCC makes twice the instructions.
HTR_INLINE Floats within(Floats x, float limit) {
#if defined(__AVX512F__)
  return _mm512_maskz_max_ps(0xFFFF, splat(-limit), _mm512_maskz_min_ps(0xFFFF, splat(limit), x));
#elif defined(__AVX2__)
  return _mm256_max_ps(splat(-limit), _mm256_min_ps(splat(limit), x));
#else
  x = limit < x ? splat(limit) : x;
  return -limit > x ? splat(-limit) : x;
#endif
}

struct Fraction {
  Floats above, below;
};

// e to the power of `factor` times x, with a relative error of 5e-7. The gates divide anyway, so they take it as a
// fraction, which needs fewer terms than a polynomial. NaN stays NaN.
HTR_INLINE Fraction exponential_fraction(Floats x, float factor) {
  constexpr float kShift = kRoundingShift + 127;  // which is a float's exponent bias
  const float to_base_two = factor * 1.44269504f;
  x = within(x, 70 / (factor < 0 ? -factor : factor));
  const Floats shifted = x * to_base_two + kShift;
  const Floats f = x * to_base_two - (shifted - kShift), even = f * f + 25.0391112f;
  return {(even + f * 8.67784039f) * Floats(Bits(shifted) << 23), even + f * -8.67784039f};
}

// Beside products in 16 bits or fewer, the gates need only be right to a few parts in ten thousand.
#ifdef HTR_BUILD_float32
constexpr bool kPrecise = true;
#else
constexpr bool kPrecise = false;
#endif

HTR_INLINE Floats quotient(Floats above, Floats below) {
#if defined(__AVX512F__)
  const Floats estimate = _mm512_maskz_rcp14_ps(0xFFFF, below);
  return above * (kPrecise ? estimate + estimate * (1.0f - below * estimate) : estimate);
#elif defined(__AVX2__)
  return kPrecise ? above / below : above * _mm256_rcp_ps(below);
#else
  return above / below;
#endif
}

HTR_INLINE Floats sigmoid(Floats x) {
  const auto [above, below] = exponential_fraction(x, -1);
  return quotient(below, above + below);
}

HTR_INLINE Floats hyperbolic_tangent(Floats x) {
  const auto [above, below] = exponential_fraction(x, 2);
  return quotient(above - below, above + below);
}
