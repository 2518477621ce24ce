// The two layers as plain loops in double precision, for one image at a time.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "htr_ops.h"

using Doubles = std::vector<double>;

// A padded batch: (batch, height, width, channels).
struct Frames {
  int64_t batch, height, width, channels;

  int64_t count() const { return batch * height * width * channels; }
  int64_t at(int64_t image, int64_t row, int64_t column) const {
    return ((image * height + row) * width + column) * channels;
  }
};

struct Values {
  Doubles x, weight, bias;
};

inline double logistic(double x) { return 1 / (1 + std::exp(-x)); }

inline Frames output_frames(const htr_mdlstm& layer, const Frames& in) {
  return {in.batch, in.height, in.width, layer.hidden * (layer.concat ? 4 : 1)};
}

inline Frames output_frames(const htr_conv& layer, const Frames& in) {
  return {in.batch, htr_conv_size(&layer.rows, in.height), htr_conv_size(&layer.columns, in.width), layer.features};
}

inline void reference(const htr_mdlstm& layer, const Frames& in, const Values& values, int64_t image, int64_t height,
                      int64_t width, Doubles& y) {
  const int64_t m = in.channels, n = layer.hidden;
  for (int64_t direction = 0; direction < 4; ++direction) {
    // In scan order, with a border of zeros above and to the left.
    Doubles h((height + 1) * (width + 1) * n), c(h.size());
    const double* weight = &values.weight[direction * (m + 2 * n) * 5 * n];
    for (int64_t r = 0; r < height; ++r) {
      for (int64_t q = 0; q < width; ++q) {
        const int64_t row = direction & 1 ? height - 1 - r : r, column = direction & 2 ? width - 1 - q : q;
        const int64_t here = ((r + 1) * (width + 1) + q + 1) * n, side = here - n, vert = here - (width + 1) * n;
        Doubles a(values.bias.begin() + direction * 5 * n, values.bias.begin() + (direction + 1) * 5 * n);
        for (int64_t k = 0; k < m + 2 * n; ++k) {
          const double input = k < m       ? values.x[in.at(image, row, column) + k]
                               : k < m + n ? h[side + k - m]
                                           : h[vert + k - m - n];
          for (int64_t j = 0; j < 5 * n; ++j) a[j] += input * weight[k * 5 * n + j];
        }
        double* out = &y[output_frames(layer, in).at(image, row, column)];
        for (int64_t j = 0; j < n; ++j) {
          const double lambda = logistic(a[2 * n + j]);
          c[here + j] = logistic(a[j]) * std::tanh(a[4 * n + j]) +
                        logistic(a[n + j]) * (lambda * c[vert + j] + (1 - lambda) * c[side + j]);
          h[here + j] = logistic(a[3 * n + j]) * std::tanh(c[here + j]);
          out[layer.concat ? 4 * j + direction : j] += h[here + j] / (layer.concat ? 1 : 4);
        }
      }
    }
  }
}

inline void reference(const htr_conv& layer, const Frames& in, const Values& values, int64_t image, int64_t height,
                      int64_t width, Doubles& y) {
  const auto convolve = [&](int64_t top, int64_t left, int64_t feature) {
    double sum = values.bias[feature];
    for (int64_t tap = 0; tap < layer.rows.filter * layer.columns.filter; ++tap) {
      const int64_t row = top - layer.rows.pad + tap / layer.columns.filter;
      const int64_t column = left - layer.columns.pad + tap % layer.columns.filter;
      if (row < 0 || row >= height || column < 0 || column >= width) continue;
      for (int64_t k = 0; k < in.channels; ++k) {
        sum +=
            values.x[in.at(image, row, column) + k] * values.weight[(tap * in.channels + k) * layer.features + feature];
      }
    }
    return sum;
  };
  for (int64_t row = 0; row < htr_conv_size(&layer.rows, height); ++row) {
    for (int64_t column = 0; column < htr_conv_size(&layer.columns, width); ++column) {
      for (int64_t feature = 0; feature < layer.features; ++feature) {
        double best = -INFINITY;
        for (int64_t place = 0; place < layer.rows.pool * layer.columns.pool; ++place) {
          best = std::max(best, convolve(row * layer.rows.pool + place / layer.columns.pool,
                                         column * layer.columns.pool + place % layer.columns.pool, feature));
        }
        const double activated[] = {best, std::max(best, 0.0), std::tanh(best), logistic(best)};
        y[output_frames(layer, in).at(image, row, column) + feature] = activated[layer.activation];
      }
    }
  }
}
