// The MDLSTM backward pass: the forward walk in reverse. The weights' gradient is taken a chunk of cells at a time,
// while their gate gradients are still in cache.
#pragma once

class BackwardScan {
 public:
  // `grad_x` is in scan order; `sums` is for MatrixGradient; `step` suits all of x.
  BackwardScan(const Wavefront& wavefront, Index direction, const htr_mdlstm& layer, const htr_images& x, float step,
               const Matrix& transposed, const float* state, const float* grad_y, float* grad_x, float* sums)
      : wavefront_(wavefront),
        direction_(direction),
        hidden_(layer.hidden),
        concat_(layer.concat),
        x_(x),
        step_(step),
        transposed_(transposed),
        state_(ScanState<const float>::of(state, direction, wavefront.cells(), hidden_)),
        grad_y_(grad_y),
        grad_x_(grad_x),
        inputs_(x, hidden_, state_.h, kGradientChunk),
        gradient_(1, x.channels + neighbours(x) * hidden_, kGates * hidden_, inputs_.rows(0).row_step, sums),
        grad_sums_(kGradientChunk * kGates * hidden_),
        rounded_(kPerWord == 1 ? 0 : kBlockCells * kGates * hidden_ + kPerWord, 0),
        grad_inputs_(kBlockCells * transposed.stride()),
        messages_(2 * wavefront.rows() * kMessageParts * hidden_),
        own_grad_h_(hidden_) {}

  void run(Index group) {
    wavefront_.walk(direction_, group, true,
                    [&](const Cell* cells, Index count, Index diagonal) { visit(cells, count, diagonal); });
    flush();
  }

 private:
  // What a cell passes back to the two before it.
  enum MessagePart { kSideH, kVertH, kSideC, kVertC, kMessageParts };

  float* message(Index diagonal, Index row, MessagePart part) const {
    return messages_ + ((diagonal % 2 * wavefront_.rows() + row) * kMessageParts + part) * hidden_;
  }

  void visit(const Cell* cells, Index count, Index diagonal) {
    if (pending_ + count > kGradientChunk) flush();
    const Index columns = kGates * hidden_, channels = x_.channels;
    float* grad_sums = grad_sums_ + pending_ * columns;
    const Operand* operands = kPerWord == 1 ? reinterpret_cast<Operand*>(grad_sums) : rounded_;
    float steps[kBlockCells];
    for (Index i = 0; i < count; ++i) {
      differentiate(cells[i], diagonal, grad_sums + i * columns);
      steps[i] = step_of(grad_sums + i * columns, columns);
      if (kPerWord > 1) convert(rounded_ + i * columns, grad_sums + i * columns, columns, steps[i]);
      inputs_.gather(cells[i], pending_ + i, step_);
      prefetch_ahead(x_.values + cells[i].pixel * channels, channels, !Wavefront::scans_left(direction_));
    }
    pending_ += count;
    transposed_.apply(Rows{operands, count, columns}.with_steps(steps), grad_inputs_);
    for (Index i = 0; i < count; ++i) {
      const float* grad_input = grad_inputs_ + i * transposed_.stride();
      copy(grad_x_ + cells[i].index * channels, grad_input, channels);
      copy(message(diagonal, cells[i].row, kSideH), grad_input + channels, neighbours(x_) * hidden_);
    }
  }

  // This direction's share of the output's gradient, before the mean's factor.
  const float* output_gradient(const Cell& cell) {
    const Index channels = concat_ ? kDirections * hidden_ : hidden_;
    const float* pixel = grad_y_ + cell.pixel * channels;
    prefetch_ahead(pixel, channels, !Wavefront::scans_left(direction_));
    if (!concat_) return pixel;
    float* __restrict own = own_grad_h_;
    pixel += direction_;
    for (Index j = 0, hidden = hidden_; j < hidden; ++j) own[j] = pixel[kDirections * j];
    return own;
  }

  HTR_INLINE void differentiate(const Cell& cell, Index diagonal, float* grad_sums) {
    const Index hidden = hidden_;
    const auto received = [&](bool exists, Index row, MessagePart part) {
      return exists ? message(diagonal + 1, row, part) : inputs_.zeros();
    };
    const float *side_h = received(cell.feeds_side, cell.row, kSideH),
                *side_c = received(cell.feeds_side, cell.row, kSideC);
    const float* vert_h = received(cell.feeds_vert, cell.row + 1, kVertH);
    const float* vert_c = received(cell.feeds_vert, cell.row + 1, kVertC);
    const float *c_side = inputs_.neighbour(state_.c, cell.side), *c_vert = inputs_.neighbour(state_.c, cell.vert);
    const float *gates = state_.gates + cell.index * kGates * hidden, *c = state_.c + cell.index * hidden;
    const float* from_y = output_gradient(cell);
    const float share = concat_ ? 1.0f : 1.0f / kDirections;
    float *to_side = message(diagonal, cell.row, kSideC), *to_vert = message(diagonal, cell.row, kVertC);
    float* grad_bias = gradient_.bias();
    // The state has long left the cache, and is read in too many short pieces for the hardware to fetch ahead.
    const Index next = cell.side == kOutside ? cell.index : cell.side;
    const float *next_gates = state_.gates + next * kGates * hidden, *next_h = state_.h + max(0, next - 1) * hidden;
    const float* next_c = state_.c + max(0, next - 1) * hidden;
    float* grad_x = grad_x_ + cell.index * x_.channels;
    for (Index i = 0; i < x_.channels; i += 16) __builtin_prefetch(grad_x + i, 1, 2);
    for_vectors(hidden, [=](Index j, int n) {
      for (Index gate = 0; gate < kGates; ++gate) __builtin_prefetch(next_gates + kGates * j + gate * kLanes, 0, 2);
      __builtin_prefetch(next_h + j, 0, 2);
      __builtin_prefetch(next_c + j, 0, 2);
      const Floats grad_h = load(from_y + j, n) * share + load(side_h + j, n) + load(vert_h + j, n);
      const auto gradient = cell_gradient(load_gates(gates + j, hidden, n), load(c + j, n), load(c_side + j, n),
                                          load(c_vert + j, n), grad_h, load(side_c + j, n) + load(vert_c + j, n));
      store(to_side + j, gradient.c_side, n);
      store(to_vert + j, gradient.c_vert, n);
      for_gates(gradient.sums, hidden, [=](Index gate, Floats value) {
        store(grad_sums + gate + j, value, n);
        store(grad_bias + gate + j, load(grad_bias + gate + j, n) + value, n);
      });
    });
  }

  void flush() {
    gradient_.add(inputs_.rows(pending_).with_step(step_), grad_sums_);
    pending_ = 0;
  }

  const Wavefront& wavefront_;
  const Index direction_, hidden_;
  const bool concat_;
  const htr_images& x_;
  const float step_;
  const Matrix& transposed_;
  const ScanState<const float> state_;
  const float* const grad_y_;
  float* const grad_x_;
  CellInputs inputs_;
  MatrixGradient gradient_;
  Buffer<float> grad_sums_;
  Buffer<Operand> rounded_;
  Buffer<float> grad_inputs_, messages_, own_grad_h_;
  Index pending_ = 0;  // rows of inputs_ and grad_sums_ that gradient_ has yet to see
};

void mdlstm_backward(const htr_mdlstm& layer, const htr_images& x, const float* state, const float* grad_y,
                     const htr_gradients& gradients, const htr_threads& threads) {
  const Wavefront wavefront(x, threads.count);
  const Index rows = x.channels + 2 * layer.hidden, columns = kGates * layer.hidden;
  const Index used_rows = x.channels + neighbours(x) * layer.hidden;
  const Index tasks = kDirections * wavefront.groups(), sums_size = MatrixGradient::size(used_rows, columns);
  Buffer<float> sums(tasks * sums_size), grad_x(kDirections * wavefront.cells() * x.channels);
  float step = 0;
  for (Index image = 0; image < x.batch; ++image) {
    step = larger_size(splat(step), splat(step_of_image(x, image, 1)))[0];
  }
  parallel_for(threads, tasks, [&](Index task) {
    const Index direction = task % kDirections;
    Matrix transposed;
    transposed.allocate(1, columns, used_rows, nullptr);
    Buffer<float> values(columns * used_rows);
    transpose(values, layer.weight + direction * rows * columns, used_rows, columns);
    transposed.pack(columns, static_cast<const float*>(values));
    BackwardScan(wavefront, direction, layer, x, step, transposed, state, grad_y,
                 grad_x + direction * wavefront.cells() * x.channels, sums + task * sums_size)
        .run(task / kDirections);
  });
  parallel_for(threads, kDirections, [&](Index direction) {
    float* weight = gradients.weight + direction * rows * columns;
    MatrixGradient::total(sums + direction * sums_size, wavefront.groups(), kDirections * sums_size, used_rows, columns,
                          weight, gradients.bias + direction * columns);
    clear(weight + used_rows * columns, (rows - used_rows) * columns);
  });
  if (gradients.x) sum_directions(wavefront, x, grad_x, x.channels, 1, gradients.x, threads);
}
