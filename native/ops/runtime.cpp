#include "runtime.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <system_error>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

struct htr_cache {
  std::mutex mutex;
  std::map<int64_t, std::shared_ptr<void>> entries;
};

namespace {

constexpr std::align_val_t kCacheLine{64};

// Gradients that fade along a scan become denormal, which x86 cores handle a hundred times slower.
class FlushDenormals {
#ifdef __x86_64__
 public:
  FlushDenormals() { _mm_setcsr(saved_ | kFlushToZero | kDenormalsAreZero); }
  ~FlushDenormals() { _mm_setcsr(saved_); }

 private:
  static constexpr unsigned kFlushToZero = 0x8000, kDenormalsAreZero = 0x40;
  const unsigned saved_ = _mm_getcsr();
#endif
};

struct TaskQueue {
  size_t tasks;
  htr_task task;
  void* data;
  std::atomic<size_t> next{0};

  static void drain(void* self) {
    auto& queue = *static_cast<TaskQueue*>(self);
    for (size_t index; (index = queue.next++) < queue.tasks;) queue.task(queue.data, index);
  }
};

void run_on_new_threads(size_t count, size_t tasks, htr_task task, void* data) {
  TaskQueue queue{tasks, task, data};
  std::vector<std::thread> helpers;
  helpers.reserve(count);
  try {
    while (helpers.size() + 1 < count) helpers.emplace_back(TaskQueue::drain, &queue);
  } catch (const std::system_error&) {
    // The threads that did start share the work.
  }
  TaskQueue::drain(&queue);
  for (auto& helper : helpers) helper.join();
}

// Exceptions must not cross the caller's thread pool.
struct GuardedTask {
  htr_task task;
  void* data;
  std::atomic<bool> out_of_memory{false};

  static void run(void* self, size_t index) {
    auto& guarded = *static_cast<GuardedTask*>(self);
    [[maybe_unused]] FlushDenormals flush;
    try {
      guarded.task(guarded.data, index);
    } catch (const std::bad_alloc&) {
      guarded.out_of_memory = true;
    }
  }
};

}  // namespace

void htr_run_on_openmp(void* pool, size_t tasks, htr_task task, void* data) {
  TaskQueue queue{tasks, task, data};
  const auto parallel = reinterpret_cast<void (*)(void (*)(void*), void*, unsigned, unsigned)>(pool);
  parallel(TaskQueue::drain, &queue, /*threads: the runtime's setting*/ 0, 0);
}

htr_cache* htr_cache_new() { return new (std::nothrow) htr_cache; }
void htr_cache_free(htr_cache* cache) { delete cache; }

namespace htr {

void* allocate(size_t bytes) {
  void* memory = ::operator new(bytes, kCacheLine);
  prefer_huge_pages(memory, bytes);
  return memory;
}

void release(void* memory) { ::operator delete(memory, kCacheLine); }

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr uintptr_t kPage = 2 << 20;
  if (bytes < 2 * kPage) return;
  const uintptr_t start = reinterpret_cast<uintptr_t>(memory), first = (start + kPage - 1) / kPage * kPage;
  madvise(reinterpret_cast<void*>(first), (start + bytes - first) / kPage * kPage, MADV_HUGEPAGE);
#endif
}

void run_tasks(const htr_threads& threads, size_t tasks, htr_task task, void* data) {
  GuardedTask guarded{task, data};
  if (threads.run && threads.count > 1 && tasks > 1) {
    threads.run(threads.pool, tasks, GuardedTask::run, &guarded);
  } else {
    run_on_new_threads(std::min<size_t>(threads.count, tasks), tasks, GuardedTask::run, &guarded);
  }
  if (guarded.out_of_memory) throw std::bad_alloc();
}

void* cached(htr_cache& cache, int64_t key, void* (*make)(void*), void* data, void (*destroy)(void*)) {
  const std::lock_guard lock(cache.mutex);
  auto& entry = cache.entries[key];
  if (!entry) entry.reset(make(data), destroy);
  return entry.get();
}

}  // namespace htr
