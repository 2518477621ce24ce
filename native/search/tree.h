// A lexicon as a tree of UTF-8 bytes, so that one tree serves every alphabet. Nodes are in breadth-first order.
#pragma once

#include <vector>

#include "table.h"

namespace htr {

struct Spelling {
  std::string_view text;
  uint32_t token;
  float score;  // log10 probability with no history
};

class Tree {
 public:
  static constexpr uint32_t kRoot = 0;

  // Of spellings that are equal, the likeliest is kept.
  static std::string build(std::vector<Spelling> spellings, int score_bits);

  explicit Tree(htr_bytes tree) {
    if (std::string_view bytes = as_text(tree); !bytes.empty()) {
      nodes_ = Table(bytes);
      require(nodes_.rows() > 1, "a lexicon tree is damaged");
    }
  }

  explicit operator bool() const { return nodes_.rows() > 0; }

  // The node that `text` leads to from `node`, or kNone, which itself leads nowhere.
  uint32_t walk(uint32_t node, std::string_view text) const {
    for (size_t index = 0; index < text.size() && node != kNone; ++index)
      node = nodes_.find(nodes_.get(node, kFirstChild), children_end(node), static_cast<uint8_t>(text[index]));
    return node;
  }

  // The token of the word that ends at `node`, or kNone.
  uint32_t token(uint32_t node) const { return node == kNone ? kNone : nodes_.get(node, kTokenPlusOne) - 1; }

  // The token that is spelled `text`, or else `other`, or HTR_UNKNOWN.
  uint32_t find(std::string_view text, std::string_view other = {}) const {
    const uint32_t found = *this ? token(walk(kRoot, text)) : kNone;
    return found != kNone && found != HTR_UNKNOWN ? found : other.empty() ? uint32_t{HTR_UNKNOWN} : find(other);
  }

  // The log10 probability, with no history, of all the words that pass through `node`.
  float look_ahead(uint32_t node) const { return node == kNone ? kImpossible : nodes_.score(node); }

  // Every spelling, each followed by a newline.
  std::string list() const;

 private:
  enum Column { kByte, kFirstChild, kTokenPlusOne };  // an extra row ends the last node's children

  uint32_t children_end(uint32_t node) const { return std::min(nodes_.get(node + 1, kFirstChild), nodes_.rows() - 1); }

  Table nodes_;
};

}  // namespace htr
