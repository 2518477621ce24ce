// Forced alignment: the likeliest CTC path that spells known labels.
#pragma once

#include <vector>

#include "line.h"

namespace htr {

// Sets the `start` and `end` of `rows` and returns the path's log probability. If `guided`, each `start` comes in as a
// rough frame and only paths near those are tried, which keeps time and memory linear in the line's length.
double align(const Line& line, std::vector<htr_row>& rows, bool guided);

}  // namespace htr
