#include "text.h"

#include "../search/alphabet.h"
#include "bidi.h"

namespace htr {
namespace {

std::string_view looked_up(const std::map<std::string, std::string>& table, std::string_view key,
                           std::string_view otherwise) {
  const auto found = table.find(std::string(key));
  return found == table.end() ? otherwise : found->second;
}

std::string composed(std::string_view text, const std::map<std::string, std::string>& compositions) {
  std::string done, last;
  for (const std::string_view character : characters_of(text)) {
    const std::string_view both = looked_up(compositions, last + std::string(character), "");
    if (both.empty()) done += last;
    last = both.empty() ? character : both;
  }
  return done + last;
}

}  // namespace

std::vector<LogicalWord> Writing::in_reading_order(const std::vector<std::string>& words) const {
  std::vector<std::string_view> characters, classes;
  std::vector<size_t> places;
  for (size_t place = 0; place < words.size(); ++place) {
    if (place) characters.push_back(" ");
    for (const std::string_view character : characters_of(words[place])) characters.push_back(character);
    places.resize(characters.size(), place);
  }
  for (const std::string_view character : characters) classes.push_back(looked_up(bidi_classes, character, "ON"));
  const std::vector<int> levels = bidi_levels(classes, right_to_left);
  std::vector<LogicalWord> logical;
  bool starts = true, has_letter = false;
  for (const size_t index : reordered(levels)) {
    const std::string_view character = characters[index], kind = classes[index];
    const bool is_first = std::exchange(starts, character == " ");
    if (starts) continue;
    if (is_first) logical.push_back({"", places[index]}), has_letter = false;
    // Marks can move to a neighbour where the direction changes, so a word is where its letters or digits are.
    const bool is_letter = kind == "L" || kind == "R" || kind == "AL" || kind == "EN" || kind == "AN";
    if (is_letter && !std::exchange(has_letter, true)) logical.back().place = places[index];
    logical.back().text += levels[index] % 2 ? looked_up(mirrored, character, character) : character;
  }
  for (LogicalWord& word : logical) word.text = composed(word.text, compositions);
  return logical;
}

}  // namespace htr
