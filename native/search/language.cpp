#include "language.h"

#include "ngrams.h"
#include "plan.h"
#include "readings.h"
#include "tree.h"

namespace htr {
namespace {

// The chance that a word is a name or misread, which the general model explains.
constexpr double kLeastDoubt = 0.1, kMostDoubt = 0.6;
constexpr double kPriorLead = 1;       // in natural logs: the bundled languages are likelier than others
constexpr double kLeadPerWord = 0.15;  // what a kindred language gets too
constexpr float kRarestLabel = -5;     // log10

struct GreedyWord {
  std::vector<int32_t> labels;  // and the separator after them
  double log_prob = 0;
  bool has_letters = false;
};

std::vector<GreedyWord> greedy_words(const Alphabet& alphabet, const std::vector<Line>& lines) {
  std::vector<GreedyWord> words;
  for (const Line& line : lines) {
    const std::vector<htr_row> rows = best_path(line).rows;
    words.emplace_back();
    for (size_t index = 0; index < rows.size(); ++index) {
      const int32_t label = rows[index].label, end = index + 1 < rows.size() ? rows[index + 1].start : line.frames();
      float peak = kImpossible;
      for (int32_t frame = rows[index].start; frame < end; ++frame)
        peak = std::max(peak, line[frame][line.likeliest(frame)]);
      words.back().labels.push_back(label);
      words.back().log_prob += peak;
      words.back().has_letters |= alphabet.labels[label].is_letter;
      if (label == alphabet.separator) words.emplace_back();
    }
    words.back().labels.push_back(alphabet.separator);
  }
  return words;
}

// Each word's log probability in a character model.
std::vector<double> word_scores(const Alphabet& alphabet, const std::vector<GreedyWord>& words, const htr_part& part) {
  const Ngrams model(part.model);
  const Tree tokens(part.tokens);
  require(static_cast<bool>(model), "a character model is empty");
  uint32_t state = 0;
  const auto step = [&](int32_t label) {
    if (label == alphabet.separator) return model.step(state, tokens.find("<space>"));
    return model.step(state, tokens.find(fold_figures(alphabet.labels[label].text), alphabet.labels[label].plain));
  };
  step(alphabet.separator);
  std::vector<double> scores;
  for (const GreedyWord& word : words) {
    double& score = scores.emplace_back();
    for (const int32_t label : word.labels) score += std::max(step(label), kRarestLabel) * kLn10;
  }
  return scores;
}

}  // namespace

std::string choose_language(const Alphabet& alphabet, const std::vector<Line>& lines, bool always,
                            const std::function<htr_part(const std::string&)>& model) {
  const std::vector<GreedyWord> words = greedy_words(alphabet, lines);
  if (std::none_of(words.begin(), words.end(), [](const GreedyWord& word) { return word.has_letters; }))
    return always ? kLanguages[0] : "";
  const std::vector<double> general = word_scores(alphabet, words, model(kGeneralModel));
  std::string best;
  double best_lead = always ? kImpossible : -kPriorLead;
  for (const char* language : kLanguages) {
    const std::vector<double> own = word_scores(alphabet, words, model(bundled_name(language, "char")));
    double lead = 0;
    for (size_t index = 0; index < words.size(); ++index) {
      // A foreign word that the network is sure of speaks against a language, but a doubtful one hardly does.
      const double doubt = std::clamp(1 - std::exp(words[index].log_prob), kLeastDoubt, kMostDoubt);
      if (words[index].has_letters)
        lead += log_add(std::log(doubt), std::log(1 - doubt) + own[index] - general[index]) - kLeadPerWord;
    }
    if (lead > best_lead) best = language, best_lead = lead;
  }
  return best;
}

}  // namespace htr
