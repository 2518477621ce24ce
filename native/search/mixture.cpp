#include "mixture.h"

namespace htr {
namespace {

constexpr float kRarestCharacter = -12;
// Part of each model's share returns at every character, so that a script with no spaces can change models too.
constexpr float kReturningShare = 0.02f;
constexpr size_t kRemembered = 8192;

template <class To, class From>
To bits_as(From value) {
  To result;
  std::memcpy(&result, &value, sizeof result);
  return result;
}

std::vector<Source> sources_of(htr_bytes bytes, size_t labels) {
  std::vector<Source> sources;
  for (const SourceOptions& source : Span<SourceOptions>(bytes)) sources.emplace_back(source, labels);
  require(sources.size() <= kMostSources, "at most 16 character models and 16 word models can be mixed");
  return sources;
}

Rows::Row first_states(const std::vector<Source>& sources, bool begins) {
  Rows::Row row{};
  for (size_t index = 0; begins && index < sources.size(); ++index)
    if (sources[index].model) sources[index].model.step(row[index], HTR_BEGIN);
  return row;
}

float spell(const Source& source, uint32_t& state, int32_t label) {
  const LabelSpelling& spelling = source.spellings[label];
  float total = 0;
  for (const uint32_t token : Span<uint32_t>(spelling.tokens)) {
    const float score = source.model.step(state, token) * kLn10;
    total += std::max(kRarestCharacter, token == HTR_UNKNOWN ? spelling.unseen : score);
  }
  return total;
}

}  // namespace

Source::Source(const SourceOptions& source, size_t labels)
    : model(source.model),
      tree(source.tree),
      spellings(source.spellings),
      share(source.share),
      listed_word(source.listed_word * kLn10) {
  require(spellings.size() == labels && share > 0, "a language model lacks its share or its spellings");
  if (uint32_t state = 0; model) unknown_alone = model.step(state, HTR_UNKNOWN);
}

Characters::Characters(const Options& options, size_t labels, int32_t separator)
    : sources_(sources_of(options.chars, labels)),
      separator_(separator),
      rows_(sources_.size() > 1 ? 2 * sources_.size() : sources_.size()),
      remembered_(sources_.empty() ? 0 : kRemembered) {
  for (const Source& source : sources_) require(static_cast<bool>(source.model), "a character model is empty");
}

uint32_t Characters::start(bool begins) {
  Rows::Row row = first_states(sources_, begins);
  for (size_t index = 0; index < sources_.size(); ++index)
    row[sources_.size() + index] = bits_as<uint32_t>(sources_[index].share);
  return rows_.number(row);
}

float Characters::step(uint32_t& state, int32_t label) {
  Step& known = remembered_[(mix(1, state) + label) % kRemembered];
  if (known.state != state || known.label != label) {
    known = {state, state, label, 0};
    known.score = sources_.size() == 1 ? spell(sources_[0], known.next, label) : step_all(known.next, label);
  }
  state = known.next;
  return known.score;
}

float Characters::step_all(uint32_t& state, int32_t label) {
  const size_t count = sources_.size();
  Rows::Row row;
  rows_.read(state, row);
  float parts[kMostSources], total = std::numeric_limits<float>::min();
  for (size_t index = 0; index < count; ++index)
    total += parts[index] = bits_as<float>(row[count + index]) * std::exp(spell(sources_[index], row[index], label));
  const float returning = label == separator_ ? 1 : kReturningShare;
  for (size_t index = 0; index < count; ++index)
    row[count + index] = bits_as<uint32_t>(returning * sources_[index].share + (1 - returning) * parts[index] / total);
  state = rows_.number(row);
  return std::log(total);
}

float Characters::sentence_end(uint32_t state) const {
  const size_t count = sources_.size();
  Rows::Row row;
  rows_.read(state, row);
  double total = kImpossible;
  for (size_t index = 0; index < count; ++index) {
    const float share = count == 1 ? 1 : bits_as<float>(row[count + index]);
    total = log_add(total, std::log(share) + sources_[index].model.step(row[index], HTR_END) * kLn10);
  }
  return static_cast<float>(total);
}

Words::Words(const Options& options, size_t labels)
    : sources_(sources_of(options.words, labels)),
      closed_(options.closed_vocabulary),
      states_(sources_.size()),
      nodes_(sources_.size()),
      root_(nodes_.number({})) {
  for (const Source& source : sources_) require(static_cast<bool>(source.tree), "a word model needs its words");
  require(!closed_ || !sources_.empty(), "a closed vocabulary needs a lexicon");
}

uint32_t Words::start(bool begins) { return states_.number(first_states(sources_, begins)); }

uint32_t Words::walk(uint32_t node, int32_t label) {
  if (node == kNone) return kNone;
  Rows::Row row;
  nodes_.read(node, row);
  bool leads_on = false;
  for (size_t index = 0; index < sources_.size(); ++index) {
    const Tree& tree = sources_[index].tree;
    const LabelSpelling& spelling = sources_[index].spellings[label];
    uint32_t next = tree.walk(row[index], as_text(spelling.text));
    if (next == kNone && !closed_ && spelling.stand_in.size) next = tree.walk(row[index], as_text(spelling.stand_in));
    leads_on |= (row[index] = next) != kNone;
  }
  return leads_on ? nodes_.number(row) : kNone;
}

bool Words::is_word(uint32_t node) const {
  if (node == kNone) return false;
  Rows::Row row;
  nodes_.read(node, row);
  for (size_t index = 0; index < sources_.size(); ++index)
    if (sources_[index].tree.token(row[index]) != kNone) return true;
  return false;
}

float Words::look_ahead(uint32_t node) const {
  if (node == kNone) return kImpossible;
  if (sources_.size() == 1) return sources_[0].tree.look_ahead(node) * kLn10;
  Rows::Row row;
  nodes_.read(node, row);
  float total = 0;
  for (size_t index = 0; index < sources_.size(); ++index)
    total += sources_[index].share * std::exp(sources_[index].tree.look_ahead(row[index]) * kLn10);
  return std::log(total);
}

float Words::close_word(uint32_t& state, uint32_t node, float spelled) {
  Rows::Row states, nodes;
  states_.read(state, states);
  if (node != kNone) nodes_.read(node, nodes);
  double total = kImpossible;
  bool is_known = false;
  for (size_t index = 0; index < sources_.size(); ++index) {
    const Source& source = sources_[index];
    const uint32_t token = node == kNone ? kNone : source.tree.token(nodes[index]);
    float score;
    if (source.model && token != kNone && token != HTR_UNKNOWN) {
      score = source.model.step(states[index], token) * kLn10;
      is_known = true;
    } else {
      // How much likelier an unknown word is here than anywhere. Models disagree too much on <unk> to use it as it is.
      const float here =
          source.model ? (source.model.step(states[index], HTR_UNKNOWN) - source.unknown_alone) * kLn10 : 0;
      if (index == 0) spelled += here;
      score = token == kNone ? kImpossible : here + source.listed_word;
    }
    total = sources_.size() == 1 ? score : log_add(total, std::log(source.share) + score);
  }
  state = states_.number(states);
  return is_known ? static_cast<float>(total) : std::max(static_cast<float>(total), spelled);
}

float Words::close_mark(uint32_t& state, int32_t label, float spelled) {
  Rows::Row states;
  states_.read(state, states);
  double total = kImpossible;
  for (size_t index = 0; index < sources_.size(); ++index) {
    const Source& source = sources_[index];
    const Span<uint32_t> token(source.spellings[label].tokens);
    // A model that lacks the mark keeps its history, since its text may have had the punctuation removed.
    if (source.model && token.size() && token[0] != HTR_UNKNOWN)
      total = log_add(total, std::log(source.share) + source.model.step(states[index], token[0]) * kLn10);
  }
  state = states_.number(states);
  return total > kImpossible ? static_cast<float>(total) : spelled;
}

}  // namespace htr
