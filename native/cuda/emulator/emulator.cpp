// Each CUDA thread is a fibre. They are made once, with ucontext, and then switched by the compiler's own longjmp,
// because swapcontext makes a system call each time. Sanitizers cannot follow that, so this file is built without them.
#include "emulator.h"

#include <ucontext.h>

#include <cstdio>
#include <cstdlib>
#include <deque>
#include <memory>
#include <mutex>
#include <numeric>
#include <random>
#include <string>
#include <vector>

dim3 threadIdx, blockIdx;

namespace emulator {

uint64_t blocks_started = 0;

namespace {

constexpr size_t kStackBytes = (64 << 10) + 320;  // not a power of two, or all stacks would compete for one cache set
constexpr int kReturned = 0;

using Registers = void* [5];

struct Fibre {
  std::unique_ptr<char[]> stack{new char[kStackBytes]};
  Registers registers;
  int stopped_at = kReturned;  // or a barrier's line
};

std::mutex one_launch;
std::deque<Fibre> fibres;
Fibre* running;
Registers scheduler;
const std::function<void()>* current_kernel;
bool votes, outcome;
std::minstd_rand generator(1);

// A barrier to ignore, as "product.h:12". Tests that still pass without it could not have seen a race there.
const char* const dropped_barrier = std::getenv("HTR_DROP_BARRIER");

__attribute__((noipa)) void jump(Registers to) { __builtin_longjmp(to, 1); }

__attribute__((noipa)) void switch_fibre(Registers from, Registers to) {
  if (!__builtin_setjmp(from)) jump(to);
}

void stop_at(int line) {
  running->stopped_at = line;
  switch_fibre(running->registers, scheduler);
}

void run_kernels() {
  for (;;) {
    stop_at(kReturned);
    (*current_kernel)();
  }
}

__attribute__((noipa)) void add_fibre() {
  running = &fibres.emplace_back();
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {running->stack.get(), 0, kStackBytes};
  context.uc_link = nullptr;
  makecontext(&context, run_kernels, 0);
  if (!__builtin_setjmp(scheduler)) setcontext(&context);
}

std::vector<size_t> numbers(size_t count) {
  std::vector<size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

void run_block(std::vector<size_t>& threads) {
  ++blocks_started;
  do {
    std::shuffle(threads.begin(), threads.end(), generator);
    votes = false;
    for (const size_t thread : threads) {
      threadIdx = dim3(thread, 0, 0);
      running = &fibres[thread];
      switch_fibre(scheduler, running->registers);
      if (const int first = fibres[threads[0]].stopped_at; running->stopped_at != first) {
        std::fprintf(stderr, "FAILED: threads of one block stopped at lines %d and %d\n", first, running->stopped_at);
        std::abort();
      }
    }
    outcome = votes;
  } while (running->stopped_at != kReturned);
}

}  // namespace

const char* launch(dim3 grid, int threads, const std::function<void()>& kernel) {
  if (threads < 1 || threads > 1024 || !grid.x || !grid.y || !grid.z || grid.x > INT32_MAX || grid.y > UINT16_MAX ||
      grid.z > UINT16_MAX) {
    return "invalid configuration argument";
  }
  const std::lock_guard lock(one_launch);
  while (fibres.size() < size_t(threads)) add_fibre();
  current_kernel = &kernel;
  std::vector<size_t> blocks = numbers(size_t{grid.x} * grid.y * grid.z), order = numbers(threads);
  std::shuffle(blocks.begin(), blocks.end(), generator);
  for (const size_t block : blocks) {
    blockIdx = dim3(block % grid.x, block / grid.x % grid.y, block / grid.x / grid.y);
    run_block(order);
  }
  return nullptr;
}

bool barrier(const char* file, int line, bool vote) {
  if (dropped_barrier && std::strrchr(file, '/') + 1 + (":" + std::to_string(line)) == dropped_barrier) return true;
  votes |= vote;
  stop_at(line);
  return outcome;
}

}  // namespace emulator
