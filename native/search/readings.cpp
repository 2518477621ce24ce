#include "readings.h"

#include "beam.h"
#include "plan.h"
#include "spellings.h"

namespace htr {
namespace {

constexpr float kFigureSharpness = 3;  // where the network sees a digit, it counts this many times as much
constexpr float kUnseenFigure = -2;    // elsewhere a digit pays for being one of ten, which the models leave out
constexpr double kOtherLanguage = 0.35, kOwnLanguage = 0.85;

// Lightens weights that suit the bundled models for a language that they lack.
htr_weights for_other_language(htr_weights weights, const htr_mixture& mixture) {
  double vocabulary = 0;
  for (const htr_part& part : Span<htr_part>(mixture.words))
    vocabulary = std::max(vocabulary, heft(part.lexicon.size * 4));
  // With no words it is as if every one were unknown, and spelled by the character model.
  if (!mixture.words.size) weights.char_lm += std::exchange(weights.word_lm, 0);
  for (double* weight :
       {&weights.word_lm, &weights.char_lm, &weights.prior_scale, &weights.word_bonus, &weights.char_bonus})
    *weight *= kOtherLanguage + (kOwnLanguage - kOtherLanguage) * mixture.knows;
  weights.unknown_word *= vocabulary;
  return weights;
}

// Takes the weights out of what each label added to the score, so that confidences do not shift with them.
void unweight(std::vector<htr_row>& rows, const htr_weights& weights, int32_t separator) {
  int32_t before = separator;
  for (htr_row& row : rows) {
    const bool starts_word = std::exchange(before, row.label) == separator;
    row.score -= weights.char_bonus + weights.word_bonus * starts_word;
    row.score /= std::max(weights.char_lm + weights.word_lm, 0.1);
  }
}

void reverse_frames(std::vector<float>& scores, size_t classes) {
  std::reverse(scores.begin(), scores.end());
  for (auto frame = scores.begin(); frame != scores.end(); frame += classes) std::reverse(frame, frame + classes);
}

// Puts what was found in the reversed frames of a line as it lies in the line itself.
void mirror(std::vector<htr_row>& rows, int32_t frames) {
  std::reverse(rows.begin(), rows.end());
  for (htr_row& row : rows) row.end = frames - std::exchange(row.start, frames - row.end);
}

}  // namespace

std::vector<Reading> find_readings(const Alphabet& alphabet, const Line& line, const htr_mixture& mixture,
                                   const htr_query& query) {
  const htr_weights weights = mixture.knows < 0 ? query.weights : for_other_language(query.weights, mixture);
  std::vector<float> scores = line_scores(alphabet, line, mixture.folds_figures, weights.prior_scale);
  if (mixture.backwards) reverse_frames(scores, line.blank() + 1);
  const Spellings spellings(alphabet, mixture);
  const Options options{spellings.labels(), spellings.chars(), spellings.words(), query.hot_words, query.before,
                        query.pattern,      mixture.closed,    query.beam,        query.count,     Scales(weights)};
  std::vector<Reading> readings = beam_search(alphabet.line(as_bytes(scores)), options);
  for (Reading& reading : readings) {
    unweight(reading.rows, weights, line.separator());
    if (mixture.backwards) mirror(reading.rows, line.frames());
  }
  return readings;
}

std::vector<float> line_scores(const Alphabet& alphabet, const Line& line, bool folds_figures, double prior_scale) {
  const size_t classes = line.blank() + 1;
  std::vector<float> priors(classes), figures(classes), scores(classes * line.frames());
  for (size_t label = 0; label < alphabet.log_priors.size(); ++label)
    priors[label] = static_cast<float>(prior_scale) * alphabet.log_priors[label];
  for (size_t label = 0; folds_figures && label < classes - 1; ++label)
    figures[label] = alphabet.labels[label].is_decimal ? kUnseenFigure : 0;
  for (int32_t frame = 0; frame < line.frames(); ++frame) {
    const float* own = line[frame];
    const int32_t best = line.likeliest(frame);
    const bool is_figure = figures[best] != 0;
    for (size_t label = 0; label < classes; ++label)
      scores[frame * classes + label] =
          own[label] - priors[label] + (is_figure ? (kFigureSharpness - 1) * (own[label] - own[best]) : figures[label]);
  }
  return scores;
}

Reading best_path(const Line& line) {
  Reading reading{};
  std::vector<htr_row>& rows = reading.rows;
  for (int32_t frame = 0; frame < line.frames(); ++frame) {
    const int32_t label = line.likeliest(frame), last = rows.empty() ? line.separator() : rows.back().label;
    reading.score += line[frame][label];
    if (!rows.empty() && label == last && rows.back().end == frame)
      ++rows.back().end;
    else if (label != line.blank() && (label != line.separator() || last != label))
      rows.push_back({0, label, frame, frame + 1, 0});
  }
  if (!rows.empty() && rows.back().label == line.separator()) rows.pop_back();
  return reading;
}

}  // namespace htr
