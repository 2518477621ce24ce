#include "scorer.h"

namespace htr {
namespace {

// A character that the model never saw costs as much as an ordinary unexpected one, so that it stays readable.
constexpr float kUnseenCharacter = -3;
constexpr float kRarestCharacter = -12;
// How far a word's probability in context may be above its look-ahead without the search missing it.
constexpr float kContextGain = 2;
constexpr size_t kRemembered = 8192;

}  // namespace

Scorer::Scorer(const htr_options& options, int32_t separator)
    : labels_(options.labels),
      separator_(separator),
      chars_(options.chars),
      words_(options.words),
      lexicon_(options.lexicon),
      hot_words_(options.hot_words),
      weights_(options.weights),
      closed_(options.closed_vocabulary),
      listed_word_(options.listed_word * kLn10),
      remembered_(chars_ ? kRemembered : 0) {
  require(lexicon_ || !(words_ || closed_), "a word model or a closed vocabulary needs a lexicon");
  if (uint32_t state = 0; words_) unknown_alone_ = words_.step(state, HTR_UNKNOWN);
}

int Scorer::start(Context (&contexts)[2]) const {
  auto& [begins, continues] = contexts;
  begins = Context();
  begins.label = separator_;
  continues = begins;
  if (words_) words_.step(begins.words, HTR_BEGIN);
  if (chars_) chars_.step(begins.chars, HTR_BEGIN);
  if (separator_ >= 0) spell(continues.chars, separator_);
  return begins.future() == continues.future() ? 1 : 2;
}

int Scorer::extend(const Context& from, int32_t label, double floor, Context (&contexts)[2]) const {
  if (label == separator_ && !can_finish(from)) return 0;
  Context next = from;
  const float spelled = spell(next.chars, label);
  next.settled += weights_.char_bonus + (chars_ ? weights_.char_lm * spelled : 0);
  if (from.label == separator_) next.settled += weights_.word_bonus;
  // Inside a word the look-ahead only falls, so most labels can be refused before the lexicon is asked.
  const bool inside_word = from.token == Context::kLetters && label != separator_ && !labels_[label].is_mark;
  if (inside_word && !hot_words_ && next.score() < floor) return 0;
  if (hot_words_) follow_hot_words(next, label);

  int count = 0;
  if (!lexicon_) {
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
    context.promised += weights_.word_lm * std::max(unknown, lexicon_.look_ahead(context.node) * kLn10);
  }
  return count;
}

bool Scorer::can_finish(const Context& context) const {
  return context.token == Context::kEmpty || may_be_unknown(context) || lexicon_.token(context.node) != kNone;
}

double Scorer::finish(Context context) const {
  if (context.token != Context::kEmpty) close_token(context);
  if (hot_words_ && hot_words_.token(context.hot_node) != kNone) context.settled += context.hot_credit;
  if (!chars_) return context.settled;
  // The sentence ends with the line, or goes on in the next one.
  uint32_t state = context.chars;
  const float ends = chars_.step(state, HTR_END) * kLn10;
  const float goes_on = separator_ >= 0 ? spell(context.chars, separator_) : 0;
  return context.settled + weights_.char_lm * log_add(ends, goes_on);
}

float Scorer::largest_gain(int32_t label) const {
  const bool ends_word = lexicon_ && (label == separator_ || labels_[label].is_mark);
  return weights_.char_bonus + std::max(weights_.word_bonus, 0.0f) + (ends_word ? weights_.word_lm * kContextGain : 0) +
         (hot_words_ ? std::max(weights_.hot_word, 0.0f) : 0);
}

float Scorer::spell(uint32_t& state, int32_t label) const {
  if (!chars_) return weights_.unknown_char;
  Spelled& known = remembered_[(mix(1, state) + label) % kRemembered];
  if (known.state == state && known.label == label) {
    state = known.next;
    return known.score;
  }
  const uint32_t before = state;
  float total = 0;
  for (const uint32_t token : Span<uint32_t>(labels_[label].char_tokens)) {
    const float score = chars_.step(state, token) * kLn10;
    total += token == HTR_UNKNOWN ? kUnseenCharacter : std::max(kRarestCharacter, score);
  }
  known = {before, state, label, total};
  return total;
}

bool Scorer::may_be_unknown(const Context& context) const {
  return context.token == Context::kMark || (context.token == Context::kLetters && !closed_);
}

uint32_t Scorer::walk_lexicon(uint32_t node, int32_t label) const {
  const uint32_t next = lexicon_.walk(node, as_text(labels_[label].text));
  if (next != kNone || closed_ || !labels_[label].stand_in.size) return next;
  return lexicon_.walk(node, as_text(labels_[label].stand_in));
}

bool Scorer::open_token(Context& context, int32_t label, float spelled) const {
  context.token = labels_[label].is_mark ? Context::kMark : Context::kLetters;
  context.spelled = spelled + (labels_[label].is_mark ? 0 : weights_.unknown_word);
  context.node = walk_lexicon(Tree::kRoot, label);
  return context.node != kNone || may_be_unknown(context);
}

bool Scorer::continue_token(Context& context, int32_t label, float spelled) const {
  if (labels_[label].is_mark || context.token != Context::kLetters) context.token = Context::kMixed;
  context.spelled += spelled;
  context.node = walk_lexicon(context.node, label);
  return context.node != kNone || may_be_unknown(context);
}

void Scorer::close_token(Context& context) const {
  const uint32_t token =
      context.token == Context::kMark ? labels_[context.label].word_token : lexicon_.token(context.node);
  float score;
  if (words_ && token != kNone && token != HTR_UNKNOWN) {
    score = words_.step(context.words, token) * kLn10;
  } else if (context.token == Context::kMark) {
    score = context.spelled;  // the history stays, as in a model whose text had its punctuation removed
  } else {
    const float listed = token == kNone ? kImpossible : listed_word_;
    score = after_unknown(context.words) + std::max(listed, may_be_unknown(context) ? context.spelled : kImpossible);
  }
  context.settled += weights_.word_lm * score;
  context.token = Context::kEmpty;
  context.node = Tree::kRoot;
}

// How much likelier an unknown word is here than anywhere. Models disagree too much on <unk> to use it as it is.
float Scorer::after_unknown(uint32_t& state) const {
  return words_ ? (words_.step(state, HTR_UNKNOWN) - unknown_alone_) * kLn10 : 0;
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
