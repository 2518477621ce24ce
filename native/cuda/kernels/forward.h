// The forward pass: a launch for each diagonal, and one that merges the directions.
#pragma once

#include "scan.h"

// The product of [x, h_side, h_vert] with the weights, and the gates, for one diagonal of all images and directions.
// The cell states of the diagonal before are in `c_before`, by line; this one's go to `c_after`.
HTR_KERNEL forward_diagonal(const Scan scan, const Diagonal diagonal, const Vectors c_before, const Vectors c_after) {
  BlockCells& block = block_shared<BlockCells>();
  if (!block.locate(scan, diagonal)) return;
  const int direction = blockIdx.z, first_unit = blockIdx.y * kBlockUnits, hidden = scan.hidden;

  // The tile's columns are the five gates of the block's units.
  const Product<WideTile, Adjacent::kDepth, Adjacent::kWidth> product(
      kPieces, [&](int piece) { return scan.length(piece); },
      [&](int piece, int row) { return scan.operand(block.cells[row], direction, piece); },
      [&](int piece, int place) {
        const float* weights = scan.weights(direction, piece, place);
        return [=](unsigned column) {
          const int gate = column / kBlockUnits, unit = first_unit + column % kBlockUnits;
          return unit < hidden ? weights[gate * hidden + unit] : 0.0f;
        };
      });

  product.for_each<kBlockUnits>([&](int row, int column) {
    const Cell cell = block.cells[row];
    const int unit = first_unit + column;
    if (cell.here == kNone || unit >= hidden) return;
    const auto sum = [&](int gate) {
      return product.at(row, gate * kBlockUnits + column) + scan.bias[(direction * kGates + gate) * hidden + unit];
    };
    const float c_side = cell.side == kNone ? 0.0f : c_before.at(cell.line, direction)[unit];
    const float c_vert = cell.vert == kNone ? 0.0f : c_before.at(cell.line - 1, direction)[unit];
    const Gates<float> gates = activate<float>({sum(0), sum(1), sum(2), sum(3), sum(4)});
    const float c = cell_state(gates, c_side, c_vert);
    c_after.at(cell.line, direction)[unit] = c;
    scan.h.at(cell.here, direction)[unit] = cell_output(gates, c);
    if (!scan.gates.data) return;
    scan.c.at(cell.here, direction)[unit] = c;
    store_gates(gates, scan.gates.at(cell.here, direction) + unit, hidden);
  });
}

// A thread for each unit of each pixel. It also zeroes the padding of the saved state, which no scan has written.
HTR_KERNEL merge_directions(const Scan scan, float* y) {
  const int64_t index = int64_t{blockIdx.x} * kThreads + threadIdx.x;
  if (index >= int64_t{scan.pixels()} * scan.hidden) return;
  const int pixel = index / scan.hidden, unit = index % scan.hidden;
  const bool inside = scan.is_inside(pixel);
  float sum = 0;
  HTR_UNROLL
  for (int direction = 0; direction < kDirections; ++direction) {
    const float h = inside ? scan.h.at(pixel, direction)[unit] : 0.0f;
    sum += h;
    if (scan.concat) y[index * kDirections + direction] = h;
    if (inside || !scan.gates.data) continue;
    scan.h.at(pixel, direction)[unit] = scan.c.at(pixel, direction)[unit] = 0;
    store_gates({}, scan.gates.at(pixel, direction) + unit, scan.hidden);
  }
  if (!scan.concat) y[index] = sum / kDirections;
}
