// One direction of the MDLSTM. For each block of cells: gather [x, h_side, h_vert], multiply, apply the gates.
#pragma once

// One direction's share of the saved state, in scan order.
template <class T>
struct ScanState {
  T *h, *c, *gates;

  static ScanState of(T* state, Index direction, Index cells, Index hidden) {
    const Index plane = cells * hidden;
    return {state + direction * plane, state + (kDirections + direction) * plane,
            state + (2 * kDirections + kGates * direction) * plane};
  }
};

HTR_INLINE Gates<Floats> load_gates(const float* from, Index hidden, int count) {
  return {load(from, count), load(from + hidden, count), load(from + 2 * hidden, count), load(from + 3 * hidden, count),
          load(from + 4 * hidden, count)};
}

template <class Visit>
HTR_INLINE void for_gates(const Gates<Floats>& gates, Index hidden, Visit visit) {
  visit(0, gates.input);
  visit(hidden, gates.forget);
  visit(2 * hidden, gates.lambda);
  visit(3 * hidden, gates.output);
  visit(4 * hidden, gates.candidate);
}

// The neighbours that enter the products. In images of one row h_vert is always zero, so V is left out.
inline Index neighbours(const htr_images& x) { return x.height > 1 ? 2 : 1; }

// The left side of the cells' product.
class CellInputs {
 public:
  CellInputs(const htr_images& x, Index hidden, const float* h, Index capacity)
      : x_(x),
        hidden_(hidden),
        h_(h),
        // An odd number of cache lines, so that a column does not crowd into a few cache sets.
        step_((divide_up(x.channels + 2 * hidden, 16 * kPerWord) | 1) * 16 * kPerWord),
        rows_(capacity * step_, kZero),
        zeros_(hidden, 0) {}

  // The step must suit h too, which lies within 1.
  HTR_INLINE void gather(const Cell& cell, Index row, float step) {
    const float* pixel = x_.values + cell.pixel * x_.channels;
    Operand* to = rows_ + row * step_;
    convert(to, pixel, x_.channels, step);
    convert(to + x_.channels, neighbour(h_, cell.side), hidden_, step);
    if (neighbours(x_) == 2) convert(to + x_.channels + hidden_, neighbour(h_, cell.vert), hidden_, step);
  }

  const float* neighbour(const float* values, Index index) const {
    return index == kOutside ? zeros() : values + index * hidden_;
  }
  const float* zeros() const { return zeros_; }
  Rows rows(Index count) const { return {rows_, count, step_}; }

 private:
  const htr_images& x_;
  const Index hidden_;
  const float* const h_;
  const Index step_;
  Buffer<Operand> rows_;
  Buffer<float> zeros_;
};

// A diagonal touches more image rows than the hardware prefetcher follows.
HTR_INLINE void prefetch_ahead(const float* pixel, Index channels, bool leftwards) {
  const uintptr_t bytes = channels * sizeof(float), here = reinterpret_cast<uintptr_t>(pixel);
  const uintptr_t ahead = leftwards ? here - 2 * bytes : here + 2 * bytes;
  for (uintptr_t offset = 0; offset < bytes; offset += 64)
    __builtin_prefetch(reinterpret_cast<void*>(ahead + offset), 0, 2);
}

struct MdlstmWeights {
  Matrix directions[kDirections];

  static Index variant(const htr_images& x) { return neighbours(x); }

  MdlstmWeights(const htr_mdlstm& layer, const htr_images& x, const htr_threads& threads) {
    const Index rows = x.channels + 2 * layer.hidden, columns = kGates * layer.hidden;
    parallel_for(threads, kDirections, [&](Index direction) {
      const Index used_rows = x.channels + neighbours(x) * layer.hidden;
      directions[direction].allocate(1, used_rows, columns, layer.bias + direction * columns);
      directions[direction].pack(used_rows, layer.weight + direction * rows * columns);
    });
  }
};

// Turns a cell's sums into its gates. Short loops of their own keep the constants in registers and the units busy.
HTR_INLINE void activate_gates(const float* sums, float* gates, Index hidden) {
  const Index candidate = (kGates - 1) * hidden;
  for_overlapping_vectors(candidate, [=](Index j, int n) { store(gates + j, sigmoid(load(sums + j, n)), n); });
  for_overlapping_vectors(hidden, [=](Index j, int n) {
    store(gates + candidate + j, hyperbolic_tangent(load(sums + candidate + j, n)), n);
  });
}

HTR_INLINE void advance_cell(const float* gates, const float* c_side, const float* c_vert, float* c, float* h,
                             Index hidden) {
  for_overlapping_vectors(hidden, [=](Index j, int n) {
    const auto values = load_gates(gates + j, hidden, n);
    const Floats memory = cell_state(values, load(c_side + j, n), load(c_vert + j, n));
    store(c + j, memory, n);
    store(h + j, cell_output(values, memory), n);
  });
}

// Without `state.c` and `state.gates`, keeps only two diagonals of c.
void scan_forward(const Wavefront& wavefront, Index direction, Index group, const htr_images& x, Index hidden,
                  const Matrix& weights, const ScanState<float>& state) {
  CellInputs inputs(x, hidden, state.h, kBlockCells);
  Buffer<float> sums(kBlockCells * weights.stride()), recent_c(state.c ? 0 : 2 * wavefront.rows() * hidden);
  Buffer<float> unsaved_gates(state.gates ? 0 : kBlockCells * kGates * hidden);
  float* const cs = state.c ? state.c : recent_c;
  wavefront.walk(direction, group, false, [&](const Cell* cells, Index count, Index diagonal) {
    float steps[kBlockCells];
    for (Index i = 0; i < count; ++i) {
      steps[i] = step_of(x.values + cells[i].pixel * x.channels, x.channels, 1);
      inputs.gather(cells[i], i, steps[i]);
      prefetch_ahead(x.values + cells[i].pixel * x.channels, x.channels, Wavefront::scans_left(direction));
    }
    weights.apply(inputs.rows(count).with_steps(steps), sums);
    const auto gates = [&](Index i) {
      return state.gates ? state.gates + cells[i].index * kGates * hidden : unsaved_gates + i * kGates * hidden;
    };
    for (Index i = 0; i < count; ++i) activate_gates(sums + i * weights.stride(), gates(i), hidden);
    const Index current = diagonal % 2 * wavefront.rows(), previous = wavefront.rows() - current;
    for (Index i = 0; i < count; ++i) {
      const Cell& cell = cells[i];
      const auto place = [&](Index index, Index recent) { return state.c || index == kOutside ? index : recent; };
      const float* c_side = inputs.neighbour(cs, place(cell.side, previous + cell.row));
      const float* c_vert = inputs.neighbour(cs, place(cell.vert, previous + cell.row - 1));
      advance_cell(gates(i), c_side, c_vert, cs + place(cell.index, current + cell.row) * hidden,
                   state.h + cell.index * hidden, hidden);
    }
  });
}
