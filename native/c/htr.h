/* Reads lines of handwriting as `htr-decode` does: a model from `htr-export --raw`, its language models and its tuned
 * settings. docs/embedding.md says how to build it.
 *
 *   htr_recognizer* recognizer = htr_open("raw.onnx", NULL);
 *   htr_reading* line = htr_read(recognizer, pixels, width, height, width, 0);
 *   puts(line ? line->text : htr_error());
 *   htr_free(line);
 *   htr_close(recognizer);
 *
 * A function that fails returns NULL, and htr_error says why. None prints, aborts or throws. Any number of threads may
 * use one recogniser at once, until it is closed. All text is UTF-8, paths too. */
#ifndef HTR_H
#define HTR_H

#include <stddef.h>
#include <stdint.h>

#ifndef _WIN32
#define HTR_PUBLIC __attribute__((visibility("default")))
#elif defined(htr_EXPORTS)
#define HTR_PUBLIC __declspec(dllexport)
#else
#define HTR_PUBLIC __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Start from all zeros, which are the defaults. The strings are copied. */
typedef struct {
  /* Where the bundled *.htrlm files and default.search.json lie. Default: beside the model. */
  const char* bundled_folder;
  /* A code such as "en", "fr" or "de"; only that language's models are loaded. Default: found out for each line. */
  const char* language;
  /* .htrlm files to mix with those that the model names, and then NULL. "default" stands for the bundled ones, and
   * "none" leaves the model's own out. */
  const char* const* lm;
  /* Settings from `htr-eval --tune`. Default: NAME.search.json beside NAME.onnx, if it is there and is for this model.
   */
  const char* search;
  /* onnxruntime's shared library, 1.17 or newer. Default: the one beside this library, or else the system's. */
  const char* onnxruntime;
  int32_t greedy;  /* if not 0, take each frame's likeliest character and use no language model */
  int32_t beam;    /* up to 100000. Default: 48 */
  int32_t threads; /* that share the network's work on one line. Default: 1 */
} htr_options;

/* Confidences run from 0 to 1. A box is the columns from x0 up to x1, over the image's whole height. */
typedef struct {
  const char* text;
  float confidence;
  int32_t x0, x1;
} htr_character;

/* What stands between spaces, punctuation included. */
typedef struct {
  const char* text;
  float confidence; /* the chance that the whole word is right */
  int32_t x0, x1;
  const htr_character* characters; /* from left to right */
  size_t character_count;
} htr_word;

typedef struct {
  const char* text;
  double score; /* a natural log; compare only within a line */
} htr_alternative;

typedef struct {
  const char* text;      /* in reading order, with accents composed */
  float confidence;      /* the expected share of right characters */
  const char* language;  /* the code that was given or found out, or "" */
  const htr_word* words; /* in reading order */
  size_t word_count;
  const htr_alternative* nbest; /* best first, `text` included */
  size_t nbest_count;
} htr_reading;

typedef struct htr_recognizer htr_recognizer;

/* Loads and checks the model and all the files that it reads with. `options` may be NULL.
 * The first call sets ORT_DISABLE_TELEMETRY=1 unless that has a value, so make it before other threads read the
 * environment. */
HTR_PUBLIC htr_recognizer* htr_open(const char* model, const htr_options* options);

/* Reads one line as it was cut out: `height` rows of `width` shades of grey, 0 black to 255 white, each row `stride`
 * bytes after the one before. The ink may be dark or light. The limit is 50 million pixels.
 * `nbest` is the most different readings to list, from 0 to 1000. */
HTR_PUBLIC htr_reading* htr_read(const htr_recognizer* recognizer, const uint8_t* pixels, int32_t width, int32_t height,
                                 size_t stride, int32_t nbest);

/* A JSON object with the `engine`, the `language_models` and the `settings` file in use. It lasts until htr_close. */
HTR_PUBLIC const char* htr_describe(const htr_recognizer* recognizer);

/* Why this thread's last failed call failed. It lasts until the thread's next failure. */
HTR_PUBLIC const char* htr_error(void);

/* Both take NULL too. A reading may outlive its recogniser. */
HTR_PUBLIC void htr_free(htr_reading* reading);
HTR_PUBLIC void htr_close(htr_recognizer* recognizer);

#ifdef __cplusplus
}
#endif
#endif
