// The matrix product behind both layers.
#pragma once

// A tile's sums, one row of the right side and one broadcast value fill the registers.
constexpr int kPanelVectors = kRegisters / 8, kTileSums = kRegisters * 3 / 4, kMaxTileRows = 12;
constexpr Index kPanelColumns = kPanelVectors * kLanes, kWordsAhead = 8;

// The left side, in place. Word w of segment s of row r starts at data[r * row_step + s * segment_step + w *
// word_step]. Segments let a convolution read its filter's rows straight from the image.
struct Rows {
  const Operand* data;
  Index count, row_step;
  Index segment_step = 0, word_step = kPerWord;
  Index first_segment = 0, end_segment = INT64_MAX;  // the others hold only zeros, and need not be multiplied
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
  const Sums* initial;
  Index initial_step;
  Sums* result;
  Index result_step;  // both steps count vectors
};

template <int kRows, int kVectors>
__attribute__((noinline)) void multiply_tile(const Rows& a, const Panels& shape, const Ints* b, const Target& c) {
  Sums sums[kRows][kVectors];
#pragma GCC unroll 16
  for (int r = 0; r < kRows; ++r) {
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) sums[r][v] = c.initial[r * c.initial_step + v];
  }
  const Index row_step = a.row_step, word_step = a.word_step;
  Index segment = 0;
  do {
    const Operand* word = a.data + segment * a.segment_step;
    const Ints* end = b + shape.words * kVectors;
    do {
#pragma GCC unroll 16
      for (int r = 0; r < kRows; ++r) {
        int32_t value;
        memcpy(&value, word + r * row_step, sizeof value);
#pragma GCC unroll 4
        for (int v = 0; v < kVectors; ++v) sums[r][v] = multiply_add(sums[r][v], value + Ints{}, b[v]);
      }
      // A panel of AVX-512 vectors outgrows the first-level cache, and Intel's cores fetch it too late by themselves.
      for (int v = 0; kLanes == 16 && v < kVectors; ++v) __builtin_prefetch(b + kWordsAhead * kVectors + v);
      word += word_step;
    } while ((b += kVectors) != end);
  } while (++segment < shape.segments);
  Sums* const result = c.result;
  const Index result_step = c.result_step;
#pragma GCC unroll 16
  for (int r = 0; r < kRows; ++r) {
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) result[r * result_step + v] = sums[r][v];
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

void multiply_row(const Operand* row, const Panels& b, Index column, const Sums* initial, Sums* result) {
  const Ints* panel = reinterpret_cast<const Ints*>(b.at(0, column));
  const Index panel_step = b.words * kPanelVectors;
  Sums sums[kRowPanels * kPanelVectors];
#pragma GCC unroll 8
  for (int v = 0; v < kRowPanels * kPanelVectors; ++v) sums[v] = initial[v];
  for (const Ints* end = panel + panel_step; panel != end; panel += kPanelVectors, row += kPerWord) {
    int32_t value;
    memcpy(&value, row, sizeof value);
#pragma GCC unroll 8
    for (int v = 0; v < kRowPanels * kPanelVectors; ++v)
      sums[v] = multiply_add(sums[v], value + Ints{}, panel[v / kPanelVectors * panel_step + v % kPanelVectors]);
  }
#pragma GCC unroll 8
  for (int v = 0; v < kRowPanels * kPanelVectors; ++v) result[v] = sums[v];
}

void multiply(const Rows& a, const Panels& b, const Target& c) {
  // A tile takes at least one segment. In int8 it takes all, since a zero is kZero there.
  const Index end = kQuantized ? b.segments : max(1, min(a.end_segment, b.segments));
  const Index skipped = kQuantized ? 0 : min(a.first_segment, end - 1);
  const Panels shape{nullptr, end - skipped, b.words, b.columns};
  Index column = 0;
  if (a.count == 1 && b.segments == 1 && a.word_step == kPerWord) {
    for (; column + kRowPanels * kPanelColumns <= b.columns; column += kRowPanels * kPanelColumns)
      multiply_row(a.data, b, column, c.initial + column / kLanes, c.result + column / kLanes);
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
      multiply_any_tile(vectors, rows, shape, panel,
                        {c.initial + row * c.initial_step + first, c.initial_step,
                         c.result + row * c.result_step + first, c.result_step});
    }
  }
}

// A layer's weights and bias, packed for multiply().
class Matrix {
 public:
  // `bias` may be null. Each segment has `length` rows.
  void allocate(Index segments, Index length, Index columns, const float* bias) {
    length_ = length;
    columns_ = columns;
    panels_ = {nullptr, segments, divide_up(length, kPerWord), round_up(columns, kLanes)};
    words_.allocate(segments * panels_.words * stride());
    panels_.data = words_;
    per_column_.allocate(3 * stride());
    clear<float>(per_column_, 3 * stride());
    if (bias) copy(per_column_, bias, columns);
  }

  // Floats from one row of a product to the next.
  Index stride() const { return panels_.columns; }

  // Packs from row(segment, k), the address of that row's contiguous values.
  template <class Row>
  void pack_rows(Row row) {
    for_vectors(columns_, [&](Index column, int count) {
      if (kQuantized) choose_steps(row, column, count);
    });
    for (Index segment = 0; segment < panels_.segments; ++segment) {
      for (Index word = 0; word < panels_.words; ++word) {
        for_vectors(columns_, [&](Index column, int count) {
          Bits packed{};
          for (Index part = 0; part < min(kPerWord, length_ - word * kPerWord); ++part) {
            const Floats weights = load(row(segment, word * kPerWord + part) + column, count);
            packed |= weight_bits(weights, column) << (32 / kPerWord * part);
          }
          store(panels_.at(segment * panels_.words + word, column), packed);
        });
      }
    }
  }

  // Packs from write(column, segment, to), which converts that part of a column into `to`. Not for int8.
  template <class Write>
  void pack_columns(Write write) {
    const Index padded = panels_.words * kPerWord;
    Buffer<Operand> parts(kLanes * padded, 0);
    for_vectors(columns_, [&](Index first, int count) {
      for (Index segment = 0; segment < panels_.segments; ++segment) {
        for (int lane = 0; lane < count; ++lane) write(first + lane, segment, parts + lane * padded);
        int32_t* to = panels_.at(segment * panels_.words, first);
        const Index width = panels_.width(first);
        for (Index word = 0; word < panels_.words; ++word, to += width) {
#pragma GCC unroll 16
          for (int lane = 0; lane < kLanes; ++lane) memcpy(to + lane, parts + lane * padded + word * kPerWord, 4);
        }
      }
    });
  }

  // Writes a * weights + bias to the aligned `result`. step(row) is the int8 step that row was converted with.
  template <class Step>
  void apply(const Rows& a, float* result, Step step) const {
    const auto* initial = reinterpret_cast<const Sums*>(kQuantized ? corrections() : bias());
    multiply(a, panels_, {initial, 0, reinterpret_cast<Sums*>(result), stride() / kLanes});
    if constexpr (kQuantized) {
      for (Index row = 0; row < a.count; ++row, result += stride()) {
        const float row_step = step(row);
        for (Index i = 0; i < stride(); i += kLanes) {
          const Floats sums = __builtin_convertvector(load<Ints>(result + i), Floats);
          store(result + i, sums * (load(steps() + i) * row_step) + load(bias() + i));
        }
      }
    }
  }

  void apply(const Rows& a, float* result) const {
    apply(a, result, [](Index) { return 1.0f; });
  }

 private:
  float* bias() const { return per_column_; }
  float* steps() const { return per_column_ + stride(); }
  // Integers that cancel what the inputs' offset, kZero, adds to each sum.
  float* corrections() const { return per_column_ + 2 * stride(); }

  template <class Row>
  void choose_steps(Row row, Index column, int count) {
    Floats largest = splat(1e-20f);
    for (Index segment = 0; segment < panels_.segments; ++segment) {
      for (Index k = 0; k < length_; ++k) {
        largest = larger_size(largest, load(row(segment, k) + column, count));
      }
    }
    store(steps() + column, largest / kWeightLevels);
  }

  // The weights as operands, in the low bits of each lane.
  HTR_INLINE Bits weight_bits(Floats weights, [[maybe_unused]] Index column) {
    if constexpr (kQuantized) {
      const Bits levels = Bits(weights / load(steps() + column) + kRoundingShift) - Bits(splat(kRoundingShift));
      store(corrections() + column, load<Bits>(corrections() + column) - levels * uint32_t(kZero));
      return levels & 0xFF;
    } else if constexpr (kPerWord == 2) {
      return __builtin_convertvector(to_operands(weights), Bits);
    } else {
      return Bits(weights);
    }
  }

  Index length_ = 0, columns_ = 0;
  Panels panels_{};
  Buffer<int32_t> words_;
  Buffer<float> per_column_;
};
