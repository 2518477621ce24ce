// The order of an MDLSTM scan. Cells on one anti-diagonal do not depend on each other, so they form one matrix product.
// Per-cell arrays are stored in that order, image after image, which makes every access to them sequential.
#pragma once

constexpr Index kDirections = 4, kGates = 5;
// Cells per product: enough to reuse the weights, few enough for their sums to stay in cache.
constexpr Index kBlockCells = 48;
constexpr Index kOutside = -1;

struct Cell {
  Index index, side, vert;  // places in scan order; the neighbours that come before it may be kOutside
  Index pixel;              // place in the padded batch
  Index row;                // below Wavefront::rows(); the same for the side neighbour, one less for the vertical one
  bool feeds_side, feeds_vert;
};

class Wavefront {
 public:
  Wavefront(const htr_images& images, Index threads)
      : images_(images), origins_(images.batch * (images.height + images.width)) {
    for (Index image = 0; image < images.batch; ++image) {
      const auto [height, width] = size_of(images, image);
      for (Index diagonal = 0; diagonal < height + width - 1; ++diagonal) {
        const Index top = max(0, diagonal - width + 1);
        origin(image, diagonal) = cells_ - top;
        cells_ += min(diagonal + 1, height) - top;
      }
    }
    // The fewest groups that give every thread equally many (direction, group) tasks.
    groups_ = min(images.batch, threads / (threads % 4 == 0 ? 4 : threads % 2 == 0 ? 2 : 1));
  }

  Index cells() const { return cells_; }
  Index groups() const { return groups_; }
  Index rows() const { return kBlockCells + images_.height; }

  static bool scans_up(Index direction) { return direction & 1; }
  static bool scans_left(Index direction) { return direction & 2; }

  Index index_of(Index image, Index direction, Index row, Index column) const {
    const Size size = size_of(images_, image);
    if (scans_up(direction)) row = size.height - 1 - row;
    if (scans_left(direction)) column = size.width - 1 - column;
    return origin(image, row + column) + row;
  }

  // Calls visit(cells, count, diagonal) on blocks of one group's cells, diagonal by diagonal.
  template <class Visit>
  void walk(Index direction, Index group, bool backwards, Visit visit) const {
    // Low images advance together, to fill the blocks.
    for (Index first = group, end = group; first < images_.batch; first = end) {
      Index diagonals = 0;
      for (Index rows = 0; end < images_.batch && rows < kBlockCells; end += groups_) {
        const Size size = size_of(images_, end);
        rows += size.height;
        diagonals = max(diagonals, size.height + size.width - 1);
      }
      for (Index step = 0; step < diagonals; ++step) {
        walk_diagonal(direction, first, end, backwards ? diagonals - 1 - step : step, visit);
      }
    }
  }

 private:
  // The index of the cell in row r of `diagonal` is this plus r.
  Index& origin(Index image, Index diagonal) const {
    return origins_[image * (images_.height + images_.width) + diagonal];
  }

  template <class Visit>
  void walk_diagonal(Index direction, Index first, Index end, Index diagonal, Visit& visit) const {
    Cell block[2 * kBlockCells];
    Index count = 0;
    for (Index image = first, first_row = 0; image < end; image += groups_) {
      const auto [height, width] = size_of(images_, image);
      for (Index row = max(0, diagonal - width + 1); row <= min(diagonal, height - 1); ++row) {
        const Index column = diagonal - row;
        const Index y = scans_up(direction) ? height - 1 - row : row;
        const Index x = scans_left(direction) ? width - 1 - column : column;
        block[count++] = {origin(image, diagonal) + row,
                          column > 0 ? origin(image, diagonal - 1) + row : kOutside,
                          row > 0 ? origin(image, diagonal - 1) + row - 1 : kOutside,
                          (image * images_.height + y) * images_.width + x,
                          first_row + row,
                          column + 1 < width,
                          row + 1 < height};
        if (count == 2 * kBlockCells) {
          visit(block, kBlockCells, diagonal);
          memcpy(block, block + kBlockCells, kBlockCells * sizeof(Cell));
          count = kBlockCells;
        }
      }
      first_row += height;
    }
    // Halving what is left avoids a last block of just a few cells.
    const Index half = count > kBlockCells ? count / 2 : 0;
    if (half) visit(block, half, diagonal);
    if (count) visit(block + half, count - half, diagonal);
  }

  const htr_images& images_;
  Buffer<Index> origins_;
  Index cells_ = 0, groups_;
};

// Fills each pixel of `out`, which has `out_channels`, by combine(pixel, its four directions' `channels` values).
template <class Combine>
void merge_directions(const Wavefront& wavefront, const htr_images& images, const float* values, Index channels,
                      float* out, Index out_channels, const htr_threads& threads, Combine combine) {
  // A task takes a strip of whole columns, whose cells lie close together in scan order. Those of a row lie far apart.
  const Index columns = max(16, 1024 / images.height), strips = divide_up(images.width, columns);
  parallel_for(threads, images.batch * strips, [&](Index task) {
    const Index image = task / strips, first = task % strips * columns, end = min(first + columns, images.width);
    const Size size = size_of(images, image);
    for (Index row = 0; row < images.height; ++row) {
      float* pixel = out + ((image * images.height + row) * images.width + first) * out_channels;
      Index column = first;
      const auto at = [&](Index direction) {
        return values + (direction * wavefront.cells() + wavefront.index_of(image, direction, row, column)) * channels;
      };
      for (; row < size.height && column < min(end, size.width); ++column, pixel += out_channels) {
        combine(pixel, at(0), at(1), at(2), at(3));
      }
      clear(pixel, (end - column) * out_channels);
    }
  });
}

inline void sum_directions(const Wavefront& wavefront, const htr_images& images, const float* values, Index channels,
                           float factor, float* out, const htr_threads& threads) {
  merge_directions(wavefront, images, values, channels, out, channels, threads,
                   [=](float* pixel, const float* a, const float* b, const float* c, const float* d) {
                     for_overlapping_vectors(channels, [&](Index i, int n) {
                       store(pixel + i, (load(a + i, n) + load(b + i, n) + load(c + i, n) + load(d + i, n)) * factor,
                             n);
                     });
                   });
}
