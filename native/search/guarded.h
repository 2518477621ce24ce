// No exception crosses the C interface.
#pragma once

#include <vector>

#include "span.h"

namespace htr {

// Hands over the bytes that `work` returns, or why it failed.
template <class Work>
int guarded(htr_output* output, Work work) noexcept {
  const auto hand_over = [output](std::string bytes) {
    const auto owner = new std::string(std::move(bytes));
    *output = {{owner->data(), owner->size()}, owner};
  };
  try {
    try {
      hand_over(work());
      return 0;
    } catch (const std::invalid_argument& error) {
      hand_over(error.what());
    }
  } catch (const std::exception&) {
    static constexpr std::string_view kMessage = "there is not enough memory";
    *output = {{kMessage.data(), kMessage.size()}, nullptr};
  }
  return 1;
}

template <class T>
void append(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

inline void append_reading(std::string& bytes, double score, const std::vector<htr_row>& rows) {
  append(bytes, htr_row{score, -1, 0, 0, 0});
  bytes += as_text(as_bytes(rows));
}

}  // namespace htr
