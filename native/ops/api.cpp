// The entry points: check everything, then hand over to this CPU's kernels.
#include <algorithm>
#include <atomic>
#include <string_view>

#include "checks.h"
#include "runtime.h"

namespace {

using namespace htr::checks;
using htr::checks::check;

constexpr int64_t kMaxFilter = 64, kMaxPool = 16, kMaxThreads = 4096;

std::atomic<int64_t> mdlstm_calls{0};

bool is_precision(int64_t precision) { return within(precision, HTR_FLOAT32, HTR_INT8); }

void check(const htr_conv& layer) {
  require(within(layer.features, 1, kMaxChannels), "the number of features must be between 1 and 16384");
  require(within(layer.activation, HTR_IDENTITY, HTR_SIGMOID), "unknown activation");
  for (const htr_axis& axis : {layer.rows, layer.columns}) {
    require(within(axis.filter, 1, kMaxFilter) && within(axis.pool, 1, kMaxPool),
            "a filter must be 1 to 64 pixels long and a pooling window 1 to 16");
    require(within(axis.pad, 0, (axis.filter - 1) / 2), "the padding must be under half the filter");
  }
}

void check(const htr_ctc_batch* batch) {
  require(batch && batch->log_probs && batch->lengths && batch->label_ends, "an array is missing");
  require(
      within(batch->lines, 1, kMaxSide) && within(batch->frames, 1, kMaxSide) && within(batch->classes, 1, kMaxSide),
      "the lines, frames and classes must each be between 1 and 2^24");
  for (int64_t line = 0, label = 0; line < batch->lines; ++line) {
    require(within(batch->lengths[line], 0, batch->frames), "a line is longer than its batch");
    require(within(batch->label_ends[line], label, label + kMaxSide), "the ends of the labels must rise");
    for (; label < batch->label_ends[line]; ++label) {
      require(batch->labels && within(batch->labels[label], 0, batch->classes - 2), "a label is not among the classes");
    }
  }
}

const htr::Kernels& checked_kernels(int64_t precision, const htr_threads* threads) {
  require(threads && within(threads->count, 1, kMaxThreads), "the number of threads must be between 1 and 4096");
  require(is_precision(precision), "unknown precision");
  const htr::Kernels* kernels = htr::kernels_for(precision);
  require(kernels, "HTR_ISA names an instruction set that this CPU lacks. Unset it, or set it to baseline");
  return *kernels;
}

template <class Layer>
const htr::Kernels& checked_kernels(const Layer* layer, const htr_images* x, const htr_threads* threads) {
  require(layer && layer->weight && layer->bias, "the weights are missing");
  check(*layer);
  check(x);
  return checked_kernels(layer->precision, threads);
}

// Pairs of 16 bits are no gain in a product of a few terms, nor beside float32's shortcut through a pooling's winners.
const htr::Kernels& conv_kernels(const htr_conv* layer, const htr_images* x, const htr_threads* threads,
                                 bool backward) {
  const htr::Kernels& kernels = checked_kernels(layer, x, threads);
  const bool shallow = layer->columns.filter * x->channels < 8;
  const bool has_winners = backward && layer->rows.pool * layer->columns.pool > 1 && x->channels % 16 == 0;
  const bool is_int16 = std::string_view(kernels.name) == "avx512/int16";
  return is_int16 && (shallow || has_winners) ? *htr::kernels_for(HTR_FLOAT32) : kernels;
}

}  // namespace

const char* htr_mdlstm_forward(const htr_mdlstm* layer, const htr_images* x, float* y, float* state,
                               const htr_threads* threads) {
  return guarded([&] {
    const auto& kernels = checked_kernels(layer, x, threads);
    require(y, "the output is missing");
    kernels.mdlstm_forward(*layer, *x, y, state, *threads);
    ++mdlstm_calls;
  });
}

const char* htr_mdlstm_backward(const htr_mdlstm* layer, const htr_images* x, const float* state, const float* grad_y,
                                const htr_gradients* gradients, const htr_threads* threads) {
  return guarded([&] {
    const auto& kernels = checked_kernels(layer, x, threads);
    check_backward(layer->precision, state, grad_y, gradients);
    kernels.mdlstm_backward(*layer, *x, state, grad_y, *gradients, *threads);
  });
}

int64_t htr_conv_size(const htr_axis* axis, int64_t size) {
  return std::max<int64_t>(1, (size + 2 * axis->pad - axis->filter + 1) / std::max<int64_t>(1, axis->pool));
}

const char* htr_conv_forward(const htr_conv* layer, const htr_images* x, float* y, uint8_t* winners,
                             const htr_threads* threads) {
  return guarded([&] {
    const auto& kernels = conv_kernels(layer, x, threads, false);
    require(y, "the output is missing");
    kernels.conv_forward(*layer, *x, y, winners, *threads);
  });
}

const char* htr_conv_backward(const htr_conv* layer, const htr_images* x, const float* y, const uint8_t* winners,
                              const float* grad_y, const htr_gradients* gradients, const htr_threads* threads) {
  return guarded([&] {
    const auto& kernels = conv_kernels(layer, x, threads, true);
    check_backward(layer->precision, y, grad_y, gradients);
    require(winners || layer->rows.pool * layer->columns.pool == 1, "the pooling winners are missing");
    kernels.conv_backward(*layer, *x, y, winners, grad_y, *gradients, *threads);
  });
}

const char* htr_ctc(const htr_ctc_batch* batch, float* losses, float* gradient, const htr_threads* threads) {
  return guarded([&] {
    check(batch);
    require(losses, "the output is missing");
    checked_kernels(HTR_FLOAT32, threads).ctc(*batch, losses, gradient, *threads);
  });
}

const char* htr_kernel_name(int64_t precision) {
  const htr::Kernels* kernels = is_precision(precision) ? htr::kernels_for(precision) : nullptr;
  return kernels ? kernels->name : nullptr;
}

int64_t htr_mdlstm_calls() { return mdlstm_calls; }
