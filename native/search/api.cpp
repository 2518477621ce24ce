// The C interface to models, trees, alignment and spotting.
#include <new>

#include "align.h"
#include "arpa.h"
#include "guarded.h"
#include "ngrams.h"
#include "spot.h"
#include "tree.h"

struct htr_arpa : htr::ArpaReader {};

using namespace htr;

void htr_release(htr_output* output) {
  delete static_cast<std::string*>(output->owner);
  *output = {};
}

htr_arpa* htr_arpa_new() {
  try {
    return new htr_arpa();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void htr_arpa_delete(htr_arpa* arpa) { delete arpa; }

int htr_arpa_feed(htr_arpa* arpa, htr_bytes lines, htr_output* nothing) {
  return guarded(nothing, [&] {
    if (!arpa) throw std::bad_alloc();
    arpa->feed(as_text(lines));
    return std::string();
  });
}

int htr_arpa_compile(const htr_arpa* arpa, int32_t score_bits, htr_output* compiled) {
  return guarded(compiled, [&] { return compile(arpa->orders(), score_bits); });
}

int htr_arpa_tokens(const htr_arpa* arpa, htr_output* tokens) {
  return guarded(tokens, [&] {
    std::string listing;
    for (const std::string& token : arpa->tokens()) listing.append(token).push_back('\n');
    return listing;
  });
}

int htr_model_scores(const htr_model* model, htr_bytes tokens, int32_t apart, htr_output* scores) {
  return guarded(scores, [&] {
    const Ngrams ngrams(*model);
    require(static_cast<bool>(ngrams), "the model is empty");
    std::string bytes;
    uint32_t state = 0;
    for (const uint32_t token : Span<uint32_t>(tokens)) {
      if (apart) state = 0;
      append(bytes, ngrams.step(state, token));
    }
    return bytes;
  });
}

int htr_model_lists(const htr_model* model, htr_bytes tokens, htr_output* answer) {
  return guarded(answer, [&] {
    const Ngrams ngrams(*model);
    require(static_cast<bool>(ngrams), "the model is empty");
    const Span<uint32_t> numbers(tokens);
    uint32_t state = 0;
    for (size_t index = 0; index < numbers.size(); ++index) {
      if (index > 0 && !ngrams.lists(state, numbers[index])) return std::string(1, false);
      ngrams.step(state, numbers[index]);
    }
    return std::string(1, true);
  });
}

int htr_tree_build(htr_bytes spellings, htr_bytes tokens, htr_bytes scores, int32_t score_bits, htr_output* tree) {
  return guarded(tree, [&] {
    const Span<uint32_t> numbers(tokens);
    const Span<float> log_probs(scores);
    require(numbers.size() == log_probs.size(), "each token needs one probability");
    std::string_view text = as_text(spellings);
    std::vector<Spelling> entries;
    for (size_t index = 0; index < numbers.size(); ++index) {
      entries.push_back({take_line(text), numbers[index], log_probs[index]});
      require(!entries.back().text.empty(), "each token needs one spelling");
    }
    return Tree::build(std::move(entries), score_bits);
  });
}

int htr_tree_find(htr_bytes tree, htr_bytes spellings, htr_output* tokens) {
  return guarded(tokens, [&] {
    const Tree lexicon(tree);
    require(static_cast<bool>(lexicon), "the tree is empty");
    std::string bytes;
    for (std::string_view text = as_text(spellings); !text.empty();) append(bytes, lexicon.find(take_line(text)));
    return bytes;
  });
}

int htr_tree_list(htr_bytes tree, htr_output* spellings) {
  return guarded(spellings, [&] { return Tree(tree).list(); });
}

int htr_align(const htr_line* posteriors, htr_bytes labels, htr_output* rows) {
  return guarded(rows, [&] {
    std::vector<htr_row> aligned;
    for (const int32_t label : Span<int32_t>(labels)) aligned.push_back({0, label, 0, 0, 0});
    const double score = align(Line(*posteriors), aligned, false);
    require(score > kImpossible, "the line has too few frames for its text");
    std::string bytes;
    append_reading(bytes, score, aligned);
    return bytes;
  });
}

int htr_spot_pattern(htr_bytes entries, htr_bytes pattern, uint32_t absent, uint32_t most, htr_output* spots) {
  return guarded(spots, [&] {
    std::string bytes;
    for (const htr_spot& found : spot(Span<uint16_t>(entries), Span<uint16_t>(pattern), absent, most))
      append(bytes, found);
    return bytes;
  });
}
