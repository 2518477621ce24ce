// The cases that every native body of an op must pass, and how its results are judged.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>

#include "reference.h"

using Floats = std::vector<float>;

constexpr int kRounds = 16;
inline std::mt19937 generator(1);
inline int checks = 0, failures = 0;

inline int64_t between(int64_t low, int64_t high) { return low + int64_t(generator() % (high - low + 1)); }

// Multiples of 1/64 are exact in bfloat16, so there a convolution picks the same pooling winners as the reference.
inline Doubles random_values(int64_t count, int64_t levels = 64) {
  Doubles values(count);
  for (double& value : values) value = between(-levels, levels) / 64.0;
  return values;
}

inline Floats floats(const Doubles& values) { return {values.begin(), values.end()}; }

inline void expect(bool condition, const std::string& what) {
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
  Frames in{between(1, 3), between(1, 7), between(1, 9), channels};
  if (round == 1) in.height = 101;               // more than one block of cells
  if (round == 2) in.width = 270;                // more than one chunk of a gradient
  if (round == 4) in.height = 1, in.width = 51;  // the scan for single rows
  if (round == 5) in.height = 1, in.batch = 5;   // too many lines for that
  Case<Layer> made{
      layer, in, {in.height, in.width}, {random_values(in.count()), random_values(weights, 16), random_values(biases)}};
  while (int64_t(made.sizes.size()) < 2 * in.batch)
    made.sizes.insert(made.sizes.end(), {between(1, in.height), between(1, in.width)});
  return made;
}

inline Case<htr_mdlstm> mdlstm_case(int round) {
  const int64_t channels = between(1, 19), hidden = round == 1 || round == 2 ? 3 : between(1, 20);
  const htr_mdlstm layer{nullptr, nullptr, hidden, between(0, 1), HTR_FLOAT32, nullptr};
  return random_case(layer, channels, 4 * (channels + 2 * hidden) * 5 * hidden, 4 * 5 * hidden, round);
}

inline void expect_values(const Floats& y, const Doubles& want, double tolerance, const std::string& label) {
  expect(std::equal(y.begin(), y.end(), want.begin(),
                    [&](double a, double b) { return std::abs(a - b) <= tolerance * (1 + std::abs(b)); }),
         label + ": values");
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
void expect_gradients(const Case<Layer>& test, const Floats& grad_x, const Floats& grad_weight, const Floats& grad_bias,
                      const Doubles& grad_y, double tolerance, const std::string& label) {
  expect(gradient_matches(test, &Values::x, grad_x, grad_y, 5 * tolerance), label + ": gradient of x");
  expect(gradient_matches(test, &Values::weight, grad_weight, grad_y, 5 * tolerance), label + ": gradient of weight");
  expect(gradient_matches(test, &Values::bias, grad_bias, grad_y, 5 * tolerance), label + ": gradient of bias");
}
