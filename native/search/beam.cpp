#include "beam.h"

#include <functional>
#include <queue>

#include "align.h"
#include "pattern.h"

namespace htr {
namespace {

struct Hypothesis {
  uint32_t prefix;
  double after_blank, on_label;  // log probabilities of the paths that are past the last label, and still on it
  double paths, score;           // their sum; and with the text's own score
};

// Tells, while a frame's candidates are still coming in, the score below which none can make the beam.
class Cutoff {
 public:
  Cutoff(size_t beam, double margin) : beam_(beam), margin_(margin) {}

  double value() const { return value_; }

  void reset() {
    best_.clear();
    value_ = -std::numeric_limits<double>::max();
  }

  // A candidate that cannot end the line may be a dead end, so the margin is not measured from it.
  void admit(double score, bool can_finish) {
    if (!(score >= value_)) return;
    best_.push_back(score);
    std::push_heap(best_.begin(), best_.end(), std::greater<>());
    if (best_.size() > beam_) {
      std::pop_heap(best_.begin(), best_.end(), std::greater<>());
      best_.pop_back();
    }
    if (can_finish) value_ = std::max(value_, score - margin_);
    if (best_.size() == beam_) value_ = std::max(value_, best_.front());
  }

 private:
  size_t beam_;
  double margin_, value_ = 0;
  std::vector<double> best_;  // a heap with the lowest on top
};

// How far behind the best a hypothesis may fall. A closed vocabulary or a pattern may have to force a text on the line.
double margin_for(const Options& options) {
  return options.closed_vocabulary || options.pattern.size ? 1e4 : 4 + std::sqrt(options.beam);
}

class BeamSearch {
 public:
  // A text stays in the beam only while `pace` frames are left for each label that the pattern still needs.
  BeamSearch(const Line& line, const Options& options, int pace)
      : line_(line),
        scorer_(options, line.separator()),
        pattern_(options.pattern),
        pace_(pace),
        width_(options.beam),
        cutoff_(width_, margin_for(options)) {
    for (int32_t label = 0; label < line.blank(); ++label) gains_.push_back(scorer_.largest_gain(label));
    for (Context start : scorer_.starts(options.before)) {
      start.matches = !pattern_ || pattern_.distance(start.place) == 0;
      enter_beam({prefixes().add({start}), 0, kImpossible, 0, start.score()});
    }
    size_t buckets = 16;
    while (buckets < 4 * width_) buckets *= 2;
    futures_.resize(buckets);
  }

  Lattice run() && {
    for (frame_ = 0; frame_ < line_.frames() && !beam_.empty(); ++frame_) {
      candidates_.clear();
      cutoff_.reset();
      keep_texts(line_[frame_]);
      extend_texts(line_[frame_]);
      select();
    }
    finish();
    return std::move(lattice_);
  }

 private:
  struct Future {
    uint64_t hash = 0;
    int32_t frame = -1;
    uint32_t slot = 0;
  };

  Prefixes& prefixes() { return lattice_.prefixes; }
  const Context& context(const Hypothesis& hypothesis) const { return lattice_.prefixes[hypothesis.prefix].context; }

  // The paths of `from` that `label` can follow as a new label.
  double paths_before(const Hypothesis& from, int32_t label) const {
    return context(from).label == label ? from.after_blank : from.paths;
  }

  bool can_finish(const Context& text) const { return text.matches && scorer_.can_finish(text); }

  // The frames that a text at `place` can spare after this one, at the search's pace.
  int64_t slack(uint32_t place) const {
    return line_.frames() - 1 - frame_ - (pattern_ && place != kNone ? int64_t{pace_} * pattern_.distance(place) : 0);
  }

  // Moves `text` past `label` in the pattern, if a match can still follow.
  bool follow_pattern(Context& text, int32_t label) const {
    if (text.place == kNone) return false;
    text.place = pattern_.walk(text.place, label);
    const bool may_be_last = label == line_.separator() && text.matches;
    if (may_be_last && slack(text.place) < 0) text.place = kNone;
    if (text.place == kNone) return may_be_last;
    text.matches = may_be_last || pattern_.distance(text.place) == 0;
    return slack(text.place) >= 0;
  }

  void add_candidate(uint32_t prefix, double after_blank, double on_label) {
    const Context& text = prefixes()[prefix].context;
    const double paths = log_add(after_blank, on_label), score = paths + text.score();
    candidates_.push_back({prefix, after_blank, on_label, paths, score});
    cutoff_.admit(score, can_finish(text));
  }

  // Carries each text of the beam over the frame. Its parent, if in the beam, always adds its paths here.
  void keep_texts(const float* frame) {
    const float blank = frame[line_.blank()];
    const double between_words = line_.separator() < 0 ? blank : log_add(blank, frame[line_.separator()]);
    for (const Hypothesis& own : beam_) {
      const Prefix& prefix = prefixes()[own.prefix];
      if (!prefix.context.matches && slack(prefix.context.place) < 1 - pace_) continue;  // this frame is a blank
      const int32_t label = prefix.context.label;
      const uint32_t parent_slot = prefix.parent == kNone ? kNone : prefixes()[prefix.parent].slot;
      const double arriving = parent_slot == kNone ? kImpossible : paths_before(beam_[parent_slot], label);
      if (label != line_.separator())
        add_candidate(own.prefix, own.paths + blank, log_add(own.on_label, arriving) + frame[label]);
      else
        add_candidate(own.prefix, own.paths + between_words, label < 0 ? kImpossible : arriving + frame[label]);
    }
  }

  void extend_texts(const float* frame) {
    rank_labels(frame);
    // Likely labels first, since they raise the cutoff soonest.
    for (const int32_t label : labels_) {
      for (const Hypothesis& from : beam_) {
        if (from.score + frame[label] + gains_[label] < cutoff_.value()) break;
        extend(from, label, frame[label]);
      }
    }
  }

  void rank_labels(const float* frame) {
    const double lowest = cutoff_.value() - beam_[0].score;
    labels_.clear();
    for (int32_t label = 0; label < line_.blank(); ++label)
      if (frame[label] + gains_[label] >= lowest) labels_.push_back(label);
    std::sort(labels_.begin(), labels_.end(), [frame](int32_t a, int32_t b) { return frame[a] > frame[b]; });
    has_pruned_ |= labels_.size() < static_cast<size_t>(line_.blank());
  }

  void extend(const Hypothesis& from, int32_t label, float log_prob) {
    if (label == line_.separator() && context(from).label == label) return;
    const double paths = paths_before(from, label) + log_prob;
    if (paths + context(from).score() + gains_[label] < cutoff_.value()) return;
    Context text = context(from), nexts[2];
    if (pattern_ && !follow_pattern(text, label)) return;
    for (int index = 0, count = scorer_.extend(text, label, cutoff_.value() - paths, nexts); index < count; ++index) {
      if (!(paths + nexts[index].score() >= cutoff_.value())) continue;
      const uint32_t child = child_of(from.prefix, nexts[index]);
      if (prefixes()[child].slot == kNone) add_candidate(child, kImpossible, paths);
    }
  }

  uint32_t child_of(uint32_t parent, const Context& context) {
    for (uint32_t child = prefixes()[parent].first_child; child != kNone; child = prefixes()[child].next_sibling) {
      const Context& other = prefixes()[child].context;
      if (other.label == context.label && other.token == context.token) return child;
    }
    Prefix& above = prefixes()[parent];
    Prefix child{context, above.recent_labels << 16 | static_cast<uint16_t>(context.label + 1), parent};
    child.next_sibling = above.first_child;
    child.length = above.length + 1;
    child.born = frame_;
    return above.first_child = prefixes().add(child);
  }

  // Makes the best candidates the new beam. Without a pattern, one of them can always end the line.
  void select() {
    for (const Hypothesis& old : beam_) prefixes()[old.prefix].slot = kNone;
    beam_.clear();
    const auto begin = candidates_.begin();
    auto end =
        std::partition(begin, candidates_.end(), [&](const Hypothesis& h) { return h.score >= cutoff_.value(); });
    std::sort(begin, end, [](const Hypothesis& a, const Hypothesis& b) { return a.score > b.score; });
    end = begin + std::min<ptrdiff_t>(end - begin, width_);
    has_pruned_ |= end != candidates_.end();
    // Merging only approximates the loser's later paths, so a search that has lost nothing yet stays exact.
    for (auto candidate = begin; candidate != end; ++candidate)
      if (!has_pruned_ || !merge_into_better(*candidate)) enter_beam(*candidate);
    const auto can_end = [&](const Hypothesis& hypothesis) { return can_finish(context(hypothesis)); };
    if (std::any_of(beam_.begin(), beam_.end(), can_end)) return;
    const Hypothesis* best = nullptr;
    for (auto candidate = end; candidate != candidates_.end(); ++candidate)
      if (can_end(*candidate) && (!best || candidate->score > best->score)) best = &*candidate;
    if (best) enter_beam(*best);
  }

  void enter_beam(const Hypothesis& hypothesis) {
    prefixes()[hypothesis.prefix].slot = static_cast<uint32_t>(beam_.size());
    beam_.push_back(hypothesis);
  }

  // Without merging, the beam fills with texts that differ only in words long past.
  bool merge_into_better(const Hypothesis& candidate) {
    const uint64_t hash = mix(context(candidate).future(), prefixes()[candidate.prefix].recent_labels);
    const size_t mask = futures_.size() - 1;
    size_t bucket = hash & mask;
    while (futures_[bucket].frame == frame_ && futures_[bucket].hash != hash) bucket = (bucket + 1) & mask;
    Future& future = futures_[bucket];
    if (future.frame != frame_) {
      future = {hash, frame_, static_cast<uint32_t>(beam_.size())};
      return false;
    }
    const Hypothesis& better = beam_[future.slot];
    uint32_t& first_rival = prefixes()[better.prefix].first_rival;
    for (uint32_t rival = first_rival; rival != kNone; rival = lattice_.rivals[rival].next)
      if (lattice_.rivals[rival].prefix == candidate.prefix) return true;
    lattice_.rivals.push_back(
        {candidate.prefix, first_rival, frame_, static_cast<float>(better.score - candidate.score)});
    first_rival = static_cast<uint32_t>(lattice_.rivals.size() - 1);
    return true;
  }

  void finish() {
    // A text and the same with a final separator are one reading. The likelier of the two stands for both.
    std::vector<double> paths;
    for (const Hypothesis& own : beam_) paths.push_back(own.paths);
    for (size_t slot = 0; slot < beam_.size(); ++slot) {
      const uint32_t twin = prefixes()[without_final_separator(beam_[slot].prefix)].slot;
      if (twin == kNone || twin == slot) continue;
      const bool own_is_likelier = paths[slot] > paths[twin];
      paths[own_is_likelier ? slot : twin] = log_add(paths[slot], paths[twin]);
      paths[own_is_likelier ? twin : slot] = kImpossible;
    }
    for (size_t slot = 0; slot < beam_.size(); ++slot) {
      const Prefix& text = prefixes()[without_final_separator(beam_[slot].prefix)];
      if (!can_finish(text.context)) continue;
      double score = scorer_.finish(text.context);
      if (text.length > 0)
        score = std::max(score, scorer_.finish_broken(prefixes()[text.parent].context, text.context.label));
      score += paths[slot];
      if (std::isfinite(score)) lattice_.endings.push_back({beam_[slot].prefix, score});
    }
    require(pattern_ || !lattice_.endings.empty(), "the language model gives no text a score");
    std::stable_sort(lattice_.endings.begin(), lattice_.endings.end(),
                     [](const Ending& a, const Ending& b) { return a.score > b.score; });
  }

  uint32_t without_final_separator(uint32_t prefix) const {
    const Prefix& own = lattice_.prefixes[prefix];
    return own.length > 0 && own.context.label == line_.separator() ? own.parent : prefix;
  }

  const Line& line_;
  const Scorer scorer_;
  const Pattern pattern_;
  const int pace_;
  const size_t width_;
  Cutoff cutoff_;
  std::vector<float> gains_;  // the most that each label can add to a score
  Lattice lattice_;
  int32_t frame_ = 0;
  bool has_pruned_ = false;
  std::vector<Hypothesis> beam_, candidates_;  // the beam is sorted, best first
  std::vector<int32_t> labels_;
  std::vector<Future> futures_;  // a hash table of this frame's beam
};

}  // namespace

std::vector<Reading> beam_search(const Line& line, const Options& options) {
  require(options.count >= 1, "at least one reading must be asked for");
  require(options.beam >= 1 && options.beam <= 1'000'000, "the beam is out of range");
  require(Span<SearchLabel>(options.labels).size() == static_cast<size_t>(line.blank()),
          "the labels do not fit the posteriors");
  // One frame a label loses no text, but can end in a double letter with no room for its blank. Two cannot.
  Lattice lattice = BeamSearch(line, options, 1).run();
  if (lattice.endings.empty()) lattice = BeamSearch(line, options, 2).run();
  std::vector<Reading> readings;
  for (Reading& reading : best_readings(lattice, line.separator(), options.count)) {
    // A runner-up is pieced together from rivals, and now and then the pieces need more frames than there are.
    if (align(line, reading.rows, true) > kImpossible) readings.push_back(std::move(reading));
  }
  return readings;
}

}  // namespace htr
