#include "spellings.h"

#include "tree.h"

namespace htr {
namespace {

// A character that no model saw costs as much as an ordinary unexpected one, so that it stays readable.
constexpr float kUnseen = -3;
constexpr float kLeftToOthers = -100;  // a model leaves what it never saw to those that did
// What character models call the space, in order of preference, as in decode/lm/tokens.py.
constexpr std::string_view kSpaceTokens[] = {"<space>", "<sp>", "<SPACE>", "<SP>", "[SPACE]", "▁", "|", "_", "#", "@"};

bool has_seen(const htr_mixture& mixture, const std::string& text) {
  if (const Span<htr_part> chars(mixture.chars); chars.size()) return Tree(chars[0].tokens).find(text) != HTR_UNKNOWN;
  for (const htr_part& part : Span<htr_part>(mixture.words))
    if (part.tokens.size) return characters_of(text).size() == 1 && as_text(part.characters).find(text) != text.npos;
  return true;
}

}  // namespace

Spellings::Spellings(const Alphabet& alphabet, const htr_mixture& mixture) : alphabet_(alphabet) {
  for (const Label& label : alphabet.labels) {
    const bool is_separator = static_cast<int32_t>(labels_.size()) == alphabet.separator;
    const std::string text = mixture.folds_figures ? fold_figures(label.text) : label.text;
    const std::string plain = text == label.text ? label.plain : fold_figures(label.plain);
    texts_.push_back(text);
    plain_.push_back(plain == text || is_separator || has_seen(mixture, text) ? text : plain);
    labels_.push_back({as_bytes(label.text), label.is_mark, label.plain == "-" || label.plain == "="});
  }
  add_characters(Span<htr_part>(mixture.chars));
  for (const htr_part& part : Span<htr_part>(mixture.words)) add_words(part);
}

Spellings::Tokens Spellings::in_characters(const htr_part& part, size_t label) const {
  const Tree tree(part.tokens);
  if (static_cast<int32_t>(label) == alphabet_.separator) {
    for (const std::string_view space : kSpaceTokens)
      if (const uint32_t token = tree.find(space); token != HTR_UNKNOWN) return {token};
    return {HTR_UNKNOWN};
  }
  if (const uint32_t whole = tree.find(texts_[label], plain_[label]); whole != HTR_UNKNOWN) return {whole};
  Tokens tokens;
  for (const std::string_view character : characters_of(plain_[label])) tokens.push_back(tree.find(character));
  return tokens;
}

void Spellings::add_characters(Span<htr_part> parts) {
  spellings_.resize(parts.size());
  for (size_t label = 0; label < texts_.size(); ++label) {
    bool is_known = false;
    for (size_t index = 0; index < parts.size(); ++index) {
      const Tokens& tokens = tokens_.emplace_back(in_characters(parts[index], label));
      is_known |= !std::count(tokens.begin(), tokens.end(), HTR_UNKNOWN);
      spellings_[index].push_back({{}, {}, as_bytes(tokens), 0});
    }
    for (std::vector<LabelSpelling>& own : spellings_) own.back().unseen = is_known ? kLeftToOthers : kUnseen;
  }
  for (size_t index = 0; index < parts.size(); ++index)
    chars_.push_back({parts[index].model, {}, as_bytes(spellings_[index]), parts[index].share, 0});
}

void Spellings::add_words(const htr_part& part) {
  const Tree tree(part.tokens);
  Tokens& tokens = tokens_.emplace_back(texts_.size());
  std::vector<LabelSpelling>& own = spellings_.emplace_back();
  for (size_t label = 0; label < texts_.size(); ++label) {
    tokens[label] = tree.find(texts_[label], plain_[label]);
    own.push_back({as_bytes(part.is_listed ? alphabet_.labels[label].text : texts_[label]),
                   plain_[label] == texts_[label] ? htr_bytes{} : as_bytes(plain_[label]),
                   {&tokens[label], sizeof tokens[label]},
                   0});
  }
  words_.push_back({part.model, part.lexicon, as_bytes(own), part.share, part.listed_word});
}

}  // namespace htr
