// Typed views of the caller's memory, and the little arithmetic that everything shares.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string_view>

#include "htr_search.h"

namespace htr {

constexpr uint32_t kNone = UINT32_MAX;
constexpr float kImpossible = -std::numeric_limits<float>::infinity();
constexpr float kLn10 = 2.302585093f;

inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

template <class T>
class Span {
 public:
  explicit Span(htr_bytes bytes) : data_(static_cast<const T*>(bytes.data)), size_(bytes.size / sizeof(T)) {
    require(bytes.size % sizeof(T) == 0 && (data_ || !size_) && reinterpret_cast<uintptr_t>(data_) % alignof(T) == 0,
            "an array has the wrong size or alignment");
  }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  size_t size() const { return size_; }
  const T& operator[](size_t index) const { return data_[index]; }

 private:
  const T* data_;
  size_t size_;
};

inline std::string_view as_text(htr_bytes bytes) { return {static_cast<const char*>(bytes.data), bytes.size}; }

// Removes the first line from `text` and returns it.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

inline double log_add(double a, double b) {
  if (a < b) std::swap(a, b);
  const float gap = static_cast<float>(b - a);
  return gap > -16 ? a + std::log(1 + std::exp(gap)) : a;  // two impossible scores give NaN, and so `a`
}

inline uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15;
  return hash ^ (hash >> 29);
}

}  // namespace htr
