// Typed views of the caller's memory, and the little arithmetic that everything shares.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "htr_search.h"

namespace htr {

constexpr uint32_t kNone = UINT32_MAX;
constexpr float kImpossible = -std::numeric_limits<float>::infinity();
constexpr float kLn10 = 2.302585093f;

inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

struct FileError : std::invalid_argument {
  FileError(const std::string& name, const std::string& cause) : std::invalid_argument(name + ": " + cause) {}
};

// Returns the file's `format_version`, if this release can read it.
inline int64_t checked_version(const std::string& name, int64_t version, int64_t newest) {
  if (version > newest)
    throw FileError(name,
                    "it was written by a newer release (format " + std::to_string(version) + "). Upgrade mdlstm-htr");
  return version;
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

template <class Items>
htr_bytes as_bytes(const Items& items) {
  return {items.data(), items.size() * sizeof *items.data()};
}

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
