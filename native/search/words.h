// A reading's words, where they lie, and the chance that each is right: logistic regressions on what the search saw.
#pragma once

#include <array>

#include "alphabet.h"

namespace htr {

// Sets only their `first` and `count`.
std::vector<htr_span> split_words(const std::vector<htr_row>& rows, int32_t separator);

// From left to right. A reading with no word has no spans but its own.
struct Wording {
  Wording(const Alphabet& alphabet, const Line& line, const std::vector<htr_row>& rows, const htr_settings& settings,
          int32_t held);

  htr_span whole;
  std::vector<htr_span> words, labels;
  std::vector<std::array<double, HTR_WORD_FEATURES>> word_features;
  std::vector<std::array<double, HTR_CHARACTER_FEATURES>> label_features;
};

// How much of its confidence an empty reading keeps, given the prepared image, from 0 black to 1 white.
double trust_in_emptiness(Span<float> pixels);

}  // namespace htr
