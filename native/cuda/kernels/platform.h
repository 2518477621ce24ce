// All that the kernels and their launches ask of CUDA. emulator/emulator.h provides the same on the CPU.
#pragma once

#ifdef HTR_EMULATED
#include "../emulator/emulator.h"
#else
#include <cuda_runtime.h>

#define HTR_UNROLL _Pragma("unroll")

// The block's one T in shared memory, not initialised.
template <class T>
__device__ __forceinline__ T& block_shared() {
  __shared__ T value;
  return value;
}

inline const char* failure_message(cudaError_t error) {
  return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
}

template <class... Parameters, class... Arguments>
const char* launch_kernel(void (*kernel)(Parameters...), dim3 grid, int threads, void* stream, Arguments... arguments) {
  cudaLaunchConfig_t config{};
  config.gridDim = grid, config.blockDim = dim3(threads), config.stream = static_cast<cudaStream_t>(stream);
  return failure_message(cudaLaunchKernelEx(&config, kernel, arguments...));
}

inline const char* wait_for_stream(void* stream) {
  return failure_message(cudaStreamSynchronize(static_cast<cudaStream_t>(stream)));
}
#endif

#define HTR_DEVICE __device__ __forceinline__

constexpr int kThreads = 256;  // in every block

// Two blocks on a multiprocessor hide each other's barriers. That allows each thread 128 registers.
#define HTR_KERNEL __global__ void __launch_bounds__(kThreads, 2)

template <class T>
__host__ __device__ constexpr T divide_up(T count, int size) {
  return (count + size - 1) / size;
}
