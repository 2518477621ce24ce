/* The C interface of the CPU ops: the four-direction MDLSTM, a convolution fused with pooling and activation, and CTC.
 *
 * Arrays are contiguous. Images are (batch, height, width, channels), each at the top left of its frame. The padding of
 * inputs is never read; the padding of outputs is set to zero. Outputs are overwritten, never accumulated.
 * Functions that can fail return NULL on success and otherwise a static message. All may be called concurrently. */
#ifndef HTR_OPS_H
#define HTR_OPS_H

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

/* The type that matrix products round their operands to. Sums, gates and results are always float32. A CPU that has no
 * instructions for a type uses float32, or for bfloat16 scaled 16-bit integers if it has VNNI; htr_kernel_name tells.
 * Gradients cannot be taken in int8. */
enum { HTR_FLOAT32, HTR_BFLOAT16, HTR_INT8 };
enum { HTR_IDENTITY, HTR_RELU, HTR_TANH, HTR_SIGMOID };

typedef void (*htr_task)(void* data, size_t index);

/* The caller's threads. `run` calls task(data, i) for each i below `tasks` and returns when all are done. If it is
 * NULL, threads are started for the call. Equal inputs and an equal `count` give equal results, bit for bit. */
typedef struct {
  int64_t count;
  void (*run)(void* pool, size_t tasks, htr_task task, void* data);
  void* pool;
} htr_threads;

/* A `run` for an OpenMP runtime that is already in the process: `pool` is the address of its GOMP_parallel. */
HTR_API void htr_run_on_openmp(void* pool, size_t tasks, htr_task task, void* data);

typedef struct {
  const float* values;
  const int64_t* sizes; /* (batch, 2): each image's own height and width */
  int64_t batch, height, width, channels;
} htr_images;

/* Keeps a layer's weights, rearranged for this CPU, from one forward call to the next. They must not change. */
typedef struct htr_cache htr_cache;
HTR_API htr_cache* htr_cache_new(void);
HTR_API void htr_cache_free(htr_cache* cache);

typedef struct {
  float* x; /* may be NULL if it is not needed */
  float* weight;
  float* bias;
} htr_gradients;

typedef struct {
  const float* weight; /* (4, channels + 2 * hidden, 5 * hidden): per direction, the rows of W, U and V */
  const float* bias;   /* (4, 5 * hidden) */
  int64_t hidden;
  int64_t concat; /* 0: y is the mean of the directions. 1: channel 4 * cell + direction of 4 * hidden */
  int64_t precision;
  htr_cache* cache; /* may be NULL */
} htr_mdlstm;

enum { HTR_MDLSTM_STATE = 28 }; /* floats of saved state per pixel and hidden unit: 4 directions of h, c and 5 gates */

/* `state` receives what the backward pass needs; pass NULL for inference. */
HTR_API const char* htr_mdlstm_forward(const htr_mdlstm* layer, const htr_images* x, float* y, float* state,
                                       const htr_threads* threads);
HTR_API const char* htr_mdlstm_backward(const htr_mdlstm* layer, const htr_images* x, const float* state,
                                        const float* grad_y, const htr_gradients* gradients,
                                        const htr_threads* threads);

/* One axis of a convolution: `pad` zeros on both sides, stride 1, then the maximum over windows of `pool`. An image too
 * small for one window is grown with zeros, so n pixels become max(1, (n + 2 * pad - filter + 1) / pool). */
typedef struct {
  int64_t filter, pad, pool;
} htr_axis;

HTR_API int64_t htr_conv_size(const htr_axis* axis, int64_t size);

typedef struct {
  const float* weight; /* (rows.filter, columns.filter, channels, features), applied unflipped */
  const float* bias;   /* (features) */
  int64_t features;
  htr_axis rows, columns;
  int64_t activation;
  int64_t precision;
  htr_cache* cache; /* may be NULL */
} htr_conv;

/* `winners`, shaped like y, receives each maximum's place in its window. Pass NULL for inference or without pooling. */
HTR_API const char* htr_conv_forward(const htr_conv* layer, const htr_images* x, float* y, uint8_t* winners,
                                     const htr_threads* threads);
HTR_API const char* htr_conv_backward(const htr_conv* layer, const htr_images* x, const float* y,
                                      const uint8_t* winners, const float* grad_y, const htr_gradients* gradients,
                                      const htr_threads* threads);

typedef struct {
  const float* log_probs;    /* (lines, frames, classes), natural logs; the last class is the blank */
  const int64_t* lengths;    /* (lines): each line's own frames */
  const int64_t* labels;     /* those of all lines in a row */
  const int64_t* label_ends; /* (lines) */
  int64_t lines, frames, classes;
} htr_ctc_batch;

/* Writes each line's CTC loss, which is infinite if it has too few frames. `gradient`, shaped like `log_probs`, may be
 * NULL. It is taken with respect to the logits: each class's probability less its share of the alignments. */
HTR_API const char* htr_ctc(const htr_ctc_batch* batch, float* losses, float* gradient, const htr_threads* threads);

/* The kernel that serves `precision`, such as "avx512/bfloat16". NULL if HTR_ISA names one this CPU cannot run. */
HTR_API const char* htr_kernel_name(int64_t precision);

/* How many MDLSTM forward passes this process has run here: the proof that a runtime did not fall back. */
HTR_API int64_t htr_mdlstm_calls(void);

#ifdef __cplusplus
}
#endif
#endif
