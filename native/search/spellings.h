// How each model of a mixture writes the labels.
//
// A label that the main model never saw is scored as its plain form, so the network chooses between the two.
#pragma once

#include <deque>

#include "alphabet.h"
#include "options.h"

namespace htr {

class Spellings {
 public:
  Spellings(const Alphabet& alphabet, const htr_mixture& mixture);
  Spellings(const Spellings&) = delete;

  // These go in `Options`, and point into this object.
  htr_bytes labels() const { return as_bytes(labels_); }
  htr_bytes chars() const { return as_bytes(chars_); }
  htr_bytes words() const { return as_bytes(words_); }

 private:
  using Tokens = std::vector<uint32_t>;

  Tokens in_characters(const htr_part& part, size_t label) const;
  void add_characters(Span<htr_part> parts);
  void add_words(const htr_part& part);

  const Alphabet& alphabet_;
  std::vector<std::string> texts_, plain_;  // each label as the models see it, and what stands in for it
  std::vector<SearchLabel> labels_;
  std::vector<SourceOptions> chars_, words_;
  std::deque<std::vector<LabelSpelling>> spellings_;
  std::deque<Tokens> tokens_;
};

}  // namespace htr
