// The entry points: check everything, lay out the workspace, and queue the kernels. The stream's order is all that
// joins one diagonal to the next, so no block ever waits for another and the host waits for nothing.
#include <algorithm>
#include <atomic>
#include <utility>

#include "checks.h"
#include "htr_cuda.h"
#include "kernels/backward.h"
#include "kernels/forward.h"

namespace {

using namespace htr::checks;

constexpr int64_t kMaxPixels = 1 << 30;  // pixels are numbered in 32 bits; offsets into arrays have 64
constexpr int kWeightBlocks = 2048;      // enough to keep a large GPU evenly busy
constexpr int kPartPixels = 256;         // the fewest that are worth a part of their own
constexpr size_t kAlignment = 16;

std::atomic<int64_t> mdlstm_calls{0};

// Hands out the workspace. Without one it only counts.
class Arena {
 public:
  explicit Arena(void* memory) : memory_(static_cast<char*>(memory)) {}

  template <class T>
  T* take(int64_t count) {
    const size_t start = std::exchange(bytes_, bytes_ + divide_up(count * sizeof(T), kAlignment) * kAlignment);
    return memory_ ? reinterpret_cast<T*>(memory_ + start) : nullptr;
  }

  Vectors vectors(int64_t places, int length) { return {take<float>(places * kDirections * length), length}; }
  size_t bytes() const { return bytes_; }

 private:
  char* memory_;
  size_t bytes_ = 0;
};

Scan checked_scan(const htr_mdlstm* layer, const htr_images* x) {
  require(layer && layer->weight && layer->bias, "the weights are missing");
  check(*layer);
  check(x);
  require(x->height * x->width <= kMaxPixels / x->batch, "a batch on the GPU may have at most 2^30 pixels");
  Scan scan{};
  scan.batch = x->batch, scan.height = x->height, scan.width = x->width, scan.channels = x->channels;
  scan.hidden = layer->hidden, scan.concat = layer->concat;
  scan.x = x->values, scan.weight = layer->weight, scan.bias = layer->bias;
  return scan;
}

void use_state(Scan& scan, float* state) {
  static_assert(HTR_MDLSTM_STATE == kDirections * (2 + kGates));
  const int64_t plane = int64_t{scan.pixels()} * kDirections * scan.hidden;
  scan.h = {state, scan.hidden};
  scan.c = {state + plane, scan.hidden};
  scan.gates = {state + 2 * plane, scan.weight_columns()};
}

dim3 weight_tiles(const Scan& scan, const WeightParts& parts) {
  return dim3(parts.input_tiles + 2 * parts.hidden_tiles, divide_up(scan.weight_columns(), WideTile::kColumns));
}

WeightParts weight_parts(const Scan& scan, Arena& arena) {
  WeightParts parts{nullptr, 1, divide_up(scan.channels + 1, WideTile::kRows), divide_up(scan.hidden, WideTile::kRows)};
  const dim3 tiles = weight_tiles(scan, parts);
  parts.count =
      std::min(divide_up(kWeightBlocks, tiles.x * tiles.y * kDirections), divide_up(scan.pixels(), kPartPixels));
  parts.data = arena.take<float>(parts.count * WeightParts::part_size(scan));
  return parts;
}

struct Workspace {
  Size* sizes;
  Vectors carried[2];  // cell states, or their gradients, of the even and the odd diagonals
  Vectors h{}, grad_sums{};
  WeightParts parts{};
  size_t bytes;

  Workspace(const Scan& scan, int64_t pass, void* memory) {
    Arena arena(memory);
    sizes = arena.take<Size>(scan.batch);
    for (Vectors& lines : carried) {
      lines = arena.vectors(scan.batch * scan.height, pass == HTR_CUDA_BACKWARD ? 2 * scan.hidden : scan.hidden);
    }
    if (pass == HTR_CUDA_INFERENCE) h = arena.vectors(scan.pixels(), scan.hidden);
    if (pass == HTR_CUDA_BACKWARD) {
      grad_sums = arena.vectors(scan.pixels(), scan.weight_columns());
      parts = weight_parts(scan, arena);
    }
    bytes = arena.bytes();
  }
};

const htr_cuda_queue& checked_queue(const Scan& scan, int64_t pass, const htr_cuda_queue* queue) {
  require(queue && queue->workspace && queue->workspace_bytes >= Workspace(scan, pass, nullptr).bytes,
          "the workspace is missing or too small");
  require(reinterpret_cast<uintptr_t>(queue->workspace) % kAlignment == 0, "the workspace must be aligned to 16 bytes");
  return *queue;
}

// One pass over a batch.
class Pass {
 public:
  Pass(const Scan& scan, const int64_t* sizes, int64_t pass, const htr_cuda_queue* queue)
      : scan_(scan), stream_(checked_queue(scan, pass, queue).stream), memory_(scan, pass, queue->workspace) {
    scan_.sizes = memory_.sizes;
    if (pass == HTR_CUDA_INFERENCE) scan_.h = memory_.h;
    send_sizes(sizes);
  }

  void forward(float* y) const {
    for (int number = 0; number < diagonals_; ++number) {
      launch(forward_diagonal, grid(number), diagonal(number), carried(number + 1), carried(number));
    }
    launch(merge_directions, threads(int64_t{scan_.pixels()} * scan_.hidden), y);
  }

  void backward(const float* grad_y, const htr_gradients& gradients) const {
    const Vectors& grad_sums = memory_.grad_sums;
    for (int number = diagonals_ - 1; number >= 0; --number) {
      launch(backward_diagonal, grid(number), diagonal(number), grad_y, grad_sums, carried(number + 1),
             carried(number));
    }
    if (gradients.x) {
      const dim3 tiles(divide_up(scan_.pixels(), NarrowTile::kRows), divide_up(scan_.channels, NarrowTile::kColumns));
      launch(input_gradient, tiles, grad_sums, gradients.x);
    }
    const dim3 tiles = weight_tiles(scan_, memory_.parts);
    launch(weight_gradient, dim3(tiles.x, tiles.y, memory_.parts.count * kDirections), grad_sums, memory_.parts);
    launch(add_weight_parts, threads(WeightParts::part_size(scan_)), memory_.parts, gradients.weight, gradients.bias);
  }

 private:
  static void succeed(const char* failure) { require(!failure, failure); }
  static dim3 threads(int64_t count) { return dim3(divide_up(count, kThreads)); }

  template <class Kernel, class... Arguments>
  void launch(Kernel kernel, dim3 blocks, Arguments... arguments) const {
    succeed(launch_kernel(kernel, blocks, kThreads, stream_, scan_, arguments...));
  }

  void send_sizes(const int64_t* sizes) {
    for (int first = 0; first < scan_.batch; first += kThreads) {
      const int count = std::min(kThreads, scan_.batch - first);
      SomeSizes some{};
      for (int i = 0; i < count; ++i, sizes += 2) {
        const Size size = some.values[i] = {int(sizes[0]), int(sizes[1])};
        largest_ = {std::max(largest_.height, size.height), std::max(largest_.width, size.width)};
        diagonals_ = std::max(diagonals_, size.height + size.width - 1);
      }
      succeed(launch_kernel(store_sizes, dim3(1), kThreads, stream_, some, count, memory_.sizes + first));
    }
  }

  Diagonal diagonal(int number) const {
    const int first_row = std::max(0, number - largest_.width + 1);
    return {number, first_row, std::min(number + 1, largest_.height) - first_row};
  }

  dim3 grid(int number) const {
    const int cells = scan_.batch * diagonal(number).rows;
    return dim3(divide_up(cells, kBlockCells), divide_up(scan_.hidden, kBlockUnits), kDirections);
  }

  Vectors carried(int number) const { return memory_.carried[number % 2]; }

  Scan scan_;
  void* stream_;
  Workspace memory_;
  Size largest_{};
  int diagonals_ = 0;
};

}  // namespace

const char* htr_cuda_mdlstm_workspace(const htr_mdlstm* layer, const htr_images* x, int64_t pass, size_t* bytes) {
  return guarded([&] {
    require(within(pass, HTR_CUDA_INFERENCE, HTR_CUDA_BACKWARD), "unknown pass");
    require(bytes, "the output is missing");
    *bytes = Workspace(checked_scan(layer, x), pass, nullptr).bytes;
  });
}

const char* htr_cuda_mdlstm_forward(const htr_mdlstm* layer, const htr_images* x, float* y, float* state,
                                    const htr_cuda_queue* queue) {
  return guarded([&] {
    Scan scan = checked_scan(layer, x);
    require(y, "the output is missing");
    if (state) use_state(scan, state);
    Pass(scan, x->sizes, state ? HTR_CUDA_FORWARD : HTR_CUDA_INFERENCE, queue).forward(y);
    ++mdlstm_calls;
  });
}

const char* htr_cuda_mdlstm_backward(const htr_mdlstm* layer, const htr_images* x, const float* state,
                                     const float* grad_y, const htr_gradients* gradients, const htr_cuda_queue* queue) {
  return guarded([&] {
    Scan scan = checked_scan(layer, x);
    check_backward(layer->precision, state, grad_y, gradients);
    use_state(scan, const_cast<float*>(state));  // only read from here on
    Pass(scan, x->sizes, HTR_CUDA_BACKWARD, queue).backward(grad_y, *gradients);
  });
}

const char* htr_cuda_wait(void* stream) { return wait_for_stream(stream); }

int64_t htr_cuda_mdlstm_calls() { return mdlstm_calls; }
