// Reads ARPA text into sorted n-grams, and compiles those into the automaton of ngrams.h.
#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "span.h"

namespace htr {

struct Ngram {
  uint32_t history;  // its index among the n-grams that are one token shorter
  uint32_t token;
  float score, backoff;
};

// The n-grams of one length, sorted by history and token.
struct Order {
  std::vector<Ngram> ngrams;
  std::vector<uint32_t> first;  // for each shorter n-gram and one more, where its continuations start in `ngrams`
};

class ArpaReader {
 public:
  void feed(std::string_view lines);
  // Both throw unless the whole file has been fed.
  const std::vector<Order>& orders() const;
  const std::deque<std::string>& tokens() const;

 private:
  enum class Part { kPreamble, kCounts, kNgrams, kDone };

  void read_line(std::string_view line);
  void read_count(std::string_view line);
  void read_heading();
  void read_ngram();
  void add_unigram(std::string_view text, float score, float backoff);
  void finish_order();
  uint32_t find_history();
  uint32_t known_token(std::string_view text) const;
  float number(std::string_view text) const;
  void require_whole() const;
  [[noreturn]] void fail(const std::string& cause) const;

  Part part_ = Part::kPreamble;
  uint64_t line_number_ = 0, read_in_order_ = 0;
  std::vector<std::string_view> fields_;
  std::vector<uint64_t> counts_;
  std::vector<Order> orders_;
  std::deque<std::string> tokens_;  // a deque never moves the strings that the map's keys view
  std::unordered_map<std::string_view, uint32_t> numbers_;
};

std::string compile(const std::vector<Order>& orders, int score_bits);

}  // namespace htr
