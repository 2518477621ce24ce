// Stand-ins for the standard templates that the kernels may not use, and typed wrappers around the runtime.
#pragma once

using Index = int64_t;

constexpr Index min(Index a, Index b) { return a < b ? a : b; }
constexpr Index max(Index a, Index b) { return a > b ? a : b; }
constexpr Index divide_up(Index a, Index b) { return (a + b - 1) / b; }
constexpr Index round_up(Index a, Index b) { return divide_up(a, b) * b; }

template <class T>
void clear(T* values, Index count) {
  memset(values, 0, count * sizeof(T));
}

// Uninitialised memory for plain values.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(Index count) { allocate(count); }
  Buffer(Index count, T value) : Buffer(count) {
    for (Index i = 0; i < count; ++i) values_[i] = value;
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { htr::release(values_); }

  void allocate(Index count) { values_ = static_cast<T*>(htr::allocate(count * sizeof(T))); }
  operator T*() const { return values_; }

 private:
  T* values_ = nullptr;
};

template <class Task>
void parallel_for(const htr_threads& threads, Index tasks, Task task) {
  htr::run_tasks(threads, tasks, [](void* data, size_t index) { (*static_cast<Task*>(data))(Index(index)); }, &task);
}

// Calls use(weights) with the layer's `Weights`, built by Weights(layer, x, threads) or taken from its cache.
// The cache holds one set for each Weights::variant(x).
template <class Weights, class Layer, class Use>
void with_weights(const Layer& layer, const htr_images& x, const htr_threads& threads, Use use) {
  if (!layer.cache) return use(Weights(layer, x, threads));
  // The cache is locked meanwhile, so stay off the pool: its threads may be waiting for that lock.
  auto make = [&] { return new Weights(layer, x, htr_threads{1, nullptr, nullptr}); };
  use(*static_cast<const Weights*>(htr::cached(
      *layer.cache, Weights::variant(x), [](void* data) -> void* { return (*static_cast<decltype(make)*>(data))(); },
      &make, [](void* weights) { delete static_cast<Weights*>(weights); })));
}

struct Size {
  Index height, width;
};

inline Size size_of(const htr_images& images, Index image) {
  return {images.sizes[2 * image], images.sizes[2 * image + 1]};
}
