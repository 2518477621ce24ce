#include "lattice.h"

#include <queue>
#include <unordered_map>
#include <unordered_set>

namespace htr {
namespace {

constexpr float kUnrivalled = 100;

using Path = std::vector<uint32_t>;  // a prefix for each label

// A reading yet to be spelled out: `head`, then what follows position `resume` in the reading that it branches from.
struct Branch {
  double score;
  uint32_t head, source, resume;
  int32_t before;  // rivals of the head count only if merged before this frame, which rules out loops

  bool operator<(const Branch& other) const { return score < other.score; }
};

class Reader {
 public:
  Reader(const Lattice& lattice, int32_t separator)
      : lattice_(lattice), separator_(separator), best_(path_to(lattice.endings[0].prefix)) {
    for (uint32_t position = 0; position < best_.size(); ++position) {
      if (position == 0 || label(best_[position - 1]) == separator_) word_starts_.push_back(position);
      word_at_.push_back(static_cast<uint32_t>(word_starts_.size() - 1));
    }
    measure_margins();
  }

  std::vector<Reading> best_readings(size_t count) const {
    std::priority_queue<Branch> branches;
    for (const Ending& ending : lattice_.endings) branches.push({ending.score, ending.prefix, kNone, 0, INT32_MAX});
    std::vector<Reading> readings;
    std::vector<Path> paths;
    std::unordered_set<uint64_t> seen;
    while (!branches.empty() && readings.size() < count) {
      const Branch branch = readings.empty() ? first_branch() : branches.top();
      if (!readings.empty()) branches.pop();
      Path path = path_to(branch.head);
      const uint32_t head_length = static_cast<uint32_t>(path.size());
      if (branch.source != kNone)
        path.insert(path.end(), paths[branch.source].begin() + branch.resume, paths[branch.source].end());
      const std::vector<uint64_t> words = word_hashes(trimmed(path));
      uint64_t hash = kNone;  // from a label, it would equal the hash of a longer word
      for (const uint64_t word : words) hash = mix(hash, word);
      if (!seen.insert(hash).second) continue;
      for (uint32_t position = 0; position < head_length && count > 1; ++position)
        for_rivals(path[position], [&](const Rival& rival) {
          const auto source = static_cast<uint32_t>(paths.size());
          if (rival.frame < branch.before)
            branches.push({branch.score - rival.deficit, rival.prefix, source, position + 1, rival.frame});
        });
      readings.push_back(
          spell_out(trimmed(path), branch.score, readings.empty() ? margins_ : lent_margins(words, branch)));
      paths.push_back(std::move(path));
    }
    return readings;
  }

 private:
  Branch first_branch() const { return {lattice_.endings[0].score, lattice_.endings[0].prefix, kNone, 0, INT32_MAX}; }
  const Prefix& at(uint32_t prefix) const { return lattice_.prefixes[prefix]; }
  int32_t label(uint32_t prefix) const { return at(prefix).context.label; }

  template <class Visit>
  void for_rivals(uint32_t prefix, Visit visit) const {
    for (uint32_t rival = at(prefix).first_rival; rival != kNone; rival = lattice_.rivals[rival].next)
      visit(lattice_.rivals[rival]);
  }

  // The labels of `prefix` from position `first` on.
  Path path_to(uint32_t prefix, uint32_t first = 0) const {
    Path path(at(prefix).length - first);
    for (size_t index = path.size(); index-- > 0; prefix = at(prefix).parent) path[index] = prefix;
    return path;
  }

  Path trimmed(Path path) const {
    if (!path.empty() && label(path.back()) == separator_) path.pop_back();
    return path;
  }

  std::vector<uint64_t> word_hashes(const Path& path) const {
    std::vector<uint64_t> hashes;
    for (size_t index = 0; index < path.size(); ++index) {
      if (index == 0 || label(path[index - 1]) == separator_) hashes.push_back(UINT64_MAX);
      if (label(path[index]) != separator_) hashes.back() = mix(hashes.back(), label(path[index]));
    }
    return hashes;
  }

  void measure_margins() {
    margins_.assign(word_starts_.size(), kUnrivalled);
    if (best_.empty()) return;
    for (const uint32_t prefix : best_)
      for_rivals(prefix, [&](const Rival& rival) { contest(prefix, rival.prefix, rival.deficit); });
    for (const Ending& ending : lattice_.endings)
      contest(best_.back(), ending.prefix, static_cast<float>(lattice_.endings[0].score - ending.score));
    const std::vector<uint64_t> words = word_hashes(best_);
    for (size_t word = 0; word < words.size(); ++word) {
      float& margin = margin_of_.try_emplace(words[word], kUnrivalled).first->second;
      margin = std::min(margin, margins_[word]);
    }
  }

  // Lowers to `deficit` the margin of each word of `own`, a prefix of the best reading, that `rival` lacks.
  void contest(uint32_t own, uint32_t rival, float deficit) {
    uint32_t fork = rival;
    while (at(fork).length > 0 && (at(fork).length > at(own).length || best_[at(fork).length - 1] != fork))
      fork = at(fork).parent;
    const uint32_t first_word = at(fork).length ? word_at_[at(fork).length - 1] : 0;
    const uint32_t first = word_starts_[first_word];
    std::vector<uint64_t> rival_words = word_hashes(path_to(rival, first));
    std::sort(rival_words.begin(), rival_words.end());
    uint32_t word = first_word;
    for (const uint64_t hash : word_hashes(path_to(own, first))) {
      if (!std::binary_search(rival_words.begin(), rival_words.end(), hash))
        margins_[word] = std::min(margins_[word], deficit);
      ++word;
    }
  }

  // A runner-up's words have the margins they have in the best reading; those it lacks are behind.
  std::vector<float> lent_margins(const std::vector<uint64_t>& words, const Branch& branch) const {
    std::vector<float> margins;
    for (const uint64_t word : words) {
      const auto found = margin_of_.find(word);
      const auto behind = static_cast<float>(branch.score - lattice_.endings[0].score);
      margins.push_back(found == margin_of_.end() ? behind : found->second);
    }
    return margins;
  }

  Reading spell_out(const Path& path, double score, const std::vector<float>& margins) const {
    Reading reading{score, {}};
    size_t word = 0;
    for (const uint32_t prefix : path) {
      const double gain = at(prefix).context.score() - at(at(prefix).parent).context.score();
      reading.rows.push_back({gain, label(prefix), at(prefix).born, 0, margins[word]});
      word += label(prefix) == separator_;
    }
    return reading;
  }

  const Lattice& lattice_;
  int32_t separator_;
  Path best_;
  std::vector<uint32_t> word_starts_, word_at_;
  std::vector<float> margins_;  // of the best reading's words
  std::unordered_map<uint64_t, float> margin_of_;
};

}  // namespace

std::vector<Reading> best_readings(const Lattice& lattice, int32_t separator, size_t count) {
  if (lattice.endings.empty()) return {};
  return Reader(lattice, separator).best_readings(count);
}

}  // namespace htr
