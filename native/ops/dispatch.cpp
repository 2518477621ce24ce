// Picks the kernels for the CPU we are running on.
#include <array>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "runtime.h"

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace htr {

extern const Kernels baseline_float32, avx2_float32, avx2_int8, avx512_float32, avx512_bfloat16, avx512_int16,
    avx512bw_int8, avx512_int8, neon_float32, neon_int8;

namespace {

struct InstructionSet {
  std::string_view name;
  std::array<const Kernels*, 3> by_precision;
};

#if defined(__x86_64__)
struct Features {
  bool avx2 = false, avx512 = false, vnni = false, bf16 = false;
};

// Asks the CPU itself: in a library that Zig has linked, __builtin_cpu_supports says no to everything.
Features features() {
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  unsigned a, b, c, d, saved;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !has(c, bit_OSXSAVE | bit_AVX | bit_FMA)) return {};
  __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));  // the registers that the system keeps for each thread
  constexpr unsigned kYmm = 0x06, kZmm = 0xE6;
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return {};
  Features cpu;
  cpu.avx2 = has(saved, kYmm) && has(b, bit_AVX2);
  cpu.avx512 = cpu.avx2 && has(saved, kZmm) && has(b, bit_AVX512F | bit_AVX512BW | bit_AVX512VL);
  cpu.vnni = has(c, bit_AVX512VNNI);
  cpu.bf16 = a >= 1 && __get_cpuid_count(7, 1, &a, &b, &c, &d) && has(a, bit_AVX512BF16);
  return cpu;
}
#endif

// Best first.
std::vector<InstructionSet> supported_sets() {
  std::vector<InstructionSet> sets;
#if defined(__x86_64__)
  const Features cpu = features();
  if (cpu.avx512) {
    sets.push_back({"avx512",
                    {&avx512_float32,
                     cpu.bf16   ? &avx512_bfloat16
                     : cpu.vnni ? &avx512_int16
                                : &avx512_float32,
                     cpu.vnni ? &avx512_int8 : &avx512bw_int8}});
    sets.push_back({"avx512bw", {&avx512_float32, &avx512_float32, &avx512bw_int8}});  // as on a Skylake
  }
  if (cpu.avx2) {
    sets.push_back({"avx2", {&avx2_float32, &avx2_float32, &avx2_int8}});
  }
#elif defined(__aarch64__)
#if defined(__linux__)
  const bool has_dot_product = getauxval(AT_HWCAP) & HWCAP_ASIMDDP;
#elif defined(__APPLE__)
  const bool has_dot_product = true;
#else
  const bool has_dot_product = false;
#endif
  sets.push_back({"neon", {&neon_float32, &neon_float32, has_dot_product ? &neon_int8 : &neon_float32}});
#endif
  sets.push_back({"baseline", {&baseline_float32, &baseline_float32, &baseline_float32}});
  return sets;
}

InstructionSet chosen_set() {
  const char* forced = std::getenv("HTR_ISA");
  for (const InstructionSet& set : supported_sets()) {
    if (!forced || !*forced || set.name == forced) return set;
  }
  return {};
}

}  // namespace

const Kernels* kernels_for(int64_t precision) {
  static const InstructionSet set = chosen_set();
  return set.by_precision[precision];
}

}  // namespace htr
