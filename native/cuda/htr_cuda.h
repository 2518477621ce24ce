/* The C interface of the MDLSTM on NVIDIA GPUs. Shapes, padding and errors are as in htr_ops.h.
 *
 * All arrays are on the calling thread's current device, except the images' sizes, which are read on the host before
 * the call returns. Calls only queue work: they neither allocate nor wait. Everything is computed in float32, whatever
 * the layer's precision, and equal inputs give equal results, bit for bit. Saved state is not interchangeable with the
 * CPU op's. */
#ifndef HTR_CUDA_H
#define HTR_CUDA_H

#include "htr_ops.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HTR_CUDA_INFERENCE, HTR_CUDA_FORWARD, HTR_CUDA_BACKWARD };

typedef struct {
  void* stream;    /* a cudaStream_t */
  void* workspace; /* aligned to 16 bytes; in use until the stream has run the call's work */
  size_t workspace_bytes;
} htr_cuda_queue;

/* The workspace that a pass needs. HTR_CUDA_INFERENCE is a forward pass that saves no state. */
HTR_API const char* htr_cuda_mdlstm_workspace(const htr_mdlstm* layer, const htr_images* x, int64_t pass,
                                              size_t* bytes);

HTR_API const char* htr_cuda_mdlstm_forward(const htr_mdlstm* layer, const htr_images* x, float* y, float* state,
                                            const htr_cuda_queue* queue);
HTR_API const char* htr_cuda_mdlstm_backward(const htr_mdlstm* layer, const htr_images* x, const float* state,
                                             const float* grad_y, const htr_gradients* gradients,
                                             const htr_cuda_queue* queue);

/* Waits until the stream is idle, and reports a kernel that failed on it. */
HTR_API const char* htr_cuda_wait(void* stream);

/* How many forward passes this process has queued here: the proof that a runtime did not fall back. */
HTR_API int64_t htr_cuda_mdlstm_calls(void);

#ifdef __cplusplus
}
#endif
#endif
