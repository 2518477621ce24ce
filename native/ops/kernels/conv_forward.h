// The convolution's forward pass. Each task converts a band of rows to operands once; the product then reads its
// filter windows in place, and pooling and activation follow while the sums are in cache.
#pragma once

// Output columns per product.
constexpr Index kConvColumns = 48;

inline Size pooled_size(const htr_conv& layer, Size size) {
  return {htr_conv_size(&layer.rows, size.height), htr_conv_size(&layer.columns, size.width)};
}

// Rows [first, end) of an image as operands, with `left` zero pixels before each and zeros wherever else it has none.
class Band {
 public:
  Band(Index first, Index end, Index image_height, Index left, Index width, Index channels, float step = 1)
      : first_(first),
        image_height_(image_height),
        left_(left),
        channels_(channels),
        pitch_(width * channels),
        step_(step),
        values_((end - first) * pitch_ + kPerWord) {  // a row's last word may reach past its end
    memset(values_, int(kZero), ((end - first) * pitch_ + kPerWord) * sizeof(Operand));
  }

  // The zero-padded input of a layer's unpooled output rows [first, end), which are `width` wide.
  Band(const htr_conv& layer, const htr_images& x, Index image, Index first, Index end, Index width, float step = 1)
      : Band(first - layer.rows.pad, end - layer.rows.pad + layer.rows.filter - 1, size_of(x, image).height,
             layer.columns.pad, width + layer.columns.filter - 1, x.channels, step) {
    const Size size = size_of(x, image);
    const Index length = min(size.width * channels_, pitch_ - left_ * channels_);
    for (Index row = max(0, first_); row < min(size.height, end - layer.rows.pad + layer.rows.filter - 1); ++row) {
      set(row, x.values + (image * x.height + row) * x.width * channels_, length);
    }
  }

  void set(Index row, const float* values, Index length) const { convert(at(row, 0), values, length, step_); }

  Operand* at(Index row, Index column) const {
    return values_ + (row - first_) * pitch_ + (left_ + column) * channels_;
  }
  // `count` filter windows side by side, the first with its top left corner at (row, column).
  Rows windows(Index row, Index column, Index count) const {
    return {at(row, column), count, channels_, pitch_, kPerWord, max(0, -row), image_height_ - row, step_};
  }

 private:
  const Index first_, image_height_, left_, channels_, pitch_;
  const float step_;
  Buffer<Operand> values_;
};

// Rows per task: a band should fit the second-level cache, and every thread should get one.
inline Index band_rows(Index rows, Index row_floats, Index batch, Index threads) {
  constexpr Index kBandFloats = 1 << 17, kMinRows = 4;
  const Index bands = max(divide_up(threads, batch), divide_up(rows, max(kMinRows, kBandFloats / row_floats)));
  return divide_up(rows, bands);
}

HTR_INLINE Floats apply_activation(Index activation, Floats x) {
  switch (activation) {
    case HTR_RELU: return x < 0 ? Floats{} : x;
    case HTR_TANH: return hyperbolic_tangent(x);
    case HTR_SIGMOID: return sigmoid(x);
    default: return x;
  }
}

// The activation's slope, from its output.
HTR_INLINE Floats activation_gradient(Index activation, Floats y, Floats grad_y) {
  switch (activation) {
    case HTR_RELU: return y > 0 ? grad_y : Floats{};
    case HTR_TANH: return grad_y * (1.0f - y * y);
    case HTR_SIGMOID: return grad_y * y * (1.0f - y);
    default: return grad_y;
  }
}

struct ConvWeights : Matrix {
  static Index variant(const htr_images&) { return 0; }

  ConvWeights(const htr_conv& layer, const htr_images& x, const htr_threads&) {
    const Index length = layer.columns.filter * x.channels;
    allocate(layer.rows.filter, length, layer.features, layer.bias);
    pack(length, layer.weight);
  }
};

// Pools `count` windows of `sums`, whose pixels are `stride` floats apart and whose rows are `row_step`.
void pool_and_activate(const htr_conv& layer, const float* sums, Index stride, Index row_step, Index count, float* y,
                       uint8_t* winners) {
  const Index pool_rows = layer.rows.pool, pool_columns = layer.columns.pool;
  const Index features = layer.features, activation = layer.activation;
  for (Index pixel = 0; pixel < count; ++pixel, sums += pool_columns * stride) {
    for_overlapping_vectors(features, [=](Index i, int n) {
      Floats best = load(sums + i);
      Ints winner{};
      for (Index row = 0; row < pool_rows; ++row) {
        for (Index column = row == 0; column < pool_columns; ++column) {
          const Floats value = load(sums + row * row_step + column * stride + i);
          winner = value > best ? int32_t(row * pool_columns + column) + Ints{} : winner;
          best = value > best ? value : best;
        }
      }
      store(y + pixel * features + i, apply_activation(activation, best), n);
      if (winners) store(winners + pixel * features + i, low_bytes(winner), n);
    });
  }
}

// Computes pooled rows [first, end) of one image; `y` and `winners` point at its frame, `frame_width` pixels wide.
void convolve_band(const htr_conv& layer, const Matrix& weights, const htr_images& x, Index image, float step,
                   Index first, Index end, Index frame_width, float* y, uint8_t* winners) {
  const Index width = pooled_size(layer, size_of(x, image)).width;
  const Index pool_rows = layer.rows.pool, pool_columns = layer.columns.pool;
  const Index row_step = kConvColumns * pool_columns * weights.stride();
  const Band band(layer, x, image, first * pool_rows, end * pool_rows, width * pool_columns, step);
  Buffer<float> sums(pool_rows * row_step);
  for (Index row = first; row < end; ++row) {
    for (Index column = 0; column < width; column += kConvColumns) {
      const Index count = min(kConvColumns, width - column), at = (row * frame_width + column) * layer.features;
      for (Index part = 0; part < pool_rows; ++part) {
        weights.apply(band.windows(row * pool_rows + part - layer.rows.pad, column * pool_columns - layer.columns.pad,
                                   count * pool_columns),
                      sums + part * row_step);
      }
      pool_and_activate(layer, sums, weights.stride(), row_step, count, y + at, winners ? winners + at : nullptr);
    }
  }
}

// Zeroes what lies outside an image of `size` in rows [first, end) of its frame.
template <class T>
void clear_padding(T* frame, Index frame_width, Index channels, Size size, Index first, Index end) {
  for (Index row = first; row < end; ++row) {
    const Index used = row < size.height ? size.width : 0;
    clear(frame + (row * frame_width + used) * channels, (frame_width - used) * channels);
  }
}

void conv_forward(const htr_conv& layer, const htr_images& x, float* y, uint8_t* winners, const htr_threads& threads) {
  const Size frame = pooled_size(layer, {x.height, x.width});
  const Index rows = band_rows(frame.height, layer.rows.pool * x.width * x.channels, x.batch, threads.count);
  const Index bands = divide_up(frame.height, rows);
  Buffer<float> steps(x.batch, 1);
  // One step for a whole image, so that the result does not depend on how it is cut into bands.
  if (kQuantized) parallel_for(threads, x.batch, [&](Index image) { steps[image] = step_of_image(x, image); });
  with_weights<ConvWeights>(layer, x, threads, [&](const Matrix& weights) {
    parallel_for(threads, x.batch * bands, [&](Index task) {
      const Index image = task / bands, first = task % bands * rows, end = min(first + rows, frame.height);
      const Index at = image * frame.height * frame.width * layer.features;
      const Size size = pooled_size(layer, size_of(x, image));
      clear_padding(y + at, frame.width, layer.features, size, first, end);
      if (winners) clear_padding(winners + at, frame.width, layer.features, size, first, end);
      if (first >= size.height) return;
      convolve_band(layer, weights, x, image, steps[image], first, min(end, size.height), frame.width, y + at,
                    winners ? winners + at : nullptr);
    });
  });
}
