// What the beam search itself takes: every label as each model spells it. spellings.h makes that from a mixture.
#pragma once

#include "span.h"

namespace htr {

struct SearchLabel {
  htr_bytes text;
  bool is_mark;    // punctuation or a symbol: a word may end before it and start after it
  bool is_hyphen;  // it may break a word at the end of a line
};

// How one model writes a label.
struct LabelSpelling {
  htr_bytes text, stand_in;  // what it matches in the tree; and what it may match instead, or empty
  htr_bytes tokens;          // uint32: a character model's spelling, or a word model's token for a mark
  float unseen;              // natural log probability of each of a character model's `tokens` that is HTR_UNKNOWN
};

// As htr_part.
struct SourceOptions {
  htr_model model;
  htr_bytes tree;
  htr_bytes spellings;  // LabelSpelling, one for each label
  float share, listed_word;
};

// The weights, as the search computes with them.
struct Scales {
  explicit Scales(const htr_weights& own)
      : word_lm(own.word_lm),
        char_lm(own.char_lm),
        word_bonus(own.word_bonus),
        char_bonus(own.char_bonus),
        unknown_word(own.unknown_word),
        unknown_char(own.unknown_char),
        hot_word(own.hot_word) {}

  float word_lm, char_lm, word_bonus, char_bonus, unknown_word, unknown_char, hot_word;
};

struct Options {
  htr_bytes labels;                      // SearchLabel, one for each class but the blank
  htr_bytes chars, words;                // SourceOptions
  htr_bytes hot_words, before, pattern;  // as in htr_query
  int32_t closed_vocabulary;
  int32_t beam, count;
  Scales weights;
};

}  // namespace htr
