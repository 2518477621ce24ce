// One block's tile of a matrix product whose operands are gathered from wherever they lie.
//
// The depth is a sequence of pieces, such as a cell's input and its two neighbours. It passes through shared memory a
// step at a time, while the next step is on its way into registers. A diagonal has too few cells to fill a GPU with
// tiles alone, so a block's threads also divide each step into slices, which are added up at the end.
#pragma once

#include "platform.h"

// The axis along which an operand's values are adjacent in memory, and so are read by adjacent threads.
//   kDepth: source(piece, row or column of the tile) returns a pointer to the piece's values, or null for zeros.
//   kWidth: source(piece, place in the piece) returns a function from a row or column of the tile to its value.
enum class Adjacent { kDepth, kWidth };

struct Step {
  int piece, start, length;
};

// One step of one operand. Each thread carries a few values of one line of it.
template <int kWidth, int kDepth, Adjacent kAdjacent>
class Panel {
  static constexpr bool kAlongDepth = kAdjacent == Adjacent::kDepth;
  static constexpr int kLines = kAlongDepth ? kWidth : kDepth;
  static constexpr int kLanes = kThreads / kLines, kValues = kWidth * kDepth / kThreads;
  static_assert(kLanes * kLines == kThreads && kValues * kThreads == kWidth * kDepth);

 public:
  // The padding spreads a warp's stores over the banks, and keeps rows aligned for 16-byte loads.
  using Staged = float[kDepth][kWidth + (kAlongDepth ? 4 : 8)];

  template <class Source>
  HTR_DEVICE void fetch(const Source& source, const Step& step) {
    if constexpr (kAlongDepth) {
      const float* values = source(step.piece, line());
      const int left = values ? step.length - step.start : 0;
      HTR_UNROLL
      for (int i = 0; i < kValues; ++i) values_[i] = place(i) < left ? values[step.start + place(i)] : 0.0f;
    } else if (step.start + line() < step.length) {
      const auto value = source(step.piece, step.start + line());
      HTR_UNROLL
      for (int i = 0; i < kValues; ++i) values_[i] = value(place(i));
    } else {
      HTR_UNROLL
      for (int i = 0; i < kValues; ++i) values_[i] = 0.0f;
    }
  }

  HTR_DEVICE void stage(Staged& staged) const {
    HTR_UNROLL
    for (int i = 0; i < kValues; ++i) (kAlongDepth ? staged[place(i)][line()] : staged[line()][place(i)]) = values_[i];
  }

 private:
  static HTR_DEVICE int line() { return threadIdx.x / kLanes; }
  static HTR_DEVICE int place(int i) { return threadIdx.x % kLanes + i * kLanes; }

  float values_[kValues];
};

// A tile's size, the depth of a step, and the part of the tile that one thread sums in registers.
struct WideTile {
  static constexpr int kRows = 32, kColumns = 80, kDepth = 32, kOwnRows = 8, kOwnColumns = 5;
};

struct NarrowTile {
  static constexpr int kRows = 32, kColumns = 16, kDepth = 64, kOwnRows = 4, kOwnColumns = 4;
};

template <class Tile, Adjacent kLeft, Adjacent kRight>
class Product {
  using Left = Panel<Tile::kRows, Tile::kDepth, kLeft>;
  using Right = Panel<Tile::kColumns, Tile::kDepth, kRight>;
  using Sums = float[Tile::kOwnRows][Tile::kOwnColumns];
  static constexpr int kThreadsAcross = Tile::kColumns / Tile::kOwnColumns;
  static constexpr int kSliceThreads = Tile::kRows / Tile::kOwnRows * kThreadsAcross;
  static constexpr int kSlices = kThreads / kSliceThreads, kSliceDepth = Tile::kDepth / kSlices;
  static_assert(kSlices * kSliceThreads == kThreads && kSliceDepth * kSlices == Tile::kDepth);

  union alignas(16) Memory {
    struct {
      typename Left::Staged left;
      typename Right::Staged right;
    } staged;
    float slices[kSlices][Tile::kRows][Tile::kColumns];
  };

 public:
  // Multiplies. Every thread of the block must come here, once. `length(piece)` may be zero or less.
  template <class Length, class LeftSource, class RightSource>
  HTR_DEVICE Product(int pieces, Length length, LeftSource left_source, RightSource right_source)
      : memory_(block_shared<Memory>()) {
    Left left;
    Right right;
    Step step{-1, 0, 0};
    const auto fetch_next = [&] {
      step.start += Tile::kDepth;
      while (step.start >= step.length) {
        if (step.piece + 1 == pieces) return false;
        step = {step.piece + 1, 0, length(step.piece + 1)};
      }
      left.fetch(left_source, step);
      right.fetch(right_source, step);
      return true;
    };
    Sums sums = {};
    for (bool more = fetch_next(); more;) {
      left.stage(memory_.staged.left);
      right.stage(memory_.staged.right);
      __syncthreads();
      more = fetch_next();
      add_step(sums);
      __syncthreads();
    }
    publish(sums);
    __syncthreads();
  }

  // Calls visit(row, column) once for each place in the tile's first `kColumns` columns, on some thread of the block.
  template <int kColumns = Tile::kColumns, class Visit>
  HTR_DEVICE void for_each(Visit visit) const {
    static_assert(Tile::kRows * kColumns % kThreads == 0);
    HTR_UNROLL
    for (int first = 0; first < Tile::kRows * kColumns; first += kThreads) {
      visit((first + threadIdx.x) / kColumns, (first + threadIdx.x) % kColumns);
    }
  }

  HTR_DEVICE float at(int row, int column) const {
    float sum = 0;
    HTR_UNROLL
    for (int slice = 0; slice < kSlices; ++slice) sum += memory_.slices[slice][row][column];
    return sum;
  }

 private:
  static HTR_DEVICE int own_slice() { return threadIdx.x / kSliceThreads; }
  static HTR_DEVICE int own_row() { return threadIdx.x % kSliceThreads / kThreadsAcross * Tile::kOwnRows; }
  static HTR_DEVICE int own_column() { return threadIdx.x % kThreadsAcross * Tile::kOwnColumns; }

  HTR_DEVICE void add_step(Sums& sums) const {
    HTR_UNROLL
    for (int k = 0; k < kSliceDepth; ++k) {
      const int depth = own_slice() * kSliceDepth + k;
      float left[Tile::kOwnRows], right[Tile::kOwnColumns];
      HTR_UNROLL
      for (int i = 0; i < Tile::kOwnRows; ++i) left[i] = memory_.staged.left[depth][own_row() + i];
      HTR_UNROLL
      for (int j = 0; j < Tile::kOwnColumns; ++j) right[j] = memory_.staged.right[depth][own_column() + j];
      HTR_UNROLL
      for (int i = 0; i < Tile::kOwnRows; ++i) {
        HTR_UNROLL
        for (int j = 0; j < Tile::kOwnColumns; ++j) sums[i][j] += left[i] * right[j];
      }
    }
  }

  HTR_DEVICE void publish(const Sums& sums) const {
    HTR_UNROLL
    for (int i = 0; i < Tile::kOwnRows; ++i) {
      HTR_UNROLL
      for (int j = 0; j < Tile::kOwnColumns; ++j) {
        memory_.slices[own_slice()][own_row() + i][own_column() + j] = sums[i][j];
      }
    }
  }

  Memory& memory_;
};
