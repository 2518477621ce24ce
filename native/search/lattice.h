// What a search leaves behind: a tree of prefixes, and the rivals that were merged into them on the way.
#pragma once

#include <vector>

#include "scorer.h"

namespace htr {

struct Prefix {
  Context context;
  uint64_t recent_labels = 0;  // the last few, packed
  uint32_t parent = kNone, first_child = kNone, next_sibling = kNone, first_rival = kNone;
  uint32_t length = 0;
  uint32_t slot = kNone;  // its place in the beam, while it has one
  int32_t born = 0;       // the frame that first reached it
};

// A prefix that left the beam for a better one with the same future. Whatever follows that one can follow it too.
struct Rival {
  uint32_t prefix, next;
  int32_t frame;
  float deficit;
};

struct Ending {
  uint32_t prefix;
  double score;
};

// Grows in blocks, so a long line never needs room for a second copy of all its prefixes.
class Prefixes {
 public:
  uint32_t size() const { return size_; }
  Prefix& operator[](uint32_t index) { return blocks_[index / kBlock][index % kBlock]; }
  const Prefix& operator[](uint32_t index) const { return blocks_[index / kBlock][index % kBlock]; }

  uint32_t add(const Prefix& prefix) {
    require(size_ < kMost, "the line is too long for so wide a beam. Lower the beam");
    if (size_ % kBlock == 0) blocks_.emplace_back().reserve(kBlock);
    blocks_.back().push_back(prefix);
    return size_++;
  }

 private:
  static constexpr uint32_t kBlock = 512, kMost = 20'000'000;  // about 2 GB
  std::vector<std::vector<Prefix>> blocks_;
  uint32_t size_ = 0;
};

struct Lattice {
  Prefixes prefixes;
  std::vector<Rival> rivals;
  std::vector<Ending> endings;  // best first; empty only if no text of a pattern fits
};

struct Reading {
  double score;
  std::vector<htr_row> rows;  // `start` is a rough frame, and `end` is not set
};

// Up to `count` readings with different labels, best first.
std::vector<Reading> best_readings(const Lattice& lattice, int32_t separator, size_t count);

}  // namespace htr
