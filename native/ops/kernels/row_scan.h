// One direction of the MDLSTM on an image of one row. Its diagonals are single cells, and a product for one cell waits
// on the cache for its weights. So the input's share is taken for a block of cells at once, and only U cell by cell.
#pragma once

// From a few lines up, their cells fill the diagonals. The two scans round differently in int8, so there the batch must
// not decide.
inline bool suits_row_scan(const htr_images& x) { return x.height == 1 && (kPerWord == 4 || x.batch < 4); }

struct RowWeights {
  Matrix input[kDirections], recurrent[kDirections];

  static Index variant(const htr_images&) { return 0; }

  RowWeights(const htr_mdlstm& layer, const htr_images& x, const htr_threads& threads) {
    const Index columns = kGates * layer.hidden;
    parallel_for(threads, kDirections, [&](Index direction) {
      const float* weight = layer.weight + direction * (x.channels + 2 * layer.hidden) * columns;
      input[direction].allocate(1, x.channels, columns, layer.bias + direction * columns);
      input[direction].pack(x.channels, weight);
      recurrent[direction].allocate(1, layer.hidden, columns, nullptr);
      recurrent[direction].pack(layer.hidden, weight + x.channels * columns);
    });
  }
};

void scan_row(const Wavefront& wavefront, Index direction, Index image, const htr_images& x, Index hidden,
              const RowWeights& weights, const ScanState<float>& state) {
  const Matrix &input = weights.input[direction], &recurrent = weights.recurrent[direction];
  const Index width = size_of(x, image).width, stride = input.stride();
  Buffer<Operand> pixels(kBlockCells * x.channels + kPerWord, kZero), h_side(hidden + kPerWord, kZero);
  Buffer<float> from_input(kBlockCells * stride), sums(stride), zeros(hidden, 0), unsaved_c(2 * hidden),
      unsaved_gates(stride);
  const float* c_side = zeros;
  for (Index first = 0; first < width; first += kBlockCells) {
    const Index count = min(kBlockCells, width - first);
    const auto column = [&](Index i) { return Wavefront::scans_left(direction) ? width - 1 - first - i : first + i; };
    float steps[kBlockCells];
    for (Index i = 0; i < count; ++i) {
      const float* pixel = x.values + (image * x.width + column(i)) * x.channels;
      steps[i] = step_of(pixel, x.channels);
      convert(pixels + i * x.channels, pixel, x.channels, steps[i]);
    }
    input.apply(Rows{pixels, count, x.channels}.with_steps(steps), from_input);
    for (Index i = 0, index = wavefront.index_of(image, direction, 0, column(0)); i < count; ++i, ++index) {
      recurrent.apply(Rows{h_side, 1, 0}.with_step(1 / kInputLevels), sums, from_input + i * stride);
      float* c = state.c ? state.c + index * hidden : unsaved_c + index % 2 * hidden;
      float* gates = state.gates ? state.gates + index * kGates * hidden : unsaved_gates;
      activate_gates(sums, gates, hidden);
      advance_cell(gates, c_side, zeros, c, state.h + index * hidden, hidden);
      convert(h_side, state.h + index * hidden, hidden, 1 / kInputLevels);
      c_side = c;
    }
  }
}
