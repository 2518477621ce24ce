/* CTC beam search with n-gram models. The caller owns all input memory, so models can be mapped from files.
 * Nothing is global and no call changes its input: any number of threads may search at once. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define HTR_API __declspec(dllexport)
#else
#define HTR_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  const void* data;
  size_t size; /* in bytes */
} htr_bytes;

/* Functions that take one return 0 and their result in it, or 1 and a UTF-8 message. Release it in both cases. */
typedef struct {
  htr_bytes bytes;
  void* owner;
} htr_output;

HTR_API void htr_release(htr_output* output);

/* Token numbers of <unk>, <s> and </s>. The other tokens follow in the order of the ARPA file. */
enum { HTR_UNKNOWN = 0, HTR_BEGIN = 1, HTR_END = 2 };

/* Returns log10 P(token | *state) and moves *state past the token. State 0 is the empty history. */
typedef float (*htr_step)(uint32_t* state, uint32_t token);

/* A compiled n-gram model, or a function that stands for one, or neither. */
typedef struct {
  htr_bytes compiled;
  htr_step step;
} htr_model;

/* Parses ARPA text, which is fed in whole lines. */
typedef struct htr_arpa htr_arpa;
HTR_API htr_arpa* htr_arpa_new(void);
HTR_API void htr_arpa_delete(htr_arpa* arpa);
HTR_API int htr_arpa_feed(htr_arpa* arpa, htr_bytes lines, htr_output* nothing);
/* `score_bits` is 32 for exact scores, or 4 to 16 to round them. */
HTR_API int htr_arpa_compile(const htr_arpa* arpa, int32_t score_bits, htr_output* compiled);
/* The tokens by number, each followed by a newline. */
HTR_API int htr_arpa_tokens(const htr_arpa* arpa, htr_output* tokens);

/* Float log10 probabilities of uint32 `tokens`: each after those before it or, if `apart`, with no history. */
HTR_API int htr_model_scores(const htr_model* model, htr_bytes tokens, int32_t apart, htr_output* scores);
/* One byte: whether the model lists every one of `tokens` after those before it, and so never backs off. */
HTR_API int htr_model_lists(const htr_model* model, htr_bytes tokens, htr_output* answer);

/* A lexicon tree of `spellings`, each followed by a newline, with their uint32 tokens and float log10 probabilities. */
HTR_API int htr_tree_build(htr_bytes spellings, htr_bytes tokens, htr_bytes scores, int32_t score_bits,
                           htr_output* tree);
/* The uint32 token of each of `spellings`; HTR_UNKNOWN for those that the tree lacks. */
HTR_API int htr_tree_find(htr_bytes tree, htr_bytes spellings, htr_output* tokens);
/* The tree's spellings, each followed by a newline. */
HTR_API int htr_tree_list(htr_bytes tree, htr_output* spellings);

typedef struct {
  htr_bytes text;    /* UTF-8 */
  int32_t is_mark;   /* punctuation or a symbol: a word may end before it and start after it */
  int32_t is_hyphen; /* it may break a word at the end of a line */
} htr_label;

/* How one model writes a label. */
typedef struct {
  htr_bytes text, stand_in; /* what it matches in the tree; and what it may match instead, or empty */
  htr_bytes tokens;         /* uint32: a character model's spelling, or a word model's token for a mark */
  float unseen;             /* natural log probability of each of a character model's `tokens` that is HTR_UNKNOWN */
} htr_spelling;

/* One part of a mixture: a character model, or a tree of words with or without their model. */
typedef struct {
  htr_model model;
  htr_bytes tree;
  htr_bytes spellings; /* htr_spelling, one for each label */
  float share;         /* above zero */
  float listed_word;   /* log10 probability of a word of the tree that the model lacks */
} htr_source;

typedef struct {
  float word_lm, char_lm, word_bonus, char_bonus, unknown_word, unknown_char, hot_word;
} htr_weights;

typedef struct {
  htr_bytes log_probs; /* float (frames, classes): finite natural logs, blank last */
  int32_t classes;
  int32_t separator; /* the class between words, or -1 */
} htr_line;

typedef struct {
  htr_bytes labels;       /* htr_label, one for each class but the blank */
  htr_bytes chars, words; /* htr_source, up to 16 of each, the main one first */
  htr_bytes hot_words;    /* a tree, or empty */
  htr_bytes before;       /* int32: the last labels of the line before, or empty */
  /* Empty, or the texts that may be read, as uint32 places of a deterministic automaton that starts at the first.
   * A place is the fewest labels to a match, a count, that many labels in rising order, and their places' offsets. */
  htr_bytes pattern;
  int32_t closed_vocabulary;
  int32_t beam, count;
  htr_weights weights;
} htr_options;

/* One label of a result. Every reading starts with a row whose label is -1 and whose `score` is the reading's. */
typedef struct {
  double score; /* what the language models added at this label */
  int32_t label;
  int32_t start, end; /* frames */
  float margin;       /* of the label's word over the best reading without it */
} htr_row;

/* Up to `count` different readings, best first, as htr_row. None if no text of the pattern fits in the line. */
HTR_API int htr_beam_search(const htr_line* line, const htr_options* options, htr_output* rows);
/* The likeliest path that spells the int32 `labels`, as htr_row. */
HTR_API int htr_align(const htr_line* line, htr_bytes labels, htr_output* rows);

/* Symbols of an index that are no letters. No path crosses a wall. */
enum { HTR_BLANK = 0, HTR_SPACE = 1, HTR_WALL = 2 };

typedef struct {
  uint32_t start, end; /* the first entries of the frames at which the pattern's second and last symbols begin */
  uint32_t cost;
} htr_spot;

/* The places where the uint16 symbols of `pattern`, which starts with a space, cost `most` or less, as htr_spot.
 * A uint16 entry has a symbol in its low 11 bits, then 4 bits of cost, and a top bit that starts a new frame.
 * A symbol that a frame does not list costs `absent`. */
HTR_API int htr_spot_pattern(htr_bytes entries, htr_bytes pattern, uint32_t absent, uint32_t most, htr_output* spots);

#ifdef __cplusplus
}
#endif
