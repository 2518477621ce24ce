#include "scorer.h"

#include <utility>

namespace htr {
namespace {

// The log probability that a line ends in a broken word.
constexpr float kBrokenWord = -3;
// And that the next line repeats the hyphen, as many old hands do.
constexpr float kRepeatedHyphen = -2;
// The log probability that a line has nothing to do with the one before it.
constexpr float kUnrelatedLine = -5;
// How far a word's probability in context may be above its look-ahead without the search missing it.
constexpr float kContextGain = 2;

}  // namespace

Scorer::Scorer(const Options& options, int32_t separator)
    : labels_(options.labels),
      separator_(separator),
      chars_(options, labels_.size(), separator),
      words_(options, labels_.size()),
      hot_words_(options.hot_words),
      weights_(options.weights),
      closed_(options.closed_vocabulary) {}

std::vector<Context> Scorer::starts(htr_bytes before) const {
  const auto start = [this](bool begins) {
    Context context;
    context.label = separator_;
    context.node = words_.root();
    context.words = words_.start(begins);
    context.chars = chars_.start(begins);
    if (!begins && separator_ >= 0) spell(context.chars, separator_);
    return context;
  };
  std::vector<Context> contexts;
  const auto add = [&](const Context& context) {
    const auto same = [&](const Context& other) { return other.future() == context.future(); };
    if (std::none_of(contexts.begin(), contexts.end(), same)) contexts.push_back(context);
  };
  Context begins = start(true), unrelated = start(false), follows = unrelated;
  if (before.size && separator_ >= 0 && follow_text(follows, Span<int32_t>(before))) {
    add(follows);
    // If the other ways were free, the line before could favour a word but never rule one out, such as a capital.
    begins.settled = weighted(log_add(kUnrelatedLine, ends_sentence(unrelated.chars, Span<int32_t>(before))));
    unrelated.settled = weighted(kUnrelatedLine);
  }
  add(begins);
  add(unrelated);
  return contexts;
}

// The log probability that a sentence ends after `text`, and does not go on. Only a character model doubts it.
double Scorer::ends_sentence(uint32_t state, Span<int32_t> text) const {
  if (!chars_) return 0;
  for (const int32_t label : text) spell(state, label);
  const float ends = chars_.sentence_end(state);
  return ends - log_add(ends, spell(state, separator_));
}

// Moves `context` past the line before, at no cost: to after a space, or into the word that a hyphen broke.
bool Scorer::follow_text(Context& context, Span<int32_t> before) const {
  std::vector<int32_t> labels(before.begin(), before.end());
  for (const int32_t label : labels) require(static_cast<size_t>(label) < labels_.size(), "a label is out of range");
  const bool is_broken = labels.size() > 1 && breaks_word(labels[labels.size() - 2], labels.back());
  if (is_broken)
    labels.pop_back();
  else
    labels.push_back(separator_);
  for (const int32_t label : labels) {
    Context nexts[2];
    const int count = extend(context, label, kImpossible, nexts);
    if (!count) return false;
    context = nexts[count > 1 && nexts[1].score() > nexts[0].score()];
  }
  context.promised -= std::exchange(context.hot_credit, 0);
  context.hot_node = Tree::kRoot;
  context.settled = -context.promised;
  context.label = separator_;
  context.resumes = is_broken;
  return true;
}

bool Scorer::breaks_word(int32_t label, int32_t next) const {
  return label >= 0 && next >= 0 && label != separator_ && !labels_[label].is_mark && labels_[next].is_hyphen;
}

double Scorer::weighted(double log_probability) const {
  return ((chars_ ? weights_.char_lm : 0) + (words_ ? weights_.word_lm : 0)) * log_probability;
}

int Scorer::extend(const Context& from, int32_t label, double floor, Context (&contexts)[2]) const {
  if (label == separator_ && !can_finish(from)) return 0;
  Context next = from;
  if (std::exchange(next.resumes, false) && labels_[label].is_hyphen) {
    next.settled += weights_.word_bonus + weights_.char_bonus + weighted(kRepeatedHyphen);
    next.label = label;
    contexts[0] = next;
    return 1;
  }
  const float spelled = spell(next.chars, label);
  next.settled += weights_.char_bonus + (chars_ ? weights_.char_lm * spelled : 0);
  if (from.label == separator_) next.settled += weights_.word_bonus;
  // Inside a word the look-ahead only falls, so most labels can be refused before the lexicon is asked.
  const bool inside_word = from.token == Context::kLetters && label != separator_ && !labels_[label].is_mark;
  if (inside_word && !hot_words_ && next.score() < floor) return 0;
  if (hot_words_) follow_hot_words(next, label);

  int count = 0;
  if (!words_) {
    contexts[count++] = next;
  } else if (label == separator_) {
    close_token(contexts[count++] = next);
  } else if (from.token == Context::kEmpty) {
    count += open_token(contexts[count] = next, label, spelled);
  } else {
    count += continue_token(contexts[count] = next, label, spelled);
    if ((labels_[label].is_mark || labels_[from.label].is_mark) && can_finish(from)) {
      close_token(contexts[count] = next);
      count += open_token(contexts[count], label, spelled);
    }
  }
  for (int index = 0; index < count; ++index) {
    Context& context = contexts[index];
    context.label = label;
    context.promised = context.hot_credit;
    if (context.token == Context::kEmpty) continue;
    const float unknown = may_be_unknown(context) ? context.spelled : kImpossible;
    context.promised += weights_.word_lm * std::max(unknown, words_.look_ahead(context.node));
  }
  return count;
}

bool Scorer::can_finish(const Context& context) const {
  return context.token == Context::kEmpty || may_be_unknown(context) || words_.is_word(context.node);
}

double Scorer::finish(Context context) const {
  if (context.token != Context::kEmpty) close_token(context);
  if (hot_words_ && hot_words_.token(context.hot_node) != kNone) context.settled += context.hot_credit;
  if (!chars_) return context.settled;
  // The sentence ends with the line, or goes on in the next one.
  const float ends = chars_.sentence_end(context.chars);
  const float goes_on = separator_ >= 0 ? spell(context.chars, separator_) : 0;
  return context.settled + weights_.char_lm * log_add(ends, goes_on);
}

double Scorer::finish_broken(const Context& word, int32_t last) const {
  return breaks_word(word.label, last) ? word.score() + weights_.char_bonus + weighted(kBrokenWord) : kImpossible;
}

float Scorer::largest_gain(int32_t label) const {
  const bool ends_word = words_ && (label == separator_ || labels_[label].is_mark);
  return weights_.char_bonus + std::max(weights_.word_bonus, 0.0f) + (ends_word ? weights_.word_lm * kContextGain : 0) +
         (hot_words_ ? std::max(weights_.hot_word, 0.0f) : 0);
}

float Scorer::spell(uint32_t& state, int32_t label) const {
  return chars_ ? chars_.step(state, label) : weights_.unknown_char;
}

bool Scorer::may_be_unknown(const Context& context) const {
  return context.token == Context::kMark || (context.token == Context::kLetters && !closed_);
}

bool Scorer::open_token(Context& context, int32_t label, float spelled) const {
  context.token = labels_[label].is_mark ? Context::kMark : Context::kLetters;
  context.spelled = spelled + (labels_[label].is_mark ? 0 : weights_.unknown_word);
  context.node = words_.walk(words_.root(), label);
  return context.node != kNone || may_be_unknown(context);
}

bool Scorer::continue_token(Context& context, int32_t label, float spelled) const {
  if (labels_[label].is_mark || context.token != Context::kLetters) context.token = Context::kMixed;
  context.spelled += spelled;
  context.node = words_.walk(context.node, label);
  return context.node != kNone || may_be_unknown(context);
}

void Scorer::close_token(Context& context) const {
  const float spelled = may_be_unknown(context) ? context.spelled : kImpossible;
  const float score = context.token == Context::kMark ? words_.close_mark(context.words, context.label, spelled)
                                                      : words_.close_word(context.words, context.node, spelled);
  context.settled += weights_.word_lm * score;
  context.token = Context::kEmpty;
  context.node = words_.root();
}

void Scorer::follow_hot_words(Context& context, int32_t label) const {
  const bool at_boundary = label == separator_ || labels_[label].is_mark;
  if (at_boundary && hot_words_.token(context.hot_node) != kNone) {
    context.settled += context.hot_credit;
    context.hot_credit = 0;
  }
  context.hot_node = label == separator_ ? kNone : hot_words_.walk(context.hot_node, as_text(labels_[label].text));
  context.hot_credit = context.hot_node == kNone ? 0 : context.hot_credit + weights_.hot_word;
  if (at_boundary && context.hot_node == kNone) context.hot_node = Tree::kRoot;
}

}  // namespace htr
