/* Drives the library for tests/embedding: read_lines MODEL [OPTION=VALUE]... < LINES
 * Each line comes as two int32, its width and height, and its pixels. Prints the recogniser's description and then each
 * reading as JSON, as `htr-decode --format jsonl` does. Several threads read at once if `readers` says so. */
#include <htr.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 4096, MOST_READERS = 16, MOST_MODELS = 16, ROW_PADDING = 3 };

typedef struct {
  int32_t width, height;
  uint8_t* pixels;
  htr_reading* reading;
  char* error;
} Line;

static Line lines[MOST_LINES];
static int line_count, readers = 1, nbest;
static htr_recognizer* recognizer;

static void print_text(const char* name, const char* text) {
  printf("\"%s\":\"", name);
  for (; *text; ++text) printf(*text == '"' || *text == '\\' || (unsigned char)*text < ' ' ? "\\u%04x" : "%c", *text);
  putchar('"');
}

static void print_span(size_t number, const char* text, float confidence, int32_t x0, int32_t x1) {
  printf(number ? ",{" : "{");
  print_text("text", text);
  printf(",\"confidence\":%g,\"x0\":%d,\"x1\":%d", confidence, x0, x1);
}

static void print_reading(const htr_reading* line) {
  print_text("text", line->text);
  printf(",\"confidence\":%g,", line->confidence);
  print_text("language", line->language);
  printf(",\"words\":[");
  for (size_t number = 0; number < line->word_count; ++number) {
    const htr_word* word = &line->words[number];
    print_span(number, word->text, word->confidence, word->x0, word->x1);
    printf(",\"characters\":[");
    for (size_t place = 0; place < word->character_count; ++place) {
      const htr_character* own = &word->characters[place];
      print_span(place, own->text, own->confidence, own->x0, own->x1);
      putchar('}');
    }
    printf("]}");
  }
  printf("],\"nbest\":[");
  for (size_t number = 0; number < line->nbest_count; ++number) {
    printf(number ? ",{" : "{");
    print_text("text", line->nbest[number].text);
    printf(",\"score\":%g}", line->nbest[number].score);
  }
  putchar(']');
}

static void* read_some(void* first) {
  for (Line* line = first; line < lines + line_count; line += readers) {
    line->reading = htr_read(recognizer, line->pixels, line->width, line->height, line->width + ROW_PADDING, nbest);
    if (!line->reading) line->error = strdup(htr_error());
  }
  return NULL;
}

static void load_lines(void) {
  for (int32_t size[2]; line_count < MOST_LINES && fread(size, sizeof size, 1, stdin);) {
    const size_t stride = size[0] + ROW_PADDING;
    Line* line = &lines[line_count++];
    *line = (Line){size[0], size[1], calloc(size[1] + 1, stride), NULL, NULL};
    for (int32_t row = 0; row < line->height; ++row)
      if (fread(line->pixels + row * stride, 1, line->width, stdin) != (size_t)line->width) exit(3);
  }
}

int main(int count, char** arguments) {
  const char* models[MOST_MODELS + 1] = {NULL};
  htr_options options = {.lm = models};
  for (int index = 2, model_count = 0; index < count; ++index) {
    const char *name = strtok(arguments[index], "="), *value = strtok(NULL, "");
    if (!strcmp(name, "lm") && model_count < MOST_MODELS) models[model_count++] = value;
    if (!strcmp(name, "bundled_folder")) options.bundled_folder = value;
    if (!strcmp(name, "language")) options.language = value;
    if (!strcmp(name, "search")) options.search = value;
    if (!strcmp(name, "onnxruntime")) options.onnxruntime = value;
    if (!strcmp(name, "greedy")) options.greedy = atoi(value);
    if (!strcmp(name, "beam")) options.beam = atoi(value);
    if (!strcmp(name, "threads")) options.threads = atoi(value);
    if (!strcmp(name, "nbest")) nbest = atoi(value);
    if (!strcmp(name, "readers") && atoi(value) <= MOST_READERS) readers = atoi(value);
  }
  recognizer = htr_open(arguments[1], &options);
  if (!recognizer) return fprintf(stderr, "%s\n", htr_error()), 2;
  puts(htr_describe(recognizer));
  load_lines();
  pthread_t threads[MOST_READERS];
  for (int reader = 0; reader < readers; ++reader) pthread_create(&threads[reader], NULL, read_some, &lines[reader]);
  for (int reader = 0; reader < readers; ++reader) pthread_join(threads[reader], NULL);
  htr_close(recognizer);
  for (Line* line = lines; line < lines + line_count; ++line) {
    putchar('{');
    line->reading ? print_reading(line->reading) : print_text("error", line->error);
    puts("}");
    htr_free(line->reading), free(line->error), free(line->pixels);
  }
}
