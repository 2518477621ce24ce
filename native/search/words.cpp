#include "words.h"

#include <cmath>
#include <numeric>

namespace htr {
namespace {

constexpr double kLargestMargin = 8;  // beyond it, rivals have mostly left the beam
// With these, 95% of real names that a list of 10,000 lacks get less than 0.3.
constexpr double kEvenStrain = 1.9, kFitSteepness = 2.5;
constexpr float kNegligible = -20;
constexpr double kUnreadInk = 0.1;  // the most confidence that an empty reading of an inked image gets
constexpr double kInkContrast = 0.15, kInkShare = 0.002;

double squash(double cost) { return std::log(cost + 0.01); }

double sigmoid(double log_odds) { return 0.5 + 0.5 * std::tanh(0.5 * log_odds); }

template <size_t kSize>
double dot(const std::array<double, kSize>& features, const double (&coefficients)[kSize]) {
  return std::inner_product(features.begin(), features.end(), coefficients, 0.0);
}

// What the network thinks of a label, in natural logs. A label's frames run to the start of the next.
struct Doubt {
  double cost;    // of the path over its frames
  double peak;    // the cost of the best frame that emits it
  double strain;  // how far the path falls short of the likeliest
};

std::vector<Doubt> doubts_of(const Line& line, const std::vector<htr_row>& rows) {
  std::vector<Doubt> doubts;
  int32_t frame = 0;
  for (const htr_row& row : rows) {
    const bool is_last = &row == &rows.back();
    double path = 0, peak = kImpossible, likeliest = 0;
    for (; frame < (is_last ? line.frames() : (&row)[1].start); ++frame) {
      const bool emits = frame >= row.start && frame < row.end;
      double own = line[frame][emits ? row.label : line.blank()];
      // Spare separators around a word spell nothing, like blanks.
      if (!emits && line.separator() >= 0 && (row.label == line.separator() || frame < row.start || is_last))
        own = log_add(own, line[frame][line.separator()]);
      path += own;
      if (emits) peak = std::max(peak, own);
      likeliest += line[frame][line.likeliest(frame)];
    }
    doubts.push_back({std::max(-path, 0.0), std::max(-peak, 0.0), likeliest - path});
  }
  return doubts;
}

// The doubt in all frames: high for an unfamiliar hand, and for what is no writing.
double entropy_of(const Line& line) {
  double entropy = 0;
  for (int32_t frame = 0; frame < line.frames(); ++frame)
    for (const float* own = line[frame]; own <= line[frame] + line.blank(); ++own)
      entropy -= (*own > kNegligible ? std::exp(*own) : std::exp(kNegligible)) * *own;
  return std::max(entropy, 0.0);
}

// CTC emits a character on a frame or two of its width. Neighbours share the gap between them, and a word's ends grow
// by half the line's mean gap, stopping halfway to the next word.
void find_edges(const std::vector<htr_row>& rows, std::vector<htr_span>& words, std::vector<htr_span>& labels) {
  double gaps = 0, count = 0;
  for (const htr_span& word : words)
    for (int32_t index = word.first + 1; index < word.first + word.count; ++index, ++count) {
      gaps += rows[index].start - rows[index - 1].end;
      labels[index - 1].right = labels[index].left = (rows[index - 1].end + rows[index].start) / 2.0;
    }
  const double reach = gaps / std::max(count, 1.0) / 2;
  const auto last = [](const htr_span& word) { return word.first + word.count - 1; };
  for (size_t index = 0; index < words.size(); ++index) {
    htr_span& word = words[index];
    const double start = rows[word.first].start, end = rows[last(word)].end;
    word.left = start - reach, word.right = end + reach;
    if (index > 0) word.left = std::max(word.left, (rows[last(words[index - 1])].end + start) / 2);
    if (index + 1 < words.size()) word.right = std::min(word.right, (end + rows[words[index + 1].first].start) / 2);
    labels[word.first].left = word.left, labels[last(word)].right = word.right;
  }
}

// A forced word has no rivals left to cast doubt on it, so the ink must. A pattern's text is right only whole.
void doubt_what_was_forced(const std::vector<Doubt>& doubts, int32_t held, std::vector<htr_span>& words,
                           std::vector<htr_span>& labels) {
  const auto end = [&](size_t word) {
    return word + 1 < words.size() ? words[word + 1].first : labels.back().first + 1;
  };
  std::vector<double> strains;
  for (size_t word = 0; word < words.size(); ++word) {
    double strain = 0;
    for (int32_t index = words[word].first; index < end(word); ++index) strain += doubts[index].strain;
    strains.push_back(std::max(strain, 0.0) / std::sqrt(words[word].count));
  }
  const double worst = *std::max_element(strains.begin(), strains.end());
  for (size_t word = 0; word < words.size(); ++word) {
    const double fit = sigmoid(kFitSteepness * (kEvenStrain - (held == HTR_HELD_LINE ? worst : strains[word])));
    words[word].confidence = std::min(words[word].confidence, fit);
    for (int32_t index = words[word].first; index < end(word); ++index)
      labels[index].confidence = std::min(labels[index].confidence, fit);
  }
}

void check_rows(const Line& line, const std::vector<htr_row>& rows) {
  int32_t end = 0;
  for (const htr_row& row : rows) {
    require(row.label >= 0 && row.label < line.blank(), "a label is out of range");
    require(end <= row.start && row.start < row.end && row.end <= line.frames(), "a label's frames are out of order");
    end = row.end;
  }
}

}  // namespace

std::vector<htr_span> split_words(const std::vector<htr_row>& rows, int32_t separator) {
  std::vector<htr_span> words;
  for (int32_t index = 0, before = separator; index < static_cast<int32_t>(rows.size()); ++index) {
    if (rows[index].label != separator && before == separator) words.push_back({0, 0, 0, index, 0});
    if ((before = rows[index].label) != separator) ++words.back().count;
  }
  return words;
}

Wording::Wording(const Alphabet& alphabet, const Line& line, const std::vector<htr_row>& rows,
                 const htr_settings& settings, int32_t held)
    : whole{0, 0, static_cast<double>(line.frames()), 0, 0}, words(split_words(rows, line.separator())) {
  check_rows(line, rows);
  if (words.empty()) {
    double blanks = 0;
    for (int32_t frame = 0; frame < line.frames(); ++frame) blanks += line[frame][line.blank()];
    whole.confidence = std::min(std::exp(blanks), 1.0);
    return;
  }
  const int32_t count = whole.count = static_cast<int32_t>(rows.size());
  const std::vector<Doubt> doubts = doubts_of(line, rows);
  const double entropy = squash(entropy_of(line) / count);
  const auto margin_of = [&](const htr_span& word) {
    const double margin = rows[word.first].margin;
    return std::copysign(std::log1p(std::min(std::abs(margin), kLargestMargin)), margin);
  };
  double mean_cost = 0, mean_margin = 0;
  for (const Doubt& doubt : doubts) mean_cost += doubt.cost / count;
  for (const htr_span& word : words) mean_margin += margin_of(word) / words.size();

  for (htr_span& word : words) {
    // A separator counts with the word before it, and a doubtful one puts the next in doubt too.
    const int32_t first = static_cast<int32_t>(labels.size()), end = &word == &words.back() ? count : (&word)[1].first;
    double cost = first ? doubts[first - 1].cost : 0, peak = 0, lm_score = 0;
    for (int32_t index = first; index < end; ++index)
      cost += doubts[index].cost, peak = std::max(peak, doubts[index].peak), lm_score += rows[index].score;
    word_features.push_back({1, squash(cost), squash(peak), std::log(word.count), squash(mean_cost), margin_of(word),
                             mean_margin, std::clamp(lm_score / (word.count + 1), -6.0, 0.0), entropy});
    const double log_odds = dot(word_features.back(), settings.word);
    word.confidence = sigmoid(log_odds);
    for (int32_t index = first; index < end; ++index) {
      const Label& label = alphabet.labels[rows[index].label];
      const bool is_space = rows[index].label == line.separator();
      label_features.push_back({1, squash(doubts[index].peak), squash(doubts[index].cost), log_odds, entropy,
                                1 / std::sqrt(count), 1.0 * is_space, 1.0 * label.is_digit,
                                1.0 * (!label.is_alphanumeric && !is_space), 1.0 * label.is_upper});
      labels.push_back({sigmoid(dot(label_features.back(), settings.character)), 0, 0, index, 1});
    }
  }
  if (held != HTR_FREE) doubt_what_was_forced(doubts, held, words, labels);
  for (const htr_span& label : labels) whole.confidence += label.confidence / count;
  find_edges(rows, words, labels);
}

double trust_in_emptiness(Span<float> pixels) {
  std::vector<float> shades(pixels.begin(), pixels.end());
  require(std::all_of(shades.begin(), shades.end(), [](float shade) { return shade == shade; }), "the image holds NaN");
  if (shades.empty()) return 1;
  const auto paper = shades.begin() + shades.size() / 2;
  std::nth_element(shades.begin(), paper, shades.end());
  // Light marks count too: they are the writing of an image that was wrongly inverted.
  const auto is_ink = [&](float shade) { return std::abs(shade - *paper) > kInkContrast; };
  return std::count_if(shades.begin(), shades.end(), is_ink) > kInkShare * shades.size() ? kUnreadInk : 1;
}

}  // namespace htr
