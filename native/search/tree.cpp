#include "tree.h"

namespace htr {
namespace {

struct Node {
  uint32_t first, end, depth;  // the sorted spellings that pass through it, which share `depth` bytes
  uint32_t first_child = 0, token = kNone;
  double probability = 0;
};

std::vector<Node> grow(const std::vector<Spelling>& spellings) {
  std::vector<Node> nodes{{0, static_cast<uint32_t>(spellings.size()), 0}};
  for (size_t index = 0; index < nodes.size(); ++index) {
    uint32_t first = nodes[index].first;
    const uint32_t end = nodes[index].end, depth = nodes[index].depth;
    nodes[index].first_child = static_cast<uint32_t>(nodes.size());
    if (first < end && spellings[first].text.size() == depth) {
      nodes[index].token = spellings[first].token;
      nodes[index].probability = std::pow(10.0, spellings[first].score);
      while (first < end && spellings[first].text.size() == depth) ++first;
    }
    for (uint32_t next = first; first < end; first = next) {
      while (next < end && spellings[next].text[depth] == spellings[first].text[depth]) ++next;
      nodes.push_back({first, next, depth + 1});
    }
  }
  return nodes;
}

}  // namespace

std::string Tree::build(std::vector<Spelling> spellings, int score_bits) {
  size_t largest_token = 0, total_bytes = spellings.size();
  for (const Spelling& spelling : spellings) {
    require(spelling.token != kNone && std::isfinite(spelling.score), "a spelling has no token or no probability");
    largest_token = std::max<size_t>(largest_token, spelling.token);
    total_bytes += spelling.text.size();
  }
  require(total_bytes < kNone - 2, "the lexicon is over 4 GB");
  std::sort(spellings.begin(), spellings.end(), [](const Spelling& a, const Spelling& b) {
    return a.text != b.text ? a.text < b.text : a.score > b.score;
  });
  std::vector<Node> nodes = grow(spellings);
  const auto count = static_cast<uint32_t>(nodes.size());
  std::vector<float> look_aheads(count);
  ScoreRange range;
  for (uint32_t index = count, end = count; index-- > 0; end = nodes[index].first_child) {
    for (uint32_t child = nodes[index].first_child; child < end; ++child)
      nodes[index].probability += nodes[child].probability;
    look_aheads[index] = static_cast<float>(std::log10(std::clamp(nodes[index].probability, 1e-30, 1.0)));
    range.include(look_aheads[index]);
  }
  TableWriter table(count + 1, {255, count, largest_token + 1}, score_bits, range);
  for (uint32_t index = 0; index < count; ++index) {
    const Node& node = nodes[index];
    if (index != kRoot) table.set(index, kByte, static_cast<uint8_t>(spellings[node.first].text[node.depth - 1]));
    table.set(index, kFirstChild, node.first_child);
    table.set(index, kTokenPlusOne, static_cast<uint32_t>(node.token + 1));
    table.set_score(index, look_aheads[index]);
  }
  table.set(count, kFirstChild, count);
  return table.bytes();
}

std::string Tree::list() const {
  std::string listing;
  if (!*this) return listing;
  std::vector<std::string> texts(nodes_.rows() - 1);
  for (uint32_t node = 0, child = 1; node < texts.size(); ++node) {
    if (token(node) != kNone) listing += texts[node] + '\n';
    for (; child < children_end(node); ++child)
      texts[child] = texts[node] + static_cast<char>(nodes_.get(child, kByte));
    texts[node] = std::string();
  }
  return listing;
}

}  // namespace htr
