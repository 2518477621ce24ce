// The MDLSTM's common cases, and some at the edges of the tiles, on the emulator or on a GPU.
#include <cstring>
#include <memory>

#include "htr_cuda.h"
#include "tests/cases.h"

#ifndef HTR_EMULATED
#include <cuda_runtime.h>
#endif

namespace {

// Memory that both the test and the kernels can reach.
#ifdef HTR_EMULATED
void* allocate(size_t bytes) { return std::malloc(bytes); }
void release(void* memory) { std::free(memory); }
#else
void* allocate(size_t bytes) {
  void* memory = nullptr;
  if (const cudaError_t error = cudaMallocManaged(&memory, bytes)) {
    std::printf("There is no usable GPU: %s\n", cudaGetErrorString(error));
    std::exit(EXIT_FAILURE);
  }
  return memory;
}
void release(void* memory) { cudaFree(memory); }
#endif

class Array {
 public:
  explicit Array(size_t count) : Array(Doubles(count, NAN)) {}
  explicit Array(const Doubles& values)
      : count_(values.size()), data_(static_cast<float*>(allocate(count_ * sizeof(float))), release) {
    std::copy(values.begin(), values.end(), data());
  }

  float* data() const { return data_.get(); }
  Floats values() const { return {data(), data() + count_}; }

 private:
  size_t count_;
  std::unique_ptr<float, void (*)(void*)> data_;
};

// Calls `entry` with exactly the workspace that the pass asks for, and waits.
template <class Entry>
bool succeeds(const htr_mdlstm& layer, const htr_images& x, int64_t pass, Entry entry) {
  size_t bytes = 0;
  if (htr_cuda_mdlstm_workspace(&layer, &x, pass, &bytes)) return false;
  const Array workspace(bytes / sizeof(float));
  const htr_cuda_queue queue{nullptr, workspace.data(), bytes};
  return !entry(&queue) && !htr_cuda_wait(queue.stream);
}

void run(const Case<htr_mdlstm>& test, const std::string& label) {
  constexpr double kTolerance = 1e-5;
  const Doubles want = test.expected(test.values), upstream = random_values(want.size());
  const Array x(test.values.x), weight(test.values.weight), bias(test.values.bias), grad_y(upstream);
  const htr_images images{x.data(), test.sizes.data(), test.in.batch, test.in.height, test.in.width, test.in.channels};
  htr_mdlstm layer = test.layer;
  layer.weight = weight.data(), layer.bias = bias.data();

  const Array y(want.size()), inferred(want.size());
  const Array state(test.in.count() / test.in.channels * layer.hidden * HTR_MDLSTM_STATE);
  const auto forward = [&](const Array& output, float* saved) {
    return succeeds(layer, images, saved ? HTR_CUDA_FORWARD : HTR_CUDA_INFERENCE, [&](const htr_cuda_queue* queue) {
      return htr_cuda_mdlstm_forward(&layer, &images, output.data(), saved, queue);
    });
  };
  expect(forward(y, state.data()), label + ": forward");
  expect_values(y.values(), want, kTolerance, label);
  expect(forward(inferred, nullptr) && inferred.values() == y.values(), label + ": inference, bit for bit");

  const Floats saved = state.values();
  const Array grad_x(test.values.x.size()), grad_weight(test.values.weight.size()), grad_bias(test.values.bias.size());
  const htr_gradients gradients{grad_x.data(), grad_weight.data(), grad_bias.data()};
  const auto backward = [&](const htr_cuda_queue* queue) {
    return htr_cuda_mdlstm_backward(&layer, &images, state.data(), grad_y.data(), &gradients, queue);
  };
  expect(succeeds(layer, images, HTR_CUDA_BACKWARD, backward), label + ": backward");
  expect_gradients(test, grad_x.values(), grad_weight.values(), grad_bias.values(), upstream, kTolerance, label);
  expect(state.values() == saved, label + ": the state is written whole, and only read afterwards");
}

void test_shape(const Frames& in, int64_t hidden, const std::string& label) {
  const htr_mdlstm layer{nullptr, nullptr, hidden, between(0, 1), HTR_FLOAT32, nullptr};
  const Values values{random_values(in.count()), random_values(4 * (in.channels + 2 * hidden) * 5 * hidden, 8),
                      random_values(4 * 5 * hidden)};
  Case<htr_mdlstm> test{layer, in, {}, values};
  for (int64_t image = 0; image < in.batch; ++image) {
    test.sizes.insert(test.sizes.end(), {between(1, in.height), between(1, in.width)});
  }
  run(test, label);
}

void test_refusals() {
  const Array values(Doubles(100, 0.5)), y(1), workspace(100);
  int64_t sizes[] = {1, 1};
  const htr_mdlstm layer{values.data(), values.data(), 1, 0, HTR_FLOAT32, nullptr};
  const htr_images x{values.data(), sizes, 1, 1, 1, 1};
  const auto refuses = [&](const htr_images& images, float* output, const htr_cuda_queue& queue) {
    return htr_cuda_mdlstm_forward(&layer, &images, output, nullptr, &queue) || htr_cuda_wait(nullptr);
  };
  const htr_cuda_queue queue{nullptr, workspace.data(), 400};
  expect(!refuses(x, y.data(), queue), "the smallest input runs");
  expect(refuses(x, nullptr, queue), "a missing output is refused");
  expect(refuses(x, y.data(), {nullptr, workspace.data(), 16}), "a small workspace is refused");
  expect(refuses(x, y.data(), {nullptr, workspace.data() + 1, 396}), "a misaligned workspace is refused");
  size_t bytes = 0;
  const htr_images huge{values.data(), sizes, 1, 1 << 16, 1 << 16, 1};
  expect(htr_cuda_mdlstm_workspace(&layer, &huge, HTR_CUDA_FORWARD, &bytes), "too many pixels are refused");
  for (const int64_t width : {-1, 0, 2}) {
    sizes[1] = width;
    expect(refuses(x, y.data(), queue), "a size outside the frame is refused");
  }
}

}  // namespace

int main() {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  for (int round = 0; round < kRounds; ++round) run(mdlstm_case(round), "MDLSTM " + std::to_string(round));
  test_shape({2, 3, 3, 32}, 32, "whole tiles, and the bias in one of its own");
  test_shape({2, 3, 4, 33}, 33, "one more than whole tiles");
  test_shape({2, 2, 3, 105}, 120, "the widest layer of the IAM recipe");
  test_shape({300, 2, 2, 2}, 2, "more sizes than one launch carries");
  test_shape({4, 20, 24, 3}, 4, "many cells on a diagonal, and several parts of the weights' gradient");
  test_refusals();
  std::printf("%d checks, %d failed\n", checks, failures);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
