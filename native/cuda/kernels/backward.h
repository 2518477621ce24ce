// The backward pass: a launch for each diagonal, last first, leaves the gradient of every gate's sum in `grad_sums`.
// The gradients of the input and the weights are then products with that, outside the chain of diagonals.
#pragma once

#include "scan.h"

// `c_after` holds, by line, what the cells of the next diagonal pass back to their side and then their vertical
// neighbour's state. This diagonal's goes to `c_before`.
HTR_KERNEL backward_diagonal(const Scan scan, const Diagonal diagonal, const float* grad_y, const Vectors grad_sums,
                             const Vectors c_after, const Vectors c_before) {
  BlockCells& block = block_shared<BlockCells>();
  if (!block.locate(scan, diagonal)) return;
  const int direction = blockIdx.z, first_unit = blockIdx.y * kBlockUnits, hidden = scan.hidden;

  // What the two following cells pass back to h.
  const Product<NarrowTile, Adjacent::kDepth, Adjacent::kDepth> product(
      2, [&](int) { return scan.weight_columns(); },
      [&](int vertical, int row) {
        return grad_sums.or_null(vertical ? block.cells[row].next_vert : block.cells[row].next_side, direction);
      },
      [&](int vertical, int column) {
        return first_unit + column < hidden ? scan.weights(direction, kSide + vertical, first_unit + column) : nullptr;
      });

  product.for_each([&](int row, int column) {
    const Cell cell = block.cells[row];
    const int unit = first_unit + column;
    if (cell.here == kNone || unit >= hidden) return;
    const auto c = [&](int pixel) { return pixel == kNone ? 0.0f : scan.c.at(pixel, direction)[unit]; };
    const int64_t output = int64_t{cell.here} * hidden + unit;
    const float from_y = scan.concat ? grad_y[output * kDirections + direction] : grad_y[output] / kDirections;
    const float grad_c = (cell.next_side == kNone ? 0.0f : c_after.at(cell.line, direction)[unit]) +
                         (cell.next_vert == kNone ? 0.0f : c_after.at(cell.line + 1, direction)[hidden + unit]);
    const CellGradient<float> gradient =
        cell_gradient(load_gates(scan.gates.at(cell.here, direction) + unit, hidden), c(cell.here), c(cell.side),
                      c(cell.vert), from_y + product.at(row, column), grad_c);
    store_gates(gradient.sums, grad_sums.at(cell.here, direction) + unit, hidden);
    c_before.at(cell.line, direction)[unit] = gradient.c_side;
    c_before.at(cell.line, direction)[hidden + unit] = gradient.c_vert;
  });
}

// The grid is (pixels, channels).
HTR_KERNEL input_gradient(const Scan scan, const Vectors grad_sums, float* grad_x) {
  const int first_pixel = blockIdx.x * NarrowTile::kRows, first_channel = blockIdx.y * NarrowTile::kColumns;
  int (&pixels)[NarrowTile::kRows] = block_shared<int[NarrowTile::kRows]>();
  const int pixel = first_pixel + threadIdx.x % NarrowTile::kRows;
  const bool inside = pixel < scan.pixels() && scan.is_inside(pixel);
  if (threadIdx.x < NarrowTile::kRows) pixels[threadIdx.x] = inside ? pixel : kNone;
  const int directions = __syncthreads_or(inside) ? kDirections : 0;

  const Product<NarrowTile, Adjacent::kDepth, Adjacent::kDepth> product(
      directions, [&](int) { return scan.weight_columns(); },
      [&](int direction, int row) { return grad_sums.or_null(pixels[row], direction); },
      [&](int direction, int column) {
        const int channel = first_channel + column;
        return channel < scan.channels ? scan.weights(direction, kInput, channel) : nullptr;
      });

  product.for_each([&](int row, int column) {
    if (first_pixel + row >= scan.pixels() || first_channel + column >= scan.channels) return;
    grad_x[int64_t{first_pixel + row} * scan.channels + first_channel + column] = product.at(row, column);
  });
}

// The weights' gradient is a sum over all pixels. Blocks sum parts of it and a second launch adds those in a fixed
// order, which atomic additions would not. The bias counts as the weight of one more input channel that is always 1.
struct WeightParts {
  float* data;  // (parts, directions, weight rows + 1, weight columns), the bias last
  int count;
  int input_tiles, hidden_tiles;  // a tile's rows all belong to one piece

  __host__ HTR_DEVICE static int64_t part_size(const Scan& scan) {
    return int64_t{kDirections} * (scan.weight_rows() + 1) * scan.weight_columns();
  }
};

// The grid is (rows, columns, parts * directions).
HTR_KERNEL weight_gradient(const Scan scan, const Vectors grad_sums, const WeightParts parts) {
  const int direction = blockIdx.z % kDirections, part = blockIdx.z / kDirections;
  const int hidden_tile = int(blockIdx.x) - parts.input_tiles;
  const int piece = hidden_tile < 0 ? kInput : kSide + hidden_tile / parts.hidden_tiles;
  const int first_row = (hidden_tile < 0 ? blockIdx.x : hidden_tile % parts.hidden_tiles) * WideTile::kRows;
  const int first_column = blockIdx.y * WideTile::kColumns;
  const int rows = scan.length(piece) - first_row, columns = scan.weight_columns() - first_column;
  const int bias_row = piece == kInput ? rows : kNone;

  // Each part takes a share of each image, in whole steps. They take turns at the first, which small images only have.
  const auto pixels = [&](int image) { return scan.sizes[image].height * scan.sizes[image].width; };
  const auto share = [&](int image) {
    return divide_up(pixels(image), parts.count * WideTile::kDepth) * WideTile::kDepth;
  };
  const auto start = [&](int image) { return (part + image) % parts.count * share(image); };
  const auto cell = [&](int image, int place) {
    const int index = start(image) + place, width = scan.sizes[image].width;
    return scan.locate(direction, image, index / width, index % width);
  };

  const Product<WideTile, Adjacent::kWidth, Adjacent::kWidth> product(
      scan.batch, [&](int image) { return min(share(image), pixels(image) - start(image)); },
      [&](int image, int place) {
        const float* operand = scan.operand(cell(image, place), direction, piece);
        return [=](int row) { return operand && row < rows ? operand[first_row + row] : float(row == bias_row); };
      },
      [&](int image, int place) {
        const float* sums = grad_sums.at(cell(image, place).here, direction) + first_column;
        return [=](int column) { return column < columns ? sums[column] : 0.0f; };
      });

  float* sums = parts.data + int64_t{blockIdx.z} * (scan.weight_rows() + 1) * scan.weight_columns() + first_column;
  product.for_each([&](int row, int column) {
    if ((row >= rows && row != bias_row) || column >= columns) return;
    const int weight_row = row == bias_row ? scan.weight_rows() : scan.first_row(piece) + first_row + row;
    sums[int64_t{weight_row} * scan.weight_columns() + column] = product.at(row, column);
  });
}

// A thread for each weight and bias.
HTR_KERNEL add_weight_parts(const Scan scan, const WeightParts parts, float* grad_weight, float* grad_bias) {
  const int64_t index = int64_t{blockIdx.x} * kThreads + threadIdx.x, size = WeightParts::part_size(scan);
  if (index >= size) return;
  float sum = 0;
  for (int part = 0; part < parts.count; ++part) sum += parts.data[part * size + index];
  const int64_t direction = index / (size / kDirections), place = index % (size / kDirections);
  const int64_t weights = int64_t{scan.weight_rows()} * scan.weight_columns();
  if (place < weights) {
    grad_weight[direction * weights + place] = sum;
  } else {
    grad_bias[direction * scan.weight_columns() + place - weights] = sum;
  }
}
