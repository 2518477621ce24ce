// Several language models of one unit, as one. Logs are natural.
#pragma once

#include <vector>

#include "ngrams.h"
#include "options.h"
#include "tree.h"

namespace htr {

constexpr size_t kMostSources = 16;

// Numbers rows of integers, so that a hypothesis holds one number however many models there are.
// Equal rows get the same number unless many others came between them. A row of one is its own number.
class Rows {
 public:
  using Row = std::array<uint32_t, 2 * kMostSources>;

  explicit Rows(size_t width) : width_(width), recent_(width > 1 ? kRecent : 0, kNone) {}

  uint32_t number(const Row& row) {
    if (width_ <= 1) return width_ ? row[0] : 0;
    uint64_t hash = 1;
    for (size_t index = 0; index < width_; ++index) hash = mix(hash, row[index]);
    uint32_t& known = recent_[hash % kRecent];
    if (known == kNone || !std::equal(row.begin(), row.begin() + width_, cells_.begin() + known)) {
      require(cells_.size() < kMostCells, "the line is too long for so wide a beam. Lower the beam");
      known = static_cast<uint32_t>(cells_.size());
      cells_.insert(cells_.end(), row.begin(), row.begin() + width_);
    }
    return known;
  }

  void read(uint32_t number, Row& row) const {
    if (width_ <= 1)
      row[0] = number;
    else
      std::copy_n(cells_.begin() + number, width_, row.begin());
  }

 private:
  static constexpr size_t kRecent = 4096, kMostCells = 250'000'000;
  size_t width_;
  std::vector<uint32_t> cells_, recent_;
};

struct Source {
  Source(const SourceOptions& source, size_t labels);

  Ngrams model;
  Tree tree;
  Span<LabelSpelling> spellings;
  float share, listed_word, unknown_alone = 0;
};

// Each word is spelled by one of the models, chosen by their shares. So a model that knows a word wins it, and one that
// knows little costs the others no more than its share of each word.
class Characters {
 public:
  Characters(const Options& options, size_t labels, int32_t separator);

  explicit operator bool() const { return !sources_.empty(); }
  // The state with no history, or at the start of a sentence.
  uint32_t start(bool begins);
  // Returns log P(label | state) and moves `state` past the label.
  float step(uint32_t& state, int32_t label);
  float sentence_end(uint32_t state) const;

 private:
  struct Step {
    uint32_t state = 0, next = 0;
    int32_t label = -1;
    float score = 0;
  };

  float step_all(uint32_t& state, int32_t label);

  std::vector<Source> sources_;
  int32_t separator_;
  Rows rows_;                     // each model's state, and then its share given the word so far
  std::vector<Step> remembered_;  // neighbouring frames ask the same questions
};

// Word models and lexicons. A word's probability is the sum of theirs, each times its share.
class Words {
 public:
  Words(const Options& options, size_t labels);

  explicit operator bool() const { return !sources_.empty(); }
  uint32_t start(bool begins);
  uint32_t root() const { return root_; }
  // The node that `label` leads to, or kNone if no word is spelled so.
  uint32_t walk(uint32_t node, int32_t label);
  bool is_word(uint32_t node) const;
  // The log probability, with no history, of all the words that pass through `node`.
  float look_ahead(uint32_t node) const;
  // Both return a log probability and move `state` on. `spelled` is the score of what no model knows.
  float close_word(uint32_t& state, uint32_t node, float spelled);
  float close_mark(uint32_t& state, int32_t label, float spelled);

 private:
  std::vector<Source> sources_;
  bool closed_;
  Rows states_, nodes_;
  uint32_t root_;
};

}  // namespace htr
