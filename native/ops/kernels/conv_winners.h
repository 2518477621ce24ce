// The backward pass of a pooled convolution, from its winners alone. Of a pooling window only one place has a gradient,
// and behind a ReLU often none, so the dense products would mostly multiply by zero. It is for float32 only:
// 16-bit products take their operands in pairs, which winners do not come in.
#pragma once
#ifdef HTR_BUILD_float32

class WinnersBackward {
 public:
  // `filters` and `sums` hold one filter after another; `sums` then has the bias.
  WinnersBackward(const htr_conv& layer, const htr_images& x, const float* filters, float* sums)
      : layer_(layer),
        x_(x),
        length_(layer.columns.filter * x.channels),
        filters_(filters),
        sums_(sums),
        gradients_(kPixels * layer.features),
        winners_(kPixels * layer.features),
        counts_(layer.features) {}

  // All four arrays point at this image's frame.
  void run(Index image, const float* y, const uint8_t* places, const float* grad_y, float* grad_x) {
    const Size size = size_of(x_, image), pooled = pooled_size(layer_, size);
    const Size out{pooled.height * layer_.rows.pool, pooled.width * layer_.columns.pool};
    const Index frame_width = pooled_size(layer_, {x_.height, x_.width}).width;
    const Index top = -layer_.rows.pad, left = -layer_.columns.pad;
    const Size reach{top + out.height + layer_.rows.filter - 1, left + out.width + layer_.columns.filter - 1};
    const Band input(layer_, x_, image, 0, out.height, out.width);
    const Band grad_input(top, reach.height, size.height, -left, reach.width - left, x_.channels);
    for (Index row = 0; row < pooled.height; ++row) {
      for (Index column = 0; column < pooled.width; column += kPixels) {
        const Index at = (row * frame_width + column) * layer_.features;
        list_winners(y + at, places + at, grad_y + at, min(kPixels, pooled.width - column),
                     input.at(top + 1, 0) - input.at(top, 0));
        for (Index segment = 0; segment < layer_.rows.filter; ++segment) {
          const Index r = top + row * layer_.rows.pool + segment, c = left + column * layer_.columns.pool;
          add_filter_row(segment, input.at(r, c), grad_input.at(r, c));
        }
      }
    }
    const Size reached{min(size.height, reach.height), min(size.width, reach.width)};
    clear_padding(grad_x, x_.width, x_.channels, reached, 0, x_.height);
    for (Index row = 0; row < reached.height; ++row) {
      copy(grad_x + row * x_.width * x_.channels, grad_input.at(row, 0), reached.width * x_.channels);
    }
  }

 private:
  static constexpr Index kPixels = 32;  // few enough for their input and its gradient to stay in the first-level cache
  static constexpr int kVectors = 6;    // of a filter and of its gradient, in registers

  struct Winner {
    int32_t offset;  // of its filter window, from the first pixel's
    float gradient;
  };

  // Lists, feature by feature, the winners of `pixels` windows whose gradient is not zero.
  void list_winners(const float* y, const uint8_t* places, const float* grad_y, Index pixels, Index pitch) {
    const Index features = layer_.features, pool = layer_.columns.pool, activation = layer_.activation;
    float* const gradients = gradients_;
    for_vectors(pixels * features, [=](Index i, int n) {
      store(gradients + i, activation_gradient(activation, load(y + i, n), load(grad_y + i, n)), n);
    });
    float* grad_bias = sums_ + features * layer_.rows.filter * length_;
    for (Index pixel = 0; pixel < pixels; ++pixel) add_to(grad_bias, gradients + pixel * features, features);
    int32_t offsets[256];
    for (Index place = 0; place < layer_.rows.pool * pool; ++place) {
      offsets[place] = int32_t(place / pool * pitch + place % pool * x_.channels);
    }
    const Index step = pool * x_.channels;
    for (Index feature = 0; feature < features; ++feature) {
      Winner *const first = winners_ + feature * kPixels, *next = first;
      for (Index pixel = 0, at = feature; pixel < pixels; ++pixel, at += features) {
        const float gradient = gradients[at];
        *next = {int32_t(pixel * step + offsets[places[at]]), gradient};
        next += gradient != 0;
      }
      counts_[feature] = next - first;
    }
  }

  void add_filter_row(Index segment, const float* input, float* grad_input) const {
    for (Index feature = 0; feature < layer_.features; ++feature) {
      const Winner *first = winners_ + feature * kPixels, *end = first + counts_[feature];
      const Index at = (feature * layer_.rows.filter + segment) * length_;
      const float* filter = filters_ + at;
      float* sums = sums_ + at;
      Index i = 0;
      for (; i + kVectors * kLanes <= length_; i += kVectors * kLanes)
        add_vectors<kVectors>(first, end, filter + i, sums + i, input + i, grad_input + i);
      for (; i + 3 * kLanes <= length_; i += 3 * kLanes)
        add_vectors<3>(first, end, filter + i, sums + i, input + i, grad_input + i);
      for (; i < length_; i += kLanes) add_vectors<1>(first, end, filter + i, sums + i, input + i, grad_input + i);
    }
  }

  template <int kCount>
  static HTR_INLINE void add_vectors(const Winner* winner, const Winner* end, const float* filter, float* sums,
                                     const float* input, float* grad_input) {
    Floats weights[kCount], totals[kCount];
#pragma GCC unroll 6
    for (int v = 0; v < kCount; ++v) weights[v] = load(filter + v * kLanes), totals[v] = load(sums + v * kLanes);
    for (; winner != end; ++winner) {
      const Floats gradient = splat(winner->gradient);
      const float* from = input + winner->offset;
      float* to = grad_input + winner->offset;
#pragma GCC unroll 6
      for (int v = 0; v < kCount; ++v) {
        totals[v] += gradient * load(from + v * kLanes);
        store(to + v * kLanes, load(to + v * kLanes) + gradient * weights[v]);
      }
    }
#pragma GCC unroll 6
    for (int v = 0; v < kCount; ++v) store(sums + v * kLanes, totals[v]);
  }

  const htr_conv& layer_;
  const htr_images& x_;
  const Index length_;  // of a filter's row
  const float* const filters_;
  float* const sums_;
  Buffer<float> gradients_;
  Buffer<Winner> winners_;
  Buffer<Index> counts_;
};

void winners_backward(const htr_conv& layer, const htr_images& x, const float* y, const uint8_t* winners,
                      const float* grad_y, const htr_gradients& gradients, const htr_threads& threads) {
  const Index features = layer.features, taps = layer.rows.filter * layer.columns.filter * x.channels;
  const Index workers = threads.count, sums_size = round_up((taps + 1) * features, kLanes);
  const Size frame = pooled_size(layer, {x.height, x.width});
  Buffer<float> filters(features * taps), sums(workers * sums_size, 0);
  transpose(filters, layer.weight, taps, features);
  // Fixed shares, so that the sums are added in the same order every time.
  parallel_for(threads, workers, [&](Index worker) {
    WinnersBackward backward(layer, x, filters, sums + worker * sums_size);
    for (Index image = worker; image < x.batch; image += workers) {
      const Index at = image * frame.height * frame.width * features;
      backward.run(image, y + at, winners + at, grad_y + at, gradients.x + image * x.height * x.width * x.channels);
    }
  });
  for (Index worker = 1; worker < workers; ++worker) add_to(sums, sums + worker * sums_size, sums_size);
  transpose(gradients.weight, sums, features, taps);
  copy(gradients.bias, sums + features * taps, features);
}

#endif
