// CTC prefix beam search: a hypothesis is a text, and its score sums all the paths that spell it.
#pragma once

#include "lattice.h"
#include "line.h"

namespace htr {

// Separators at the ends of a line or after another separator spell nothing, like blanks.
// Gives up to `options.count` different readings, best first, with their frames.
std::vector<Reading> beam_search(const Line& line, const Options& options);

}  // namespace htr
