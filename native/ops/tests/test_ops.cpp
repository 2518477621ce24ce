// Runs without Python, so that it also runs under sanitizers, emulators and wine.
// Usage: test_ops [the instruction set that must be chosen]
#include "cases.h"

namespace {

constexpr int kSkipped = 77;

// What each layer keeps for its backward pass.
struct Saved {
  Floats state;
  std::vector<uint8_t> winners;
};

const char* forward(const htr_mdlstm& layer, const htr_images& x, Floats& y, Saved* saved, const htr_threads& threads) {
  if (saved) saved->state.resize(x.batch * x.height * x.width * layer.hidden * HTR_MDLSTM_STATE);
  return htr_mdlstm_forward(&layer, &x, y.data(), saved ? saved->state.data() : nullptr, &threads);
}

const char* forward(const htr_conv& layer, const htr_images& x, Floats& y, Saved* saved, const htr_threads& threads) {
  if (saved) saved->winners.resize(y.size());
  return htr_conv_forward(&layer, &x, y.data(), saved ? saved->winners.data() : nullptr, &threads);
}

const char* backward(const htr_mdlstm& layer, const htr_images& x, const Floats&, const Saved& saved,
                     const Floats& grad_y, const htr_gradients& gradients, const htr_threads& threads) {
  return htr_mdlstm_backward(&layer, &x, saved.state.data(), grad_y.data(), &gradients, &threads);
}

const char* backward(const htr_conv& layer, const htr_images& x, const Floats& y, const Saved& saved,
                     const Floats& grad_y, const htr_gradients& gradients, const htr_threads& threads) {
  return htr_conv_backward(&layer, &x, y.data(), saved.winners.data(), grad_y.data(), &gradients, &threads);
}

template <class Layer>
void run(Case<Layer> test, const std::string& name) {
  const Floats x = floats(test.values.x), weight = floats(test.values.weight), bias = floats(test.values.bias);
  const htr_images images{x.data(), test.sizes.data(), test.in.batch, test.in.height, test.in.width, test.in.channels};
  const htr_threads threads{between(1, 5), nullptr, nullptr};
  const Doubles want = test.expected(test.values), grad_y = random_values(want.size());
  Layer layer = test.layer;
  layer.weight = weight.data(), layer.bias = bias.data();
  for (const int64_t precision : {HTR_FLOAT32, HTR_BFLOAT16, HTR_INT8}) {
    const std::string label = name + " on " + htr_kernel_name(precision);
    const double tolerance = precision == HTR_FLOAT32 ? 1e-5 : precision == HTR_BFLOAT16 ? 1e-2 : 8e-2;
    layer.precision = precision;
    Floats y(want.size(), NAN), cached_y(y);
    Saved saved;
    expect(!forward(layer, images, y, &saved, threads), label + ": forward");
    expect_values(y, want, tolerance, label);

    layer.cache = htr_cache_new();
    for (int call = 0; call < 2; ++call) forward(layer, images, cached_y, nullptr, {1, nullptr, nullptr});
    htr_cache_free(layer.cache);
    layer.cache = nullptr;
    expect(cached_y == y, label + ": inference with a cache, on one thread");

    Floats grad_x(x.size(), NAN), grad_weight(weight.size(), NAN), grad_bias(bias.size(), NAN);
    const char* error = backward(layer, images, y, saved, floats(grad_y),
                                 {grad_x.data(), grad_weight.data(), grad_bias.data()}, threads);
    expect(!error == (precision != HTR_INT8), label + ": backward");
    if (!error) expect_gradients(test, grad_x, grad_weight, grad_bias, grad_y, tolerance, label);
  }
}

void test_conv(int round) {
  const auto random_axis = [] {
    const int64_t filter = between(1, 4);
    return htr_axis{filter, between(0, (filter - 1) / 2), between(1, 3)};
  };
  // Whole vectors of channels take their gradient from the pooling winners alone.
  const int64_t channels = round % 3 == 2 ? 16 : between(1, 19), features = between(1, round == 3 ? 90 : 20);
  const htr_conv layer{nullptr, nullptr, features, random_axis(), random_axis(), round % 4, HTR_FLOAT32, nullptr};
  auto test =
      random_case(layer, channels, layer.rows.filter * layer.columns.filter * channels * features, features, round);
  // Finite differences are wrong at a tie or at the rectifier's kink, which sums of coarse values would often meet.
  for (double& value : test.values.x) value /= 1 << between(0, 6);
  for (double& value : test.values.bias) value += 0x1p-20 * 3;
  run(test, "convolution " + std::to_string(round));
}

// Equal weights on equal inputs give the largest sums that integers can be asked to hold.
void test_no_overflow() {
  constexpr int64_t kChannels = 5000;
  const int64_t sizes[] = {1, 2};
  const htr_threads threads{1, nullptr, nullptr};
  const Floats ones(2 * kChannels, 1);
  const htr_images x{ones.data(), sizes, 1, 1, 2, kChannels};
  for (const int64_t precision : {HTR_BFLOAT16, HTR_INT8}) {
    for (const float weight : {-1.0f, 1.0f}) {
      const Floats weights(kChannels, weight);
      const htr_conv layer{weights.data(), ones.data(), 1, {1, 0, 1}, {1, 0, 1}, HTR_IDENTITY, precision, nullptr};
      Floats y(2);
      htr_conv_forward(&layer, &x, y.data(), nullptr, &threads);
      expect(std::abs(y[1] / (weight * kChannels) - 1) < 0.02,
             std::string("large sums on ") + htr_kernel_name(precision));
    }
  }
}

void test_refusals() {
  Floats values(100);
  int64_t sizes[] = {1, 1};
  const htr_threads threads{1, nullptr, nullptr};
  const htr_mdlstm layer{values.data(), values.data(), 1, 0, HTR_FLOAT32, nullptr};
  const htr_images x{values.data(), sizes, 1, 1, 1, 1};
  float y = 0;
  expect(!htr_mdlstm_forward(&layer, &x, &y, nullptr, &threads), "the smallest input runs");
  expect(htr_mdlstm_forward(&layer, &x, nullptr, nullptr, &threads), "a missing output is refused");
  expect(htr_mdlstm_forward(nullptr, &x, &y, nullptr, &threads), "a missing layer is refused");
  for (const int64_t width : {-1, 0, 2}) {
    sizes[1] = width;
    expect(htr_mdlstm_forward(&layer, &x, &y, nullptr, &threads), "a size outside the frame is refused");
  }
}

}  // namespace

int main(int argc, char** argv) {
  const char* name = htr_kernel_name(HTR_FLOAT32);
  if (!name) return std::puts("This CPU lacks the instruction set in HTR_ISA."), kSkipped;
  if (const char* wanted = argc > 1 ? argv[1] : std::getenv("HTR_ISA")) {
    const std::string integers = htr_kernel_name(HTR_INT8);  // only these tell avx512bw from avx512
    expect(name == std::string(wanted) + "/float32" || integers == std::string(wanted) + "/int8",
           std::string("chose ") + name);
  }
  for (int round = 0; round < kRounds; ++round) {
    run(mdlstm_case(round), "MDLSTM " + std::to_string(round));
    test_conv(round);
  }
  test_no_overflow();
  test_refusals();
  std::printf("%s: %d checks, %d failed\n", name, checks, failures);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
