// The checks of arguments that the CPU's and the GPU's entry points share.
#pragma once

#include <new>

#include "htr_ops.h"

namespace htr::checks {

constexpr int64_t kMaxChannels = 1 << 14, kMaxSide = 1 << 24;

struct Refusal {
  const char* message;
};

inline void require(bool condition, const char* message) {
  if (!condition) throw Refusal{message};
}

inline bool within(int64_t value, int64_t low, int64_t high) { return low <= value && value <= high; }

template <class Call>
const char* guarded(Call call) {
  try {
    call();
    return nullptr;
  } catch (const Refusal& refusal) {
    return refusal.message;
  } catch (const std::bad_alloc&) {
    return "out of memory";
  }
}

inline void check(const htr_images* x) {
  require(x && x->values && x->sizes, "the images or their sizes are missing");
  require(within(x->batch, 1, kMaxSide) && within(x->height, 1, kMaxSide) && within(x->width, 1, kMaxSide),
          "the batch, height and width must each be between 1 and 2^24");
  require(within(x->channels, 1, kMaxChannels), "the number of channels must be between 1 and 16384");
  for (int64_t image = 0; image < x->batch; ++image) {
    require(within(x->sizes[2 * image], 1, x->height) && within(x->sizes[2 * image + 1], 1, x->width),
            "sizes must hold each image's (height, width), from 1 up to the batch's height and width");
  }
}

inline void check(const htr_mdlstm& layer) {
  require(within(layer.hidden, 1, kMaxChannels), "the hidden size must be between 1 and 16384");
}

inline void check_backward(int64_t precision, const float* saved, const float* grad_y, const htr_gradients* gradients) {
  require(precision != HTR_INT8, "gradients cannot be taken in int8");
  require(saved && grad_y && gradients && gradients->weight && gradients->bias, "an array is missing");
}

}  // namespace htr::checks
