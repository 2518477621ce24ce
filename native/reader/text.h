// From what a network writes, left to right, to composed text in reading order. Python has core/text.py for this.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace htr {

struct LogicalWord {
  std::string text;
  size_t place;  // among the words from the left
};

// What Unicode says of the characters of one alphabet.
struct Writing {
  // `words` are from left to right.
  std::vector<LogicalWord> in_reading_order(const std::vector<std::string>& words) const;

  bool right_to_left;
  std::map<std::string, std::string> bidi_classes;
  std::map<std::string, std::string> mirrored;
  std::map<std::string, std::string> compositions;  // the one character for two
};

}  // namespace htr
