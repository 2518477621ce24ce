// What the kernels need from the rest of the library. Nothing here may be inline: the linker keeps one copy of an
// inline function, which could be the one compiled for instructions this CPU lacks.
#pragma once

#include "htr_ops.h"

namespace htr {

// One build of kernels/kernels.cpp. The backward entries are null for int8, and only float32 has `ctc`.
struct Kernels {
  const char* name;
  void (*mdlstm_forward)(const htr_mdlstm&, const htr_images&, float*, float*, const htr_threads&);
  void (*mdlstm_backward)(const htr_mdlstm&, const htr_images&, const float*, const float*, const htr_gradients&,
                          const htr_threads&);
  void (*conv_forward)(const htr_conv&, const htr_images&, float*, uint8_t*, const htr_threads&);
  void (*conv_backward)(const htr_conv&, const htr_images&, const float*, const uint8_t*, const float*,
                        const htr_gradients&, const htr_threads&);
  void (*ctc)(const htr_ctc_batch&, float*, float*, const htr_threads&);
};

// The best kernels for this CPU, or null if HTR_ISA names an instruction set that it lacks.
const Kernels* kernels_for(int64_t precision);

// Cache-line aligned memory. Throws std::bad_alloc.
void* allocate(size_t bytes);
void release(void* memory);
// Makes the first touch of a large, fresh block cheap, where the system can.
void prefer_huge_pages(void* memory, size_t bytes);

// Runs the tasks with denormals flushed to zero, and rethrows std::bad_alloc from any of them.
void run_tasks(const htr_threads& threads, size_t tasks, htr_task task, void* data);

// Returns what the cache holds under `key`, calling make(data) on first use.
void* cached(htr_cache& cache, int64_t key, void* (*make)(void* data), void* data, void (*destroy)(void*));

}  // namespace htr
