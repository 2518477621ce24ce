// Runs without Python, so that it also runs under sanitizers, emulators and wine.
// Usage: test_ops [the instruction set that must be chosen]
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>

#include "reference.h"

namespace {

using Floats = std::vector<float>;

constexpr int kSkipped = 77;
std::mt19937 generator(1);
int checks = 0, failures = 0;

int64_t between(int64_t low, int64_t high) { return low + int64_t(generator() % (high - low + 1)); }

// Multiples of 1/64 are exact in bfloat16, so there a convolution picks the same pooling winners as the reference.
Doubles random_values(int64_t count, int64_t levels = 64) {
  Doubles values(count);
  for (double& value : values) value = between(-levels, levels) / 64.0;
  return values;
}

Floats floats(const Doubles& values) { return {values.begin(), values.end()}; }

void expect(bool condition, const std::string& what) {
  ++checks;
  if (!condition) ++failures, std::printf("FAILED: %s\n", what.c_str());
}

template <class Layer>
struct Case {
  Layer layer;
  Frames in;
  std::vector<int64_t> sizes;
  Values values;

  Doubles expected(const Values& at) const {
    Doubles y(output_frames(layer, in).count());
    for (int64_t i = 0; i < in.batch; ++i) reference(layer, in, at, i, sizes[2 * i], sizes[2 * i + 1], y);
    return y;
  }
};

template <class Layer>
Case<Layer> random_case(Layer layer, int64_t channels, int64_t weights, int64_t biases, int round) {
  // Now and then, more rows than one block of cells, or more columns than one chunk of a gradient.
  const Frames in{between(1, 3), round == 1 ? 101 : between(1, 7), round == 2 ? 270 : between(1, 9), channels};
  Case<Layer> made{
      layer, in, {in.height, in.width}, {random_values(in.count()), random_values(weights, 16), random_values(biases)}};
  while (int64_t(made.sizes.size()) < 2 * in.batch)
    made.sizes.insert(made.sizes.end(), {between(1, in.height), between(1, in.width)});
  return made;
}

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

// Compares a gradient with the reference's finite difference along a random direction.
template <class Layer>
bool gradient_matches(const Case<Layer>& test, Doubles Values::* part, const Floats& gradient, const Doubles& grad_y,
                      double tolerance) {
  constexpr double kStep = 1e-7;
  const Doubles direction = random_values(gradient.size());
  Values moved = test.values;
  double got = 0, want = 0, scale = 1e-2;
  for (size_t i = 0; i < gradient.size(); ++i) {
    (moved.*part)[i] += kStep * direction[i];
    got += gradient[i] * direction[i];
    scale += gradient[i] * gradient[i];
  }
  const Doubles before = test.expected(test.values), after = test.expected(moved);
  for (size_t i = 0; i < grad_y.size(); ++i) want += grad_y[i] * (after[i] - before[i]) / kStep;
  return std::abs(got - want) <= tolerance * std::sqrt(scale);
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
    expect(std::equal(y.begin(), y.end(), want.begin(),
                      [&](double a, double b) { return std::abs(a - b) <= tolerance * (1 + std::abs(b)); }),
           label + ": values");

    layer.cache = htr_cache_new();
    for (int call = 0; call < 2; ++call) forward(layer, images, cached_y, nullptr, {1, nullptr, nullptr});
    htr_cache_free(layer.cache);
    layer.cache = nullptr;
    expect(cached_y == y, label + ": inference with a cache, on one thread");

    Floats grad_x(x.size(), NAN), grad_weight(weight.size(), NAN), grad_bias(bias.size(), NAN);
    const char* error = backward(layer, images, y, saved, floats(grad_y),
                                 {grad_x.data(), grad_weight.data(), grad_bias.data()}, threads);
    expect(!error == (precision != HTR_INT8), label + ": backward");
    if (error) continue;
    expect(gradient_matches(test, &Values::x, grad_x, grad_y, 5 * tolerance), label + ": gradient of x");
    expect(gradient_matches(test, &Values::weight, grad_weight, grad_y, 5 * tolerance), label + ": gradient of weight");
    expect(gradient_matches(test, &Values::bias, grad_bias, grad_y, 5 * tolerance), label + ": gradient of bias");
  }
}

void test_mdlstm(int round) {
  const int64_t channels = between(1, 19), hidden = round == 1 || round == 2 ? 3 : between(1, 20);
  const htr_mdlstm layer{nullptr, nullptr, hidden, between(0, 1), HTR_FLOAT32, nullptr};
  run(random_case(layer, channels, 4 * (channels + 2 * hidden) * 5 * hidden, 4 * 5 * hidden, round),
      "MDLSTM " + std::to_string(round));
}

void test_conv(int round) {
  const auto random_axis = [] {
    const int64_t filter = between(1, 4);
    return htr_axis{filter, between(0, (filter - 1) / 2), between(1, 3)};
  };
  const int64_t channels = between(1, 19), features = between(1, round == 3 ? 90 : 20);
  const htr_conv layer{nullptr, nullptr, features, random_axis(), random_axis(), round % 4, HTR_FLOAT32, nullptr};
  auto test =
      random_case(layer, channels, layer.rows.filter * layer.columns.filter * channels * features, features, round);
  // Finite differences are wrong at a tie or at the rectifier's kink, which sums of coarse values would often meet.
  for (double& value : test.values.x) value /= 1 << between(0, 6);
  for (double& value : test.values.bias) value += 0x1p-20 * 3;
  run(test, "convolution " + std::to_string(round));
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
    expect(name == std::string(wanted) + "/float32", std::string("chose ") + name);
  }
  for (int round = 0; round < 16; ++round) test_mdlstm(round), test_conv(round);
  test_refusals();
  std::printf("%s: %d checks, %d failed\n", name, checks, failures);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
