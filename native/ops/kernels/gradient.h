// The gradient of a Matrix: a sum of outer products, gathered per worker and then added up in a fixed order.
#pragma once
#ifndef HTR_BUILD_int8

// Outer products per pass over the sums: a panel of this many fits the first-level cache.
constexpr Index kGradientChunk = 128 * kPerWord;

// Pairs each of `first` with its counterpart in `second`, which has `paired` values; the rest get a zero.
HTR_INLINE Bits pair_up(const Operand* first, const Operand* second, int count, Index paired) {
  if constexpr (kPerWord == 1) {
    return Bits(load(reinterpret_cast<const float*>(first), count));
  } else {
    const Bits low = __builtin_convertvector(load<Operands>(first, count), Bits);
    if (paired <= 0) return low;
    return low | __builtin_convertvector(load<Operands>(second, int(min(count, paired))), Bits) << 16;
  }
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
        panels_(kGradientChunk / kPerWord * stride_),
        pairs_(kPerWord == 1 ? 0 : kGradientChunk / kPerWord * input_step + length + kLanes) {
    clear(sums, size(segments * length, columns));
  }

  static Index size(Index rows, Index columns) { return (rows + 1) * round_up(columns, kLanes); }

  // Callers add their outputs' gradients to this, before rounding them to operands.
  float* bias() const { return sums_ + segments_ * length_ * stride_; }

  // `inputs` are rows as given to Matrix::apply; `outputs` has the gradient of each row's product, `columns` apart.
  void add(const Rows& inputs, const Operand* outputs) {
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
  // Here the sum runs over the rows, so in bfloat16 a word pairs a row of the first half with one of the second.
  void add_chunk(const Rows& inputs, const Operand* outputs) {
    const Index words = divide_up(inputs.count, kPerWord), second_half = inputs.count - words;
    const Panels panels{panels_, 1, words, stride_};
    for (Index word = 0; word < words; ++word) {
      const Operand* row = outputs + word * columns_;
      const Operand* partner = word < second_half ? row + words * columns_ : row;
      for_vectors(columns_, [&](Index i, int count) {
        store(panels.at(word, i), pair_up(row + i, partner + i, count, word < second_half ? kLanes : 0));
      });
    }
    for (Index segment = inputs.first_segment; segment < min(segments_, inputs.end_segment); ++segment) {
      const Operand* data = inputs.data + segment * inputs.segment_step;
      if constexpr (kPerWord == 2) {
        const Index paired = second_half ? (second_half - 1) * inputs.row_step + length_ : 0;
        const Operand* partner = second_half ? data + words * inputs.row_step : data;
        for_vectors((words - 1) * inputs.row_step + length_, [&](Index i, int count) {
          store(pairs_ + i, pair_up(data + i, partner + min(i, paired), count, paired - i));
        });
        data = reinterpret_cast<const Operand*>(static_cast<int32_t*>(pairs_));
      }
      auto* sums = reinterpret_cast<Sums*>(sums_ + segment * length_ * stride_);
      multiply({data, length_, kPerWord, 0, inputs.row_step * kPerWord}, panels,
               {sums, stride_ / kLanes, sums, stride_ / kLanes});
    }
  }

  const Index segments_, length_, columns_, stride_;
  float* const sums_;
  Buffer<int32_t> panels_, pairs_;
};

#endif
