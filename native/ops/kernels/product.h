// The matrix product behind both layers.
#pragma once

// A tile's sums, one row of the right side and one broadcast value fill the registers.
constexpr int kPanelVectors = kRegisters / 8, kMaxTileRows = 12;
#ifdef HTR_TWO_WORDS
constexpr int kTileSums = kRegisters / 2;  // room for two such rows, and their products
#else
constexpr int kTileSums = kRegisters * 3 / 4;
#endif
constexpr Index kPanelColumns = kPanelVectors * kLanes, kWordsAhead = 8;

// The left side, in place. Word w of segment s of row r starts at data[r * row_step + s * segment_step + w *
// word_step]. Segments let a convolution read its filter's rows straight from the image.
struct Rows {
  const Operand* data;
  Index count, row_step;
  Index segment_step = 0, word_step = kPerWord;
  Index first_segment = 0, end_segment = INT64_MAX;  // the others hold only zeros, and need not be multiplied
  float step = 1;                                    // what the rows were converted with,
  const float* steps = nullptr;                      // unless each has its own here

  Rows with_step(float value) const {
    Rows rows = *this;
    return rows.step = value, rows;
  }
  Rows with_steps(const float* values) const {
    Rows rows = *this;
    return rows.steps = values, rows;
  }
};

// The right side, in panels of kPanelColumns columns (the last may be narrower), each panel stored word row by word
// row.
struct Panels {
  int32_t* data;
  Index segments, words, columns;  // `words` per segment; `columns` is a multiple of kLanes

  Index width(Index column) const { return min(kPanelColumns, columns - column / kPanelColumns * kPanelColumns); }
  int32_t* at(Index word, Index column) const {
    const Index inside = column % kPanelColumns;
    return data + (column - inside) * segments * words + word * width(column) + inside;
  }
};

// Adds to `initial`, whose rows are `initial_step` apart: 0 repeats one row, and `result` itself accumulates.
struct Target {
  const Floats* initial;
  Index initial_step;
  Floats* result;
  Index result_step;  // both steps count vectors
  // For integers, by column: the value of a level, and what cancels the inputs' offset, kZero.
  const Floats* levels;
  const Ints* corrections;

  Target from(Index row, Index vector) const {
    return {initial + row * initial_step + vector,
            initial_step,
            result + row * result_step + vector,
            result_step,
            levels + vector,
            corrections + vector};
  }

  HTR_INLINE Sums start(int row, int vector) const {
    return kZero ? Sums(corrections[vector]) : kQuantized ? Sums{} : Sums(initial[row * initial_step + vector]);
  }

  HTR_INLINE void finish(int row, int vector, Sums sums, float step) const {
    const Floats value = __builtin_convertvector(sums, Floats);
    result[row * result_step + vector] =
        kQuantized ? value * levels[vector] * step + initial[row * initial_step + vector] : value;
  }
};

HTR_INLINE Ints spread_word(const Operand* word) {
  int32_t value;
  memcpy(&value, word, sizeof value);
  return value + Ints{};
}

template <int kRows, int kVectors>
HTR_INLINE void add_word(Sums (&sums)[kRows][kVectors], const Operand* word, Index row_step, const Ints* b) {
#pragma GCC unroll 16
  for (int r = 0; r < kRows; ++r) {
    const Ints value = spread_word(word + r * row_step);
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) sums[r][v] = multiply_add(sums[r][v], value, b[v]);
  }
  // A panel of AVX-512 vectors outgrows the first-level cache, and Intel's cores fetch it too late by themselves.
  for (int v = 0; kLanes == 16 && v < kVectors; ++v) __builtin_prefetch(b + kWordsAhead * kVectors + v);
}

#ifdef HTR_TWO_WORDS
template <int kRows, int kVectors>
HTR_INLINE void add_two_words(Sums (&sums)[kRows][kVectors], const Operand* word, Index row_step, const Ints* b) {
#pragma GCC unroll 16
  for (int r = 0; r < kRows; ++r) {
    const Ints first = spread_word(word + r * row_step), second = spread_word(word + r * row_step + kPerWord);
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) {
      sums[r][v] = add_halves(sums[r][v], half_products(first, b[v]) + half_products(second, b[kVectors + v]));
    }
  }
}
#endif

template <int kRows, int kVectors>
__attribute__((noinline)) void sum_tile(const Rows& a, const Panels& shape, const Ints* b, const Target& c, void* to,
                                        Index to_step) {
  Sums sums[kRows][kVectors];
#pragma GCC unroll 16
  for (int r = 0; r < kRows; ++r) {
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) sums[r][v] = c.start(r, v);
  }
  const Index row_step = a.row_step, word_step = a.word_step;
  Index segment = 0;
  do {
    const Operand* word = a.data + segment * a.segment_step;
    const Ints* end = b + shape.words * kVectors;
#ifdef HTR_TWO_WORDS
    for (Index pairs = shape.words / 2; pairs; --pairs, b += 2 * kVectors, word += 2 * kPerWord) {
      add_two_words(sums, word, row_step, b);
    }
    if (b == end) continue;
#endif
    do {
      add_word(sums, word, row_step, b);
      word += word_step;
    } while ((b += kVectors) != end);
  } while (++segment < shape.segments);
  Sums* const result = static_cast<Sums*>(to);
#pragma GCC unroll 16
  for (int r = 0; r < kRows; ++r) {
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) result[r * to_step + v] = sums[r][v];
  }
}

// Integer sums are scaled apart from the loop that takes them, where GCC would keep them in memory.
template <int kRows, int kVectors>
HTR_INLINE void multiply_tile(const Rows& a, const Panels& shape, const Ints* b, const Target& c) {
  if constexpr (!kQuantized) return sum_tile<kRows, kVectors>(a, shape, b, c, c.result, c.result_step);
  Sums sums[kRows][kVectors];
  sum_tile<kRows, kVectors>(a, shape, b, c, sums, kVectors);
  const Target target = c;  // a copy, which the stores cannot change
#pragma GCC unroll 1
  for (int r = 0; r < kRows; ++r) {
    const float step = a.steps ? a.steps[r] : a.step;
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) target.finish(r, v, sums[r][v], step);
  }
}

constexpr int tile_rows(Index vectors) { return min(kMaxTileRows, kTileSums / vectors); }

// Calls the tile function for a.count rows and `vectors` vectors.
template <int kVectors = kPanelVectors, int kRows = tile_rows(kVectors)>
HTR_INLINE void multiply_any_tile(Index vectors, const Rows& a, const Panels& shape, const Ints* b, const Target& c) {
  if constexpr (kVectors > 1 && kRows == tile_rows(kVectors)) {
    if (vectors < kVectors) return multiply_any_tile<kVectors - 1>(vectors, a, shape, b, c);
  }
  if constexpr (kRows > 1) {
    if (a.count < kRows) return multiply_any_tile<kVectors, kRows - 1>(vectors, a, shape, b, c);
  }
  multiply_tile<kRows, kVectors>(a, shape, b, c);
}

// A tile of one row has too few sums to hide their latency, so a single row takes several panels at once.
constexpr int kRowPanels = 8 / kPanelVectors;

void multiply_row(const Operand* row, float step, const Panels& b, Index column, const Target c) {
  const Ints* panel = reinterpret_cast<const Ints*>(b.at(0, column));
  const Index panel_step = b.words * kPanelVectors;
  Sums sums[kRowPanels * kPanelVectors];
#pragma GCC unroll 8
  for (int v = 0; v < kRowPanels * kPanelVectors; ++v) sums[v] = c.start(0, v);
  for (const Ints* end = panel + panel_step; panel != end; panel += kPanelVectors, row += kPerWord) {
    const Ints value = spread_word(row);
#pragma GCC unroll 8
    for (int v = 0; v < kRowPanels * kPanelVectors; ++v)
      sums[v] = multiply_add(sums[v], value, panel[v / kPanelVectors * panel_step + v % kPanelVectors]);
  }
#pragma GCC unroll 8
  for (int v = 0; v < kRowPanels * kPanelVectors; ++v) c.finish(0, v, sums[v], step);
}

void multiply(const Rows& a, const Panels& b, const Target& c) {
  // A tile takes at least one segment. Where a zero is kZero it takes all, as the corrections expect.
  const Index end = kZero ? b.segments : max(1, min(a.end_segment, b.segments));
  const Index skipped = kZero ? 0 : min(a.first_segment, end - 1);
  const Panels shape{nullptr, end - skipped, b.words, b.columns};
  Index column = 0;
  if (a.count == 1 && b.segments == 1 && a.word_step == kPerWord) {
    for (; column + kRowPanels * kPanelColumns <= b.columns; column += kRowPanels * kPanelColumns)
      multiply_row(a.data, a.steps ? *a.steps : a.step, b, column, c.from(0, column / kLanes));
  }
  for (; column < b.columns; column += kPanelColumns) {
    const Index vectors = b.width(column) / kLanes, first = column / kLanes;
    const Ints* panel = reinterpret_cast<const Ints*>(b.at(skipped * b.words, column));
    // Tiles of nearly equal height, since a very low one would wait on its own sums.
    const Index tiles = divide_up(a.count, tile_rows(vectors)), height = a.count / tiles, taller = a.count % tiles;
    Rows rows = a;
    for (Index tile = 0, row = 0; tile < tiles; ++tile, row += rows.count) {
      rows.data = a.data + row * a.row_step + skipped * a.segment_step;
      rows.count = height + (tile < taller);
      if (a.steps) rows.steps = a.steps + row;
      multiply_any_tile(vectors, rows, shape, panel, c.from(row, first));
    }
  }
}

// Writes the transpose of `from`, which has `rows` rows of `columns` contiguous values.
inline void transpose(float* to, const float* from, Index rows, Index columns) {
  constexpr Index kStrip = 16;  // a cache line of the result
  for (Index first = 0; first < rows; first += kStrip) {
    for (Index column = 0; column < columns; ++column) {
      for (Index row = first; row < min(rows, first + kStrip); ++row)
        to[column * rows + row] = from[row * columns + column];
    }
  }
}

// A right side and its bias, packed for multiply().
class Matrix {
 public:
  // `bias` may be null. Each segment has up to `length` rows.
  void allocate(Index segments, Index length, Index columns, const float* bias) {
    columns_ = columns;
    panels_ = {nullptr, segments, divide_up(length, kPerWord), round_up(columns, kLanes)};
    words_.allocate(segments * panels_.words * stride());
    panels_.data = words_;
    per_column_.allocate(kColumnParts * stride());
    clear<float>(per_column_, kColumnParts * stride());
    if (bias) copy(part(kBias), bias, columns);
  }

  // Floats from one row of a product to the next.
  Index stride() const { return panels_.columns; }

  // Packs `length` rows of each segment from row(segment, k), the address of that row's contiguous values.
  template <class Row>
  void pack(Index length, Row row) {
    panels_.words = divide_up(length, kPerWord);
    if constexpr (kQuantized) choose_levels(length, row);
    const Panels panels = panels_;
    const float* factors = part(kFactors);
    float* corrections = part(kCorrections);
    for (Index segment = 0; segment < panels.segments; ++segment) {
      for (Index word = 0; word < panels.words; ++word) {
        const float* rows[kPerWord];
        for (Index i = 0, k = word * kPerWord; i < kPerWord; ++i, ++k)
          rows[i] = k < length ? row(segment, k) : part(kZeros);
        for_vectors(columns_, [=](Index column, int count) {
          Bits packed{}, total{};
#pragma GCC unroll 4
          for (Index i = 0; i < kPerWord; ++i) {
            const Bits bits = weight_bits(load(rows[i] + column, count), load(factors + column));
            packed |= (bits & (~0u >> (32 - 32 / kPerWord))) << uint32_t(32 / kPerWord * i);
            total += bits;
          }
          store(panels.at(segment * panels.words + word, column), packed);
          if (kZero) store(corrections + column, load<Bits>(corrections + column) - total * uint32_t(kZero));
        });
      }
    }
  }

  // Packs contiguous rows.
  void pack(Index length, const float* values) {
    pack(length, [=](Index segment, Index k) { return values + (segment * length + k) * columns_; });
  }

  // Writes a * this + bias to the aligned `result`; or with `addend`, which may be `result`, a * this + addend.
  void apply(const Rows& a, float* result, const float* addend = nullptr) const {
    const Index vectors = stride() / kLanes;
    multiply(a, panels_,
             {reinterpret_cast<const Floats*>(addend ? addend : part(kBias)), addend ? vectors : 0,
              reinterpret_cast<Floats*>(result), vectors, reinterpret_cast<const Floats*>(part(kLevels)),
              reinterpret_cast<const Ints*>(part(kCorrections))});
  }

 private:
  enum ColumnPart { kBias, kLevels, kFactors, kCorrections, kZeros, kColumnParts };

  float* part(ColumnPart which) const { return per_column_ + which * stride(); }

  template <class Row>
  void choose_levels(Index length, Row row) {
    float *largest = part(kLevels), *totals = part(kFactors);
    clear(part(kLevels), (kZeros - kLevels) * stride());
    for (Index segment = 0; segment < panels_.segments; ++segment) {
      for (Index k = 0; k < length; k += 2) {
        const float *first = row(segment, k), *second = k + 1 < length ? row(segment, k + 1) : part(kZeros);
        for_vectors(columns_, [=](Index i, int count) {
          const Floats a = absolute(load(first + i, count)), b = absolute(load(second + i, count));
          store(largest + i, larger_size(larger_size(load(largest + i), a), b));
          if (kPerWord == 2) store(totals + i, load(totals + i) + a + b);
        });
#ifdef HTR_TWO_WORDS
        if (k % (2 * kPerWord) >= kPerWord) continue;
        const auto at = [&](Index i) { return k + i < length ? row(segment, k + i) : part(kZeros); };
        for_vectors(columns_, [&](Index i, int count) {
          const Floats a = load(first + i, count), b = load(second + i, count);
          const Floats c = load(at(kPerWord) + i, count), d = load(at(kPerWord + 1) + i, count);
          const Floats of_one_sign =
              (absolute(a) + absolute(b) + absolute(c) + absolute(d) + absolute(a + b + c + d)) / 2;
          store(totals + i, larger_size(load(totals + i), of_one_sign));
        });
#endif
      }
    }
    for (Index i = 0; i < stride(); i += kLanes) {
      Floats level = larger_size(splat(kTiny), load(largest + i)) / kWeightLevels;
      level = larger_size(level, load(totals + i) / (kPerWord == 2 ? kColumnLevels : kHalfLevels));
      store(part(kLevels) + i, level);
      store(part(kFactors) + i, 1.0f / level);
    }
  }

  // The weights as operands, in the low bits of each lane.
  static HTR_INLINE Bits weight_bits(Floats weights, [[maybe_unused]] Floats factors) {
    if constexpr (kQuantized) {
      return Bits(weights * factors + kRoundingShift) - Bits(splat(kRoundingShift));
    } else if constexpr (kPerWord == 2) {
      return __builtin_convertvector(to_operands(weights), Bits);
    } else {
      return Bits(weights);
    }
  }

  Index columns_ = 0;
  Panels panels_{};
  Buffer<int32_t> words_;
  Buffer<float> per_column_;
};
