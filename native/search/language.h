// Chooses the language of a page from its greedy reading.
#pragma once

#include <functional>

#include "alphabet.h"

namespace htr {

// Returns the bundled language that explains the lines best. Unless `always`, none if the general model does.
// `model` gives a bundled model by its name, and is asked only for those that the choice needs.
std::string choose_language(const Alphabet& alphabet, const std::vector<Line>& lines, bool always,
                            const std::function<htr_part(const std::string&)>& model);

}  // namespace htr
