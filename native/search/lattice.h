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

struct Lattice {
  std::vector<Prefix> prefixes;
  std::vector<Rival> rivals;
  std::vector<Ending> endings;  // best first, never empty
};

struct Reading {
  double score;
  std::vector<htr_row> rows;  // `start` is a rough frame, and `end` is not set
};

// Up to `count` readings with different labels, best first.
std::vector<Reading> best_readings(const Lattice& lattice, int32_t separator, size_t count);

}  // namespace htr
