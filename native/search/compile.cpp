#include "arpa.h"
#include "ngrams.h"

namespace htr {
namespace {

// Where the continuations of an n-gram start among the next order's n-grams.
uint32_t first_continuation(const std::vector<Order>& orders, size_t order, size_t index) {
  return order + 1 < orders.size() ? orders[order + 1].first[index] : 0;
}

bool is_state(const std::vector<Order>& orders, size_t order, size_t index) {
  return orders[order].ngrams[index].backoff != 0 ||
         first_continuation(orders, order, index) != first_continuation(orders, order, index + 1);
}

struct Census {
  size_t states = 1, arcs = 0;
  ScoreRange scores, backoffs;

  explicit Census(const std::vector<Order>& orders) {
    for (size_t order = 0; order < orders.size(); ++order) {
      for (size_t index = 0; index < orders[order].ngrams.size(); ++index, ++arcs) {
        states += is_state(orders, order, index);
        scores.include(orders[order].ngrams[index].score);
        backoffs.include(orders[order].ngrams[index].backoff);
      }
    }
  }
};

}  // namespace

std::string compile(const std::vector<Order>& orders, int score_bits) {
  const Census census(orders);
  TableWriter states(census.states + 1, {census.arcs, census.states, 0}, score_bits, census.backoffs);
  TableWriter arcs(census.arcs, {orders[0].ngrams.size(), census.states, 0}, score_bits, census.scores);
  states.set(static_cast<uint32_t>(census.states), Ngrams::kFirstArc, census.arcs);
  // Shorter n-grams come first, so the part that is already written can tell where a longer one backs off to.
  const Ngrams written(states, arcs);
  std::vector<uint32_t> history_states, own_states;
  uint32_t arc = 0, last_state = 0;
  for (size_t order = 0; order < orders.size(); ++order) {
    const std::vector<Ngram>& ngrams = orders[order].ngrams;
    const size_t next_order_arc = arc + ngrams.size();
    own_states.assign(ngrams.size(), 0);
    for (size_t index = 0; index < ngrams.size(); ++index, ++arc) {
      const Ngram& ngram = ngrams[index];
      uint32_t next = 0;
      if (order > 0) {
        next = states.get(history_states[ngram.history], Ngrams::kShorter);
        written.step(next, ngram.token);
      }
      if (is_state(orders, order, index)) {
        const uint32_t state = own_states[index] = ++last_state;
        states.set(state, Ngrams::kFirstArc, next_order_arc + first_continuation(orders, order, index));
        states.set(state, Ngrams::kShorter, next);
        states.set_score(state, ngram.backoff);
        next = state;
      }
      arcs.set(arc, Ngrams::kToken, ngram.token);
      arcs.set(arc, Ngrams::kNext, next);
      arcs.set_score(arc, ngram.score);
    }
    history_states.swap(own_states);
  }
  return states.bytes() + arcs.bytes();
}

}  // namespace htr
