// From a line's posteriors to its likeliest labels.
#pragma once

#include "alphabet.h"
#include "lattice.h"

namespace htr {

constexpr int32_t kDefaultBeam = 48;

// Up to `query.count` different readings, best first. None if no text of the pattern fits in the line.
std::vector<Reading> find_readings(const Alphabet& alphabet, const Line& line, const htr_mixture& mixture,
                                   const htr_query& query);

// What the beam search sees in place of the posteriors: the priors divided out, and figures that follow the ink.
std::vector<float> line_scores(const Alphabet& alphabet, const Line& line, bool folds_figures, double prior_scale);

// The likeliest class of every frame, without blanks, repeats and spare separators.
Reading best_path(const Line& line);

}  // namespace htr
