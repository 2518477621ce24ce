// What a model writes: its labels, how often each occurs, and in which direction.
#pragma once

#include <string>
#include <vector>

#include "line.h"

namespace htr {

// What Unicode says of a label comes from core/labels.py.
struct Label {
  std::string text;
  std::string plain;  // what ordinary text has in its place, such as s for long s
  bool is_letter, is_digit, is_decimal, is_alphanumeric, is_upper, is_mark, is_right_to_left;
};

struct Alphabet {
  // From a JSON object with `labels`, `priors` (each class's share of the frames, or null) and `direction`.
  explicit Alphabet(std::string_view description);

  Line line(htr_bytes log_probs) const { return Line({log_probs, static_cast<int32_t>(labels.size() + 1), separator}); }

  std::vector<Label> labels;
  std::vector<float> log_priors;  // relative to the blank's; empty if they are not known
  int32_t separator = -1;
  bool right_to_left = false;
};

// The bundled models see every digit as 0, so that they know where numbers go, but not which.
inline std::string fold_figures(std::string text) {
  std::replace_if(text.begin(), text.end(), [](char byte) { return byte >= '0' && byte <= '9'; }, '0');
  return text;
}

// The UTF-8 of each code point.
inline std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  for (size_t start = 0, end = 0; start < text.size(); start = end) {
    for (++end; end < text.size() && (text[end] & 0xC0) == 0x80;) ++end;
    characters.push_back(text.substr(start, end - start));
  }
  return characters;
}

}  // namespace htr
