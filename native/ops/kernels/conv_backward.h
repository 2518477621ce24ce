// The convolution's backward pass. A band of the gradient is spread back over the pooling windows; the input's gradient
// is then its convolution with the flipped filter.
#pragma once

struct ConvBackward {
  const htr_conv& layer;
  const htr_images& x;
  const float *y, *grad_y;
  const uint8_t* winners;
  float* grad_x;
  const Matrix& flipped;
  const float* steps;  // for each image, that of x and that of grad_y

  // Handles rows [first, end) of one image's input, and the same rows of its unpooled output.
  void band(Index image, Index first, Index end, MatrixGradient& gradient) const {
    const Size size = size_of(x, image), pooled = pooled_size(layer, size);
    const Size out{pooled.height * layer.rows.pool, pooled.width * layer.columns.pool};
    const Index top = layer.rows.filter - 1 - layer.rows.pad, left = layer.columns.filter - 1 - layer.columns.pad;
    const Index width = left + max(out.width, size.width + layer.columns.pad);
    const Band grad_out(first - top, end + layer.rows.pad, out.height, left, grad_x ? width : 0, layer.features,
                        steps[2 * image + 1]);
    const Band input(layer, x, image, first, max(first, min(end, out.height)), out.width, steps[2 * image]);
    Buffer<float> spread(out.width * layer.features);
    for (Index row = max(0, first - top); row < min(out.height, end + layer.rows.pad); ++row) {
      const bool is_own = first <= row && row < end;
      unpool(image, row, pooled.width, spread, is_own ? gradient.bias() : nullptr);
      if (is_own) gradient.add(input.windows(row - layer.rows.pad, -layer.columns.pad, out.width), spread);
      if (grad_x) grad_out.set(row, spread, out.width * layer.features);
    }
    if (!grad_x) return;
    float* frame = grad_x + image * x.height * x.width * x.channels;
    clear_padding(frame, x.width, x.channels, size, first, min(end, x.height));
    Buffer<float> sums(kConvColumns * flipped.stride());
    for (Index row = first; row < min(end, size.height); ++row) {
      for (Index column = 0; column < size.width; column += kConvColumns) {
        const Index count = min(kConvColumns, size.width - column);
        flipped.apply(grad_out.windows(row - top, column - left, count), sums);
        for (Index i = 0; i < count; ++i) {
          copy(frame + (row * x.width + column + i) * x.channels, sums + i * flipped.stride(), x.channels);
        }
      }
    }
  }

  // Writes the gradient of one unpooled output row, and adds it to `grad_bias` unless that is null.
  void unpool(Index image, Index row, Index pooled_width, float* to, float* grad_bias) const {
    const Size frame = pooled_size(layer, {x.height, x.width});
    const Index features = layer.features, pool = layer.columns.pool, activation = layer.activation;
    const Index start = (image * frame.height + row / layer.rows.pool) * frame.width * features;
    const int32_t first_place = row % layer.rows.pool * pool;
    const float *outputs = y + start, *gradients = grad_y + start;
    const uint8_t* places = winners ? winners + start : nullptr;
    for_vectors(features, [=](Index i, int n) {
      Floats total{};
      for (Index pixel = 0, at = i; pixel < pooled_width; ++pixel, at += features) {
        const Floats gradient = activation_gradient(activation, load(outputs + at, n), load(gradients + at, n));
        const Ints winner = places ? widened(load<Bytes>(places + at, n)) : Ints{};
        for (int32_t column = 0; column < pool; ++column) {
          const Floats won = winner == first_place + column ? gradient : Floats{};
          store(to + (pixel * pool + column) * features + i, won, n);
          total += won;
        }
      }
      if (grad_bias) store(grad_bias + i, load(grad_bias + i, n) + total, n);
    });
  }
};

void pack_flipped(Matrix& flipped, const htr_conv& layer, Index channels) {
  const Index height = layer.rows.filter, width = layer.columns.filter, features = layer.features;
  flipped.allocate(height, width * features, channels, nullptr);
  Buffer<float> values(height * width * features * channels);
  for (Index tap = 0, taps = height * width; tap < taps; ++tap) {
    transpose(values + tap * features * channels, layer.weight + (taps - 1 - tap) * channels * features, channels,
              features);
  }
  flipped.pack(width * features, static_cast<const float*>(values));
}

void dense_conv_backward(const htr_conv& layer, const htr_images& x, const float* y, const uint8_t* winners,
                         const float* grad_y, const htr_gradients& gradients, const htr_threads& threads) {
  Matrix flipped;
  if (gradients.x) pack_flipped(flipped, layer, x.channels);
  const Size frame = pooled_size(layer, {x.height, x.width});
  Buffer<float> steps(2 * x.batch);
  parallel_for(threads, x.batch, [&](Index image) {
    steps[2 * image] = step_of_image(x, image);
    // No activation has a slope above 1.
    steps[2 * image + 1] = step_of_image(grad_y + image * frame.height * frame.width * layer.features, frame.width,
                                         layer.features, pooled_size(layer, size_of(x, image)));
  });
  const ConvBackward backward{layer, x, y, grad_y, winners, gradients.x, flipped, steps};
  const Index height = max(x.height, layer.rows.pool);  // a grown image has more output rows than input rows
  const Index rows = band_rows(height, x.width * max(x.channels, layer.features), x.batch, threads.count);
  const Index bands = divide_up(height, rows), workers = min(threads.count, x.batch * bands);
  const Index length = layer.columns.filter * x.channels;
  const Index sums_size = MatrixGradient::size(layer.rows.filter * length, layer.features);
  Buffer<float> sums(workers * sums_size);
  // Fixed shares, so that the sums are added in the same order every time.
  parallel_for(threads, workers, [&](Index worker) {
    MatrixGradient gradient(layer.rows.filter, length, layer.features, x.channels, sums + worker * sums_size);
    for (Index task = worker; task < x.batch * bands; task += workers) {
      const Index first = task / x.batch * rows;
      backward.band(task % x.batch, first, min(first + rows, height), gradient);
    }
  });
  MatrixGradient::total(sums, workers, sums_size, layer.rows.filter * length, layer.features, gradients.weight,
                        gradients.bias);
}

void conv_backward(const htr_conv& layer, const htr_images& x, const float* y, const uint8_t* winners,
                   const float* grad_y, const htr_gradients& gradients, const htr_threads& threads) {
#ifdef HTR_BUILD_float32
  // It works on whole vectors, gives each thread whole images, and keeps offsets in 32 bits.
  const bool pools = layer.rows.pool * layer.columns.pool > 1, fits = x.width * x.channels < (1 << 22);
  if (pools && winners && gradients.x && x.channels % kLanes == 0 && x.batch >= threads.count && fits)
    return winners_backward(layer, x, y, winners, grad_y, gradients, threads);
#endif
  dense_conv_backward(layer, x, y, winners, grad_y, gradients, threads);
}
