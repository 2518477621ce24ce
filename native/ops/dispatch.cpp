// Picks the kernels for the CPU we are running on.
#include <array>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "runtime.h"

#if defined(__aarch64__) && defined(__linux__)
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

// Best first.
std::vector<InstructionSet> supported_sets() {
  std::vector<InstructionSet> sets;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
    sets.push_back({"avx512",
                    {&avx512_float32,
                     __builtin_cpu_supports("avx512bf16")   ? &avx512_bfloat16
                     : __builtin_cpu_supports("avx512vnni") ? &avx512_int16
                                                            : &avx512_float32,
                     __builtin_cpu_supports("avx512vnni") ? &avx512_int8 : &avx512bw_int8}});
    sets.push_back({"avx512bw", {&avx512_float32, &avx512_float32, &avx512bw_int8}});  // as on a Skylake
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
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
