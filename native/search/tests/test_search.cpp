// Drives the C interface with random and damaged input, for the sanitizers and for other platforms.
// tests/search compares the results with exhaustive search and with kenlm.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <string>
#include <vector>

#include "../htr_search.h"

#define EXPECT(condition) ((condition) ? (void)0 : (std::printf("line %d: %s\n", __LINE__, #condition), std::exit(1)))

namespace search_test {

const std::string kWords = R"(\data\
ngram 1=6
ngram 2=3
ngram 3=1
\1-grams:
-2 <unk>
-99 <s> -0.5
-0.6 ab -0.25
-0.8 ba -0.125
-1.5 a'b
-1 '
\2-grams:
-0.3 <s> ab -0.0625
-0.4 ab ba -0.75
-0.2 ba '
\3-grams:
-1e-1 <s> ab ba
\end\
)";
const std::string kCharacters = R"(\data\
ngram 1=4
ngram 2=2
\1-grams:
-0.5 a -0.1
-0.5 b -0.2
-0.6 <space>
-1 </s>
\2-grams:
-0.2 a b
-0.3 b a
\end\
)";
const std::string kAlphabet = R"({"priors": null, "direction": "ltr", "labels": [
  {"text": "a", "plain": "a", "is": ["letter"]}, {"text": "b", "plain": "a", "is": ["letter"]},
  {"text": "'", "plain": "-", "is": ["mark"]}, {"text": " ", "plain": " ", "is": ["mark", "separator"]}]})";
constexpr int kClasses = 5, kSeparator = 3;

std::mt19937 generator;

template <class Container>
htr_bytes bytes_of(const Container& items) {
  return {items.data(), items.size() * sizeof items[0]};
}

// An output in memory of exactly its size, so that the sanitizer sees any read past it. Empty after a failure.
template <class T, class Function, class... Arguments>
std::vector<T> call(Function function, Arguments... arguments) {
  htr_output output;
  const bool failed = function(arguments..., &output);
  EXPECT(!failed || output.bytes.size > 0);
  std::vector<T> items(failed ? 0 : output.bytes.size / sizeof(T));
  if (!items.empty()) std::memcpy(items.data(), output.bytes.data, output.bytes.size);
  htr_release(&output);
  return items;
}

std::vector<char> compiled(const std::string& text, int score_bits) {
  htr_arpa* arpa = htr_arpa_new();
  call<char>(htr_arpa_feed, arpa, bytes_of(text));
  std::vector<char> model = call<char>(htr_arpa_compile, arpa, score_bits);
  htr_arpa_delete(arpa);
  return model;
}

const htr_alphabet* alphabet() {
  static htr_alphabet* made = nullptr;
  if (!made) call<char>(htr_alphabet_new, bytes_of(kAlphabet), &made);
  return made;
}

std::vector<char> tree_of(const std::string& spellings) {
  return call<char>(htr_tree_build, bytes_of(spellings), bytes_of(std::vector<uint32_t>{3, 4, 5}),
                    bytes_of(std::vector<float>{-0.6f, -0.8f, -1.5f}), 8);
}

struct Models {
  std::vector<char> chars = compiled(kCharacters, 8), words = compiled(kWords, 32);
  std::vector<char> tree = tree_of("ab\nba\na'b\n"), characters = tree_of("a\nb\n<space>\n");
};

// The bits of `mode` choose character models, word models, a closed vocabulary, hot words, and two of each model after
// another line.
std::vector<htr_row> search(const Models& models, const std::vector<float>& log_probs, int mode, int beam, int count) {
  const size_t copies = mode & 16 ? 2 : 1;
  const htr_model word_model{mode & 2 ? bytes_of(models.words) : htr_bytes{}, nullptr};
  const htr_bytes tree = bytes_of(models.tree);
  const std::vector<htr_part> chars(
      mode & 1 ? copies : 0,
      {{bytes_of(models.chars), nullptr}, bytes_of(models.characters), {}, {}, 1.0f / copies, 0, 0});
  const std::vector<htr_part> words(mode & (2 | 4) ? copies : 0,
                                    {word_model, tree, {"a", 1}, tree, 1.0f / copies, -4, 0});
  const std::vector<int32_t> before{0, 1, kSeparator, 1, beam % 3};
  const htr_mixture mixture{bytes_of(chars), bytes_of(words), -1, false, beam % 5 == 0, mode & 4};
  htr_query query{{0.5, 0.5, 0, 0.2, 0.5, -4, -2.5, 1}, {}, {}, {}, beam, count};
  if (mode & 8) query.hot_words = tree;
  if (mode & 16) query.before = bytes_of(before);
  return call<htr_row>(htr_find_readings, alphabet(), bytes_of(log_probs), &mixture, &query);
}

std::vector<float> random_line(size_t frames) {
  std::vector<float> log_probs(frames * kClasses);
  for (float& value : log_probs) value = -0.01f * (generator() % 900);
  return log_probs;
}

void scores_back_off() {
  const Models models;
  const htr_model model{bytes_of(models.words), nullptr};
  const auto scores = call<float>(htr_model_scores, &model, bytes_of(std::vector<uint32_t>{HTR_BEGIN, 3, 4, 0, 3}), 0);
  const float expected[] = {-99, -0.3f, -0.1f, -0.75f - 0.125f - 2, -0.6f};
  EXPECT(scores.size() == 5);
  for (int index = 0; index < 5; ++index) EXPECT(std::abs(scores[index] - expected[index]) < 1e-6);
}

void a_beam_sums_paths() {
  const float a = std::log(0.4f), blank = std::log(0.6f);
  const auto rows = search(Models(), {a, -50, -50, -50, blank, a, -50, -50, -50, blank}, 0, 8, 1);
  EXPECT(rows.size() == 2 && rows[1].label == 0 && std::abs(rows[0].score - (std::log(0.64) + 0.2 + 0.5)) < 1e-5);
}

void readings_are_ordered_and_aligned() {
  const Models models;
  for (int round = 0; round < 400; ++round) {
    const int frames = round % 7 ? generator() % 12 : generator() % 400;
    const std::vector<float> log_probs = random_line(frames);
    const auto rows = search(models, log_probs, round % 32, 1 + generator() % 30, 1 + generator() % 20);
    EXPECT(!rows.empty() && rows[0].label == -1);
    std::vector<int32_t> labels;
    for (size_t index = 1, head = 0; index < rows.size(); ++index) {
      const htr_row& row = rows[index];
      if (row.label < 0) {
        EXPECT(row.score <= rows[head].score + 1e-9);
        head = index;
      } else {
        EXPECT(rows[index - 1].end <= row.start && row.start < row.end && row.end <= frames);
        if (head == 0) labels.push_back(row.label);
      }
    }
    const htr_line line{bytes_of(log_probs), kClasses, kSeparator};
    EXPECT(call<htr_row>(htr_align, &line, bytes_of(labels)).size() == labels.size() + 1);
    const htr_settings settings{};
    const htr_bytes best{rows.data() + 1, labels.size() * sizeof(htr_row)};
    const auto spans = call<htr_span>(htr_find_words, alphabet(), bytes_of(log_probs), best, &settings, round % 3);
    EXPECT(spans.size() > labels.size());
    for (const htr_span& span : spans) EXPECT(span.confidence >= 0 && span.confidence <= 1 && span.left <= span.right);
  }
}

void bad_arguments_are_refused() {
  const Models models;
  EXPECT(search(models, {0, 0, NAN, 0, 0}, 0, 8, 1).empty());
  EXPECT(search(models, {0, 0, 0}, 0, 8, 1).empty());
  EXPECT(search(models, random_line(3), 0, 0, 1).empty());
  const std::vector<float> log_probs = random_line(2);
  const htr_line line{bytes_of(log_probs), kClasses, kSeparator};
  EXPECT(call<htr_row>(htr_align, &line, bytes_of(std::vector<int32_t>{4})).empty());
  EXPECT(call<htr_row>(htr_align, &line, bytes_of(std::vector<int32_t>{0, 0})).empty());
  for (size_t size = 0; size + 1 < kWords.size(); ++size) EXPECT(compiled(kWords.substr(0, size), 32).empty());
}

void damaged_files_are_survived() {
  int searched = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = kWords;
    text[generator() % text.size()] = "-0123e. \n\\ab"[generator() % 12];
    compiled(text, round % 2 ? 8 : 32);
    Models models;
    std::vector<char>& part = round % 3 == 0 ? models.chars : round % 3 == 1 ? models.words : models.tree;
    for (int hit = 0; hit < 2; ++hit) part[generator() % part.size()] = static_cast<char>(generator());
    searched += !search(models, random_line(10), 3 | (round & 28), 6, 3).empty();
    call<char>(htr_tree_list, bytes_of(models.tree));
  }
  EXPECT(searched > 1000);
}

void any_entries_can_be_scanned() {
  size_t found = 0;
  for (int round = 0; round < 300; ++round) {
    std::vector<uint16_t> entries(generator() % 200), pattern{HTR_SPACE, 3, 3, HTR_SPACE, 4, HTR_SPACE};
    for (uint16_t& entry : entries) entry = generator() & (round % 2 ? 0xFFFF : 0xF807);
    pattern.resize(round % 7);
    for (const htr_spot& spot : call<htr_spot>(htr_spot_pattern, bytes_of(entries), bytes_of(pattern), 16u, 60u)) {
      EXPECT(spot.start <= spot.end && spot.end < entries.size() && spot.cost <= 60);
      ++found;
    }
  }
  EXPECT(found > 100);
}

}  // namespace search_test

int main() {
  search_test::scores_back_off();
  search_test::a_beam_sums_paths();
  search_test::readings_are_ordered_and_aligned();
  search_test::bad_arguments_are_refused();
  search_test::damaged_files_are_survived();
  search_test::any_entries_can_be_scanned();
}
