// Rows of three integers and a score, each in as few bits as it needs, read where they lie. Little-endian.
#pragma once

#include <array>
#include <cstring>
#include <string>

#include "span.h"

namespace htr {

struct TableHeader {
  uint32_t rows;
  std::array<uint8_t, 4> bits;  // of each column; the score is last, and is a float if it has 32
  float lowest, step;           // a shorter score is lowest + step * its value
};

// The span of the scores that a table will hold.
struct ScoreRange {
  float lowest = 0, highest = 0;

  void include(float score) {
    if (score > -50) lowest = std::min(lowest, score);  // ARPA files write -99 for "never"
    highest = std::max(highest, score);
  }
};

class Table {
 public:
  Table() = default;

  // Views the table at the start of `bytes`, and moves `bytes` past it.
  explicit Table(std::string_view& bytes) {
    require(bytes.size() >= sizeof header_, kDamaged);
    std::memcpy(&header_, bytes.data(), sizeof header_);
    for (int column = 0; column < 4; ++column) require(header_.bits[column] <= 32, kDamaged);
    lay_out();
    require(header_.rows > 0 && row_bits_ > 0 && byte_size() <= bytes.size(), kDamaged);
    cells_ = bytes.data() + sizeof header_;
    bytes.remove_prefix(byte_size());
  }

  uint32_t rows() const { return header_.rows; }

  uint32_t get(uint32_t row, int column) const {
    const uint64_t bit = row * row_bits_ + offsets_[column];
    uint64_t window;
    std::memcpy(&window, cells_ + bit / 8, sizeof window);
    return (window >> bit % 8) & masks_[column];
  }

  float score(uint32_t row) const {
    const uint32_t value = get(row, kScore);
    if (header_.bits[kScore] < 32) return header_.lowest + header_.step * value;
    float score;
    std::memcpy(&score, &value, sizeof score);
    return score;
  }

  // The row in [first, end) whose first column is `key`, or kNone. Those rows must be sorted by it.
  uint32_t find(uint32_t first, uint32_t end, uint32_t key) const {
    end = std::min(end, rows());  // the range comes from a file
    if (first >= end) return kNone;
    for (uint32_t count = end - first; count > 1;) {
      const uint32_t half = count / 2;
      first += get(first + half, 0) <= key ? half : 0;
      count -= half;
    }
    return get(first, 0) == key ? first : kNone;
  }

 protected:
  static constexpr int kScore = 3;
  static constexpr const char* kDamaged = "a compiled language model is damaged";

  void lay_out() {
    for (int column = 0; column < 4; ++column) {
      offsets_[column] = static_cast<uint32_t>(row_bits_);
      masks_[column] = static_cast<uint32_t>((uint64_t{1} << header_.bits[column]) - 1);
      row_bits_ += header_.bits[column];
    }
  }

  // Eight spare bytes let the last cell be read like any other.
  uint64_t byte_size() const { return sizeof header_ + (header_.rows * row_bits_ + 7) / 8 + 8; }

  TableHeader header_{};
  const char* cells_ = nullptr;
  uint64_t row_bits_ = 0;
  std::array<uint32_t, 4> offsets_{}, masks_{};
};

// A table that owns its memory. Each cell starts at zero and is set at most once.
class TableWriter : public Table {
 public:
  TableWriter(size_t rows, std::array<size_t, 3> largest, int score_bits, ScoreRange range) {
    require(rows < kNone, "the model has over four billion entries. Prune it");
    require(score_bits == 32 || (score_bits >= 4 && score_bits <= 16), "scores take 4 to 16 bits, or 32");
    header_.rows = static_cast<uint32_t>(rows);
    for (int column = 0; column < 3; ++column)
      while (largest[column] >> header_.bits[column]) ++header_.bits[column];
    header_.bits[kScore] = static_cast<uint8_t>(score_bits);
    lay_out();
    header_.step = std::max(range.highest - range.lowest, 1.0f) / masks_[kScore];
    header_.lowest = std::round(range.lowest / header_.step) * header_.step;  // keeps zero exact
    bytes_.resize(byte_size());
    std::memcpy(bytes_.data(), &header_, sizeof header_);
    cells_ = bytes_.data() + sizeof header_;
  }
  TableWriter(const TableWriter&) = delete;

  void set(uint32_t row, int column, uint64_t value) {
    const uint64_t bit = row * row_bits_ + offsets_[column];
    char* place = bytes_.data() + sizeof header_ + bit / 8;
    uint64_t window;
    std::memcpy(&window, place, sizeof window);
    window |= value << bit % 8;
    std::memcpy(place, &window, sizeof window);
  }

  void set_score(uint32_t row, float score) {
    uint32_t value;
    if (header_.bits[kScore] == 32) {
      std::memcpy(&value, &score, sizeof value);
    } else {
      const float steps = std::round((score - header_.lowest) / header_.step);
      value = static_cast<uint32_t>(std::clamp<float>(steps, 0, masks_[kScore]));
    }
    set(row, kScore, value);
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

}  // namespace htr
