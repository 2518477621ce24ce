// Everything about a text's score that is not in the posteriors, computed one label at a time.
//
// The character model scores every label. The word model scores tokens: a lexicon entry, a run of letters that the
// lexicon lacks, or a single mark. A token ends at a separator and may end on either side of a mark, so "l'eau" can be
// one token, two or three. Each way is a hypothesis of its own, and the best one counts.
#pragma once

#include "mixture.h"

namespace htr {

// What the score of any continuation depends on, and the score so far. Logs are natural.
struct Context {
  enum Token : uint8_t { kEmpty, kLetters, kMark, kMixed };

  double settled = 0;  // weighted
  float promised = 0;  // weighted: the look-ahead of the open token, and the credit of an unfinished hot word
  float spelled = 0;   // unweighted: the open token as an unknown word
  float hot_credit = 0;
  uint32_t chars = 0, words = 0;  // the two mixtures' states
  uint32_t node = Tree::kRoot, hot_node = Tree::kRoot;
  uint32_t place = 0;  // in the pattern; kNone after a separator that can only be the last
  int32_t label = -1;  // the last one; at the start of a line, the separator
  Token token = kEmpty;
  bool matches = true;   // the pattern, but for a final separator
  bool resumes = false;  // the line is about to go on with a broken word

  double score() const { return settled + promised; }
  uint64_t future() const {
    const uint64_t rest = uint64_t{place} << 16 | resumes << 9 | matches << 8 | token;
    return mix(mix(mix(mix(mix(1, chars), words), node), hot_node), rest);
  }
};

class Scorer {
 public:
  Scorer(const Options& options, int32_t separator);

  // A line continues the line before, starts a sentence, or continues any. Returns those that differ, best first.
  std::vector<Context> starts(htr_bytes before) const;
  // Writes the ways in which `label` can follow `from`, and counts them. It may leave out those that score below
  // `floor`.
  int extend(const Context& from, int32_t label, double floor, Context (&contexts)[2]) const;
  bool can_finish(const Context& context) const;
  // The score of a line that ends here. It must be able to, and its last label must not be a separator.
  double finish(Context context) const;
  // The score of a line that ends in `last`, if that may be a hyphen which breaks the word of `word`.
  double finish_broken(const Context& word, int32_t last) const;
  // About the most that a label can add to a score.
  float largest_gain(int32_t label) const;

 private:
  bool breaks_word(int32_t label, int32_t next) const;
  double weighted(double log_probability) const;
  double ends_sentence(uint32_t state, Span<int32_t> text) const;
  bool follow_text(Context& context, Span<int32_t> before) const;
  float spell(uint32_t& state, int32_t label) const;
  bool continue_token(Context& context, int32_t label, float spelled) const;
  bool open_token(Context& context, int32_t label, float spelled) const;
  void close_token(Context& context) const;
  void follow_hot_words(Context& context, int32_t label) const;
  bool may_be_unknown(const Context& context) const;

  Span<SearchLabel> labels_;
  int32_t separator_;
  mutable Characters chars_;  // both remember what they are asked
  mutable Words words_;
  Tree hot_words_;
  Scales weights_;
  bool closed_;
};

}  // namespace htr
