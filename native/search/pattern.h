// The texts that a search is held to, as a deterministic automaton over labels. htr_search.h gives its layout.
#pragma once

#include "span.h"

namespace htr {

class Pattern {
 public:
  explicit Pattern(htr_bytes table) : table_(table) {}

  explicit operator bool() const { return table_.size() > 0; }

  // The fewest labels that lead from `place` to a match.
  uint32_t distance(uint32_t place) const { return *row(place); }

  // The place that `label` leads to, or kNone.
  uint32_t walk(uint32_t place, int32_t label) const {
    const uint32_t count = row(place)[1], *labels = row(place) + 2;
    const uint32_t* found = std::lower_bound(labels, labels + count, static_cast<uint32_t>(label));
    return found != labels + count && *found == static_cast<uint32_t>(label) ? found[count] : kNone;
  }

 private:
  // Checked as it is read, since a line meets few of a long list's places.
  const uint32_t* row(uint32_t place) const {
    require(place < table_.size() - 1 && table_[place + 1] <= (table_.size() - place - 2) / 2,
            "the pattern is damaged");
    return &table_[place];
  }

  Span<uint32_t> table_;
};

}  // namespace htr
