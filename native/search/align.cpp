#include "align.h"

namespace htr {
namespace {

constexpr size_t kGuidedBand = 48;
constexpr size_t kMaxCells = 500'000'000;

// State 2i + 1 is label i. The even states are the gaps around the labels.
class Trellis {
 public:
  Trellis(const Line& line, std::vector<htr_row>& rows, size_t band)
      : line_(line), rows_(rows), states_(2 * rows.size() + 1), band_(std::min(band, states_)) {
    require(band_ * line.frames() <= kMaxCells, "the line and its text are too long to align. Cut them into pieces");
    moves_.resize(band_ * line.frames());
    size_t passed = 0;
    for (int32_t frame = 0; frame < line.frames(); ++frame) {
      while (passed < rows.size() && rows[passed].start <= frame) ++passed;
      firsts_.push_back(std::min(2 * passed - std::min(2 * passed, band_ / 2), states_ - band_));
    }
  }

  double solve() {
    std::vector<double> scores(states_, kImpossible);
    scores[0] = 0;
    for (int32_t frame = 0; frame < line_.frames(); ++frame) {
      advance(frame, scores);
      std::fill(scores.begin() + (frame ? firsts_[frame - 1] : 0), scores.begin() + firsts_[frame], kImpossible);
    }
    const size_t last = states_ - 1 - (states_ > 1 && scores[states_ - 2] > scores[states_ - 1]);
    if (scores[last] > kImpossible) trace_back(last);
    return scores[last];
  }

 private:
  int32_t label(size_t state) const { return rows_[state / 2].label; }

  // Spare separators spell nothing at the ends of a line and after a separator.
  bool takes_separators(size_t gap) const {
    return gap == 0 || gap == states_ - 1 || label(gap - 1) == line_.separator();
  }

  // Goes downwards, so that one array holds both frames' scores.
  void advance(int32_t frame, std::vector<double>& scores) {
    const float* log_probs = line_[frame];
    const float blank = log_probs[line_.blank()];
    const float between_words = line_.separator() < 0 ? blank : std::max(blank, log_probs[line_.separator()]);
    for (size_t offset = band_; offset-- > 0;) {
      const size_t state = firsts_[frame] + offset;
      const bool is_label = state % 2;
      uint8_t move = state > 0 && scores[state - 1] > scores[state];
      if (is_label && state > 1 && label(state) != label(state - 2) && scores[state - 2] > scores[state - move])
        move = 2;
      const float emitted = is_label ? log_probs[label(state)] : takes_separators(state) ? between_words : blank;
      scores[state] = scores[state - move] + emitted;
      moves_[frame * band_ + offset] = move;
    }
  }

  void trace_back(size_t state) {
    for (htr_row& row : rows_) row.end = 0;
    for (int32_t frame = line_.frames(); frame-- > 0;) {
      if (state % 2) {
        htr_row& row = rows_[state / 2];
        row.start = frame;
        row.end = std::max(row.end, frame + 1);
      }
      state -= moves_[frame * band_ + state - firsts_[frame]];
    }
  }

  const Line& line_;
  std::vector<htr_row>& rows_;
  const size_t states_, band_;
  std::vector<size_t> firsts_;  // each frame's lowest state
  std::vector<uint8_t> moves_;
};

}  // namespace

double align(const Line& line, std::vector<htr_row>& rows, bool guided) {
  for (const htr_row& row : rows) require(row.label >= 0 && row.label < line.blank(), "a label is out of range");
  double score = guided ? Trellis(line, rows, kGuidedBand).solve() : kImpossible;
  if (score == kImpossible) score = Trellis(line, rows, SIZE_MAX).solve();
  return score;
}

}  // namespace htr
