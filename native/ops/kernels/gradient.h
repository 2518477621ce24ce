// The gradient of a Matrix: a sum of outer products, gathered per worker and then added up in a fixed order.
#pragma once
#ifndef HTR_BUILD_int8

// Outer products per pass over the sums: a panel of this many fits the first-level cache.
constexpr Index kGradientChunk = 128 * kPerWord;

// Pairs each of `first` with its counterpart in `second`, which has `paired` values; the rest get a zero.
HTR_INLINE Bits pair_up(const uint16_t* first, const uint16_t* second, int count, Index paired) {
  typedef uint16_t Halves __attribute__((vector_size(2 * kLanes)));
  const auto wide = [](Halves halves) {
#if defined(__AVX512F__)
    return Bits(_mm512_maskz_cvtepu16_epi32(0xFFFF, __m256i(halves)));
#else
    return __builtin_convertvector(halves, Bits);
#endif
  };
  const Bits low = wide(load<Halves>(first, count));
  return paired <= 0 ? low : low | wide(load<Halves>(second, int(min(count, paired)))) << 16;
}

class MatrixGradient {
 public:
  // `sums` has size(...) floats: the weights' rows, then the bias. `input_step` is the row_step of the inputs to come.
  MatrixGradient(Index segments, Index length, Index columns, Index input_step, float* sums)
      : segments_(segments),
        length_(length),
        columns_(columns),
        stride_(round_up(columns, kLanes)),
        sums_(sums),
        pairs_(kPerWord == 1 ? 0 : kGradientChunk / kPerWord * input_step + length + kLanes) {
    outputs_.allocate(1, kGradientChunk, columns, nullptr);
    clear(sums, size(segments * length, columns));
  }

  static Index size(Index rows, Index columns) { return (rows + 1) * round_up(columns, kLanes); }

  // Callers add their outputs' gradients to this.
  float* bias() const { return sums_ + segments_ * length_ * stride_; }

  // `inputs` are rows as given to Matrix::apply, with one step; `outputs` has the gradient of each row's product,
  // `columns` apart.
  void add(const Rows& inputs, const float* outputs) {
    for (Index row = 0; row < inputs.count; row += kGradientChunk) {
      Rows chunk = inputs;
      chunk.data += row * inputs.row_step;
      chunk.count = min(kGradientChunk, inputs.count - row);
      add_chunk(chunk, outputs + row * columns_);
    }
  }

  // Adds up `parts` workers' sums, `part_step` floats apart, into a dense weight and bias.
  static void total(const float* sums, Index parts, Index part_step, Index rows, Index columns, float* weight,
                    float* bias) {
    for (Index row = 0; row <= rows; ++row, sums += round_up(columns, kLanes)) {
      float* to = row < rows ? weight + row * columns : bias;
      copy(to, sums, columns);
      for (Index part = 1; part < parts; ++part) add_to(to, sums + part * part_step, columns);
    }
  }

 private:
  // Here the sum runs over the rows, so in 16 bits a word pairs a row of the first half with one of the second.
  void add_chunk(const Rows& inputs, const float* outputs) {
    const Index words = divide_up(inputs.count, kPerWord), second_half = inputs.count - words;
    outputs_.pack(inputs.count,
                  [=](Index, Index k) { return outputs + (k % kPerWord * words + k / kPerWord) * columns_; });
    for (Index segment = inputs.first_segment; segment < min(segments_, inputs.end_segment); ++segment) {
      const Operand* data = inputs.data + segment * inputs.segment_step;
      if constexpr (kPerWord == 2) {
        const Index paired = second_half ? (second_half - 1) * inputs.row_step + length_ : 0;
        const auto* halves = reinterpret_cast<const uint16_t*>(data);
        const uint16_t* partner = second_half ? halves + words * inputs.row_step : halves;
        int32_t* pairs = pairs_;
        for_vectors((words - 1) * inputs.row_step + length_, [=](Index i, int count) {
          store(pairs + i, pair_up(halves + i, partner + min(i, paired), count, paired - i));
        });
        data = reinterpret_cast<const Operand*>(pairs);
      }
      float* sums = sums_ + segment * length_ * stride_;
      outputs_.apply(Rows{data, length_, kPerWord, 0, inputs.row_step * kPerWord}.with_step(inputs.step), sums, sums);
    }
  }

  const Index segments_, length_, columns_, stride_;
  float* const sums_;
  Matrix outputs_;
  Buffer<int32_t> pairs_;
};

#endif
