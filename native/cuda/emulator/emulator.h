// A stand-in for CUDA that runs the kernels on the CPU, for tests.
//
// Blocks run one after another, and a block's threads one after another from barrier to barrier, both in an order that
// is shuffled each time. A missing barrier, or a dependence between the blocks of a launch, thus changes the result.
// It does not model warps, the memory model or asynchronous streams. The kernels rely on none of them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

extern dim3 threadIdx, blockIdx;

namespace emulator {

// Returns null, or why CUDA would refuse the launch.
const char* launch(dim3 grid, int threads, const std::function<void()>& kernel);

// Returns whether any thread voted true. Aborts unless all of the block's threads come to the same barrier.
bool barrier(const char* file, int line, bool vote);

extern uint64_t blocks_started;

}  // namespace emulator

#define __host__
#define __device__
#define __global__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __syncthreads() emulator::barrier(__FILE__, __LINE__, false)
#define __syncthreads_or(vote) emulator::barrier(__FILE__, __LINE__, vote)
#define HTR_UNROLL _Pragma("GCC unroll 16")

using std::min;

// Each block finds it filled with ones: NaN as a float.
template <class T>
static T& block_shared() {
  static T value;
  static uint64_t block = 0;
  if (block != emulator::blocks_started) std::memset(&value, 0xff, sizeof value);
  block = emulator::blocks_started;
  return value;
}

template <class... Parameters, class... Arguments>
const char* launch_kernel(void (*kernel)(Parameters...), dim3 grid, int threads, void*, Arguments... arguments) {
  static_assert((sizeof(Parameters) + ...) <= 4096, "CUDA's limit on a kernel's arguments");
  return emulator::launch(grid, threads, [&] { kernel(arguments...); });
}

inline const char* wait_for_stream(void*) { return nullptr; }
