// Where a scan's cells and values lie. Each image is scanned from its own corners, so padding is never visited.
#pragma once

#include "product.h"

#define HTR_CELL_FUNCTION HTR_DEVICE
HTR_DEVICE float sigmoid(float x) { return 1.0f / (1.0f + expf(-x)); }
HTR_DEVICE float hyperbolic_tangent(float x) { return tanhf(x); }
#include "cell.h"

constexpr int kDirections = 4, kGates = 5;
constexpr int kNone = -1;  // a pixel outside its image

// A block advances this many cells of one direction, and this many of their hidden units.
constexpr int kBlockCells = WideTile::kRows, kBlockUnits = NarrowTile::kColumns;
static_assert(NarrowTile::kRows == kBlockCells && WideTile::kColumns == kGates * kBlockUnits);

// The pieces of a cell's operand, in the order of the weight's rows.
enum Piece { kInput, kSide, kVert, kPieces };

HTR_DEVICE Gates<float> load_gates(const float* first, int hidden) {
  return {first[0], first[hidden], first[2 * hidden], first[3 * hidden], first[4 * hidden]};
}

HTR_DEVICE void store_gates(const Gates<float>& gates, float* first, int hidden) {
  first[0] = gates.input;
  first[hidden] = gates.forget;
  first[2 * hidden] = gates.lambda;
  first[3 * hidden] = gates.output;
  first[4 * hidden] = gates.candidate;
}

struct Size {
  int height, width;
};

// Pixels are numbered through the padded batch.
struct Cell {
  int here, side, vert, next_side, next_vert;
  int line;  // image * the batch's height + row, counted from the direction's corner
};

// A vector for each direction at each pixel, or at each line.
struct Vectors {
  float* data;
  int length;

  HTR_DEVICE float* at(int place, int direction) const {
    return data + (int64_t{place} * kDirections + direction) * length;
  }
  HTR_DEVICE const float* or_null(int pixel, int direction) const {
    return pixel == kNone ? nullptr : at(pixel, direction);
  }
};

struct Scan {
  int batch, height, width, channels, hidden;
  bool concat;
  const Size* sizes;
  const float *x, *weight, *bias;
  Vectors h, c, gates;  // the last two have no data during inference

  __host__ HTR_DEVICE int pixels() const { return batch * height * width; }
  __host__ HTR_DEVICE int weight_rows() const { return channels + 2 * hidden; }
  __host__ HTR_DEVICE int weight_columns() const { return kGates * hidden; }

  HTR_DEVICE int length(int piece) const { return piece == kInput ? channels : hidden; }
  HTR_DEVICE int first_row(int piece) const { return piece == kInput ? 0 : channels + (piece - kSide) * hidden; }

  HTR_DEVICE const float* weights(int direction, int piece, int row) const {
    return weight + int64_t{direction * weight_rows() + first_row(piece) + row} * weight_columns();
  }

  // Null stands for zeros.
  HTR_DEVICE const float* operand(const Cell& cell, int direction, int piece) const {
    if (piece != kInput) return h.or_null(piece == kSide ? cell.side : cell.vert, direction);
    return cell.here == kNone ? nullptr : x + int64_t{cell.here} * channels;
  }

  HTR_DEVICE bool is_inside(int pixel) const {
    const Size size = sizes[pixel / width / height];
    return pixel / width % height < size.height && pixel % width < size.width;
  }

  // `row` and `column` count from the direction's corner.
  HTR_DEVICE Cell locate(int direction, int image, int row, int column) const {
    if (image >= batch || row >= sizes[image].height || column >= sizes[image].width) {
      return {kNone, kNone, kNone, kNone, kNone, kNone};
    }
    const int rows_left = sizes[image].height - 1 - row, columns_left = sizes[image].width - 1 - column;
    const bool upwards = direction & 1, leftwards = direction & 2;
    const int here = (image * height + (upwards ? rows_left : row)) * width + (leftwards ? columns_left : column);
    const int down = upwards ? -width : width, along = leftwards ? -1 : 1;
    return {here,
            column ? here - along : kNone,
            row ? here - down : kNone,
            columns_left ? here + along : kNone,
            rows_left ? here + down : kNone,
            image * height + row};
  }
};

// The cells with row + column == number, which depend only on the diagonal before.
struct Diagonal {
  int number, first_row, rows;
};

// The cells of one block in a grid of (cells of the whole batch, units, directions).
struct BlockCells {
  Cell cells[kBlockCells];

  // Returns whether any is inside its image.
  HTR_DEVICE bool locate(const Scan& scan, const Diagonal& diagonal) {
    bool inside = false;
    if (threadIdx.x < kBlockCells) {
      const int index = blockIdx.x * kBlockCells + threadIdx.x, row = diagonal.first_row + index % diagonal.rows;
      cells[threadIdx.x] = scan.locate(blockIdx.z, index / diagonal.rows, row, diagonal.number - row);
      inside = cells[threadIdx.x].here != kNone;
    }
    return __syncthreads_or(inside);
  }
};

// Sizes travel as a kernel's argument: a copy from the host could wait for the stream, or outlive the caller's array.
struct SomeSizes {
  Size values[kThreads];
};

HTR_KERNEL store_sizes(const SomeSizes some, int count, Size* sizes) {
  if (int(threadIdx.x) < count) sizes[threadIdx.x] = some.values[threadIdx.x];
}
