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
  htr_bytes log_probs; /* float (frames, classes): finite natural logs, blank last */
  int32_t classes;
  int32_t separator; /* the class between words, or -1 */
} htr_line;

/* One label of a result. Every reading starts with a row whose label is -1 and whose `score` is the reading's. */
typedef struct {
  double score; /* the label's log probability in the language models */
  int32_t label;
  int32_t start, end; /* frames */
  float margin;       /* of the label's word over the best reading without it */
} htr_row;

/* The likeliest path that spells the int32 `labels`, as htr_row. */
HTR_API int htr_align(const htr_line* line, htr_bytes labels, htr_output* rows);

/* What a model writes, from the JSON that alphabet.h describes. Lines of it are the `log_probs` of htr_line. */
typedef struct htr_alphabet htr_alphabet;
HTR_API int htr_alphabet_new(htr_bytes description, htr_alphabet** alphabet, htr_output* nothing);
HTR_API void htr_alphabet_delete(htr_alphabet* alphabet);

typedef struct {
  htr_bytes contents;
  htr_bytes name; /* for messages */
} htr_file;

/* Checks a .htrlm file. Gives four uint64 offsets: of its JSON header, its automaton, its tree, and the tree's end. */
HTR_API int htr_model_open(const htr_file* file, htr_output* parts);

/* Decides how language models are mixed, as plan.h describes. Both are JSON objects.
 * `request`: own (each with name, hash, profile, size), bundled (their hash, or ""), has_lexicon, language, engine.
 * `answer`: own (hashes), bundled, backwards, language, key (of its tuned settings), shares (by language, or ""). */
HTR_API int htr_plan(const htr_alphabet* alphabet, htr_bytes request, htr_output* answer);

/* decode/search/weights.py describes them. */
typedef struct {
  double word_lm, char_lm, prior_scale, word_bonus, char_bonus, unknown_word, unknown_char, hot_word;
} htr_weights;

enum { HTR_WORD_FEATURES = 9, HTR_CHARACTER_FEATURES = 10 };

typedef struct {
  htr_weights weights;
  double word[HTR_WORD_FEATURES], character[HTR_CHARACTER_FEATURES]; /* the confidences' coefficients */
} htr_settings;

typedef struct {
  htr_bytes search;      /* the plan's key */
  htr_bytes fingerprint; /* of the model; empty for any */
  int32_t has_checksum;
} htr_settings_key;

/* The htr_settings that a search starts from. `bundled` is default.search.json, if `bundled_hash` is not empty. */
HTR_API int htr_first_settings(htr_bytes mode, int32_t has_priors, const htr_file* bundled, htr_bytes bundled_hash,
                               htr_output* settings);
/* The htr_settings that a .search.json file has for `key`, or nothing. */
HTR_API int htr_find_settings(const htr_file* file, const htr_settings_key* key, htr_output* settings);
/* The text of the file, which may be empty, with an entry for `key`. */
HTR_API int htr_add_settings(const htr_file* file, const htr_settings_key* key, const htr_settings* settings,
                             htr_output* text);

/* One part of a mixture: a character model, or a tree of words with or without their model. */
typedef struct {
  htr_model model;
  htr_bytes tokens;     /* the model's tree */
  htr_bytes characters; /* UTF-8: the commonest in the model's tokens */
  htr_bytes lexicon;    /* a tree; empty for a character model */
  float share;          /* above zero */
  float listed_word;    /* log10 probability of a word of the lexicon that the model lacks */
  int32_t is_listed;    /* the lexicon is the user's list, and not the model's own words */
} htr_part;

typedef struct {
  htr_bytes chars, words; /* htr_part, up to 16 of each, the main one first */
  double knows; /* how much the user's models hold of a language that the bundled ones lack, 0 to 1; otherwise -1 */
  int32_t folds_figures; /* the models see every digit as 0 */
  int32_t backwards;     /* search from the line's right end */
  int32_t closed;        /* read only the lexicons' words */
} htr_mixture;

typedef struct {
  htr_weights weights;
  htr_bytes hot_words; /* a tree, or empty */
  htr_bytes before;    /* int32: the last labels of the line before, in the order of the search, or empty */
  /* Empty, or the texts that may be read, as uint32 places of a deterministic automaton that starts at the first.
   * A place is the fewest labels to a match, a count, that many labels in rising order, and their places' offsets. */
  htr_bytes pattern;
  int32_t beam, count;
} htr_query;

/* The code of the bundled language that explains `lines`, which are htr_bytes, best. Unless `always`, nothing if the
 * general model does. `models` are the htr_part of the bundled character models, and a newline ends each of `names`. */
HTR_API int htr_choose_language(const htr_alphabet* alphabet, htr_bytes lines, htr_bytes names, htr_bytes models,
                                int32_t always, htr_output* language);
/* Up to `count` different readings, best first, as htr_row. None if no text of the pattern fits in the line. */
HTR_API int htr_find_readings(const htr_alphabet* alphabet, htr_bytes log_probs, const htr_mixture* mixture,
                              const htr_query* query, htr_output* rows);
/* The floats that this search sees in place of `log_probs`, for another engine. */
HTR_API int htr_line_scores(const htr_alphabet* alphabet, htr_bytes log_probs, int32_t folds_figures,
                            double prior_scale, htr_output* scores);

/* What a search had to take from a list: nothing, each word, or the whole line. */
enum { HTR_FREE = 0, HTR_HELD_WORDS = 1, HTR_HELD_LINE = 2 };

/* A line, a word or a label. */
typedef struct {
  double confidence;
  double left, right;   /* its edges, in frames */
  int32_t first, count; /* its labels */
} htr_span;

/* The htr_span of the reading whose labels are `rows`, then those of its labels, then those of its words. */
HTR_API int htr_find_words(const htr_alphabet* alphabet, htr_bytes log_probs, htr_bytes rows,
                           const htr_settings* settings, int32_t held, htr_output* spans);
/* The doubles that those confidences are computed from: the features of each label, then those of each word. */
HTR_API int htr_find_features(const htr_alphabet* alphabet, htr_bytes log_probs, htr_bytes rows,
                              const htr_settings* settings, htr_output* features);
/* A double: how much of its confidence an empty reading keeps, given the floats of the prepared image. */
HTR_API int htr_trust_in_emptiness(htr_bytes pixels, htr_output* share);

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
