// htr::MDLSTM, htr::ConvPool and htr::ZeroPadding for onnxruntime's CPU provider.
#include <algorithm>
#include <memory>

#include "custom_op.h"
#include "htr_ops.h"

namespace {

using namespace ort;

void run_on_session_pool(void* pool, size_t tasks, htr_task task, void* data) {
  const auto& call = *static_cast<const Call*>(pool);
  check(KernelContext_ParallelFor(call.api, call.context, task, tasks, /*batches: one per task*/ 0, data));
}

class CpuKernel {
 public:
  static constexpr const char* kProvider = "CPUExecutionProvider";
  static constexpr int kSizesMemory = kMemoryOfProvider;

 protected:
  explicit CpuKernel(const Node& node)
      : precision_(node.integer("int8") ? HTR_INT8 : HTR_FLOAT32),
        cache_(node.is_constant(kWeight) && node.is_constant(kBias) ? htr_cache_new() : nullptr, htr_cache_free) {}

  static htr_images images(const Inputs& in) {
    const Shape& shape = in.x.shape;
    return {in.x.as<float>(), in.sizes.as<int64_t>(), shape[0], shape[1], shape[2], shape[3]};
  }

  // The API does not tell how many threads the pool has; `tasks` is how finely to split the work for it.
  static htr_threads threads(const Call& call, int64_t tasks) {
    return {tasks, run_on_session_pool, const_cast<Call*>(&call)};
  }

  const int64_t precision_;
  const std::unique_ptr<htr_cache, void (*)(htr_cache*)> cache_;
};

class Mdlstm : public CpuKernel {
 public:
  static constexpr const char* kName = "MDLSTM";
  static constexpr size_t kInputCount = kInputs, kOutputs = 1;

  explicit Mdlstm(const Node& node) : CpuKernel(node), concat_(node.integer("concat") != 0) {}

  void compute(const Call& call) const {
    const Inputs in(call);
    const htr_images x = images(in);
    const htr_mdlstm layer{in.weight.as<float>(), in.bias.as<float>(), in.mdlstm_hidden(), concat_, precision_,
                           cache_.get()};
    const Tensor y = call.output(0, {x.batch, x.height, x.width, layer.hidden * (concat_ ? 4 : 1)});
    const htr_threads pool = threads(call, x.batch < 16 ? 4 : 16);
    if (const char* error = htr_mdlstm_forward(&layer, &x, y.as<float>(), nullptr, &pool)) require(false, error);
  }

 private:
  const bool concat_;
};

class ConvPool : public CpuKernel {
 public:
  static constexpr const char* kName = "ConvPool";
  static constexpr size_t kInputCount = kInputs, kOutputs = 2;

  explicit ConvPool(const Node& node) : CpuKernel(node), pad_(node.pair("pad")), pool_(node.pair("pool")) {}

  void compute(const Call& call) const {
    const Inputs in(call);
    const htr_images x = images(in);
    const Shape& filter = in.weight.shape;
    require(filter.size() == 4 && filter[2] == x.channels && in.bias.shape == Shape{filter[3]},
            "ConvPool needs a weight of (rows, columns, channels, features) and a bias of (features)");
    require(0 <= pad_[0] && pad_[0] < filter[0] && 0 <= pad_[1] && pad_[1] < filter[1],
            "the padding exceeds the filter");
    const htr_conv layer{
        in.weight.as<float>(),          in.bias.as<float>(), filter[3],  {filter[0], pad_[0], pool_[0]},
        {filter[1], pad_[1], pool_[1]}, HTR_IDENTITY,        precision_, cache_.get()};
    const Tensor y = call.output(
        0, {x.batch, htr_conv_size(&layer.rows, x.height), htr_conv_size(&layer.columns, x.width), layer.features});
    const htr_threads pool = threads(call, 4);
    if (const char* error = htr_conv_forward(&layer, &x, y.as<float>(), nullptr, &pool)) require(false, error);
    int64_t* sizes = call.output(1, in.sizes.shape).as<int64_t>();
    for (int64_t i = 0; i < 2 * x.batch; ++i)
      sizes[i] = htr_conv_size(i % 2 ? &layer.columns : &layer.rows, x.sizes[i]);
  }

 private:
  const Shape pad_, pool_;
};

// One copy, where its body in standard operators is twenty nodes.
struct ZeroPadding {
  static constexpr const char *kName = "ZeroPadding", *kProvider = CpuKernel::kProvider;
  static constexpr size_t kInputCount = 2, kOutputs = 1;
  static constexpr int kSizesMemory = kMemoryOfProvider;

  explicit ZeroPadding(const Node&) {}

  void compute(const Call& call) const {
    const Images in(call);
    const int64_t height = in.x.shape[1], width = in.x.shape[2], channels = in.x.shape[3];
    const float* x = in.x.as<float>();
    float* y = call.output(0, in.x.shape).as<float>();
    for (int64_t image = 0; image < in.x.shape[0]; ++image) {
      const int64_t* size = in.sizes.as<int64_t>() + 2 * image;
      for (int64_t row = 0; row < height; ++row, x += width * channels, y += width * channels) {
        const int64_t kept = row < size[0] ? std::clamp<int64_t>(size[1], 0, width) * channels : 0;
        std::fill(std::copy_n(x, kept, y), y + width * channels, 0.0f);
      }
    }
  }
};

}  // namespace

extern "C" HTR_API Status* RegisterCustomOps(SessionOptions* options, const ApiBase* base) {
  return register_ops<Mdlstm, ConvPool, ZeroPadding>(options, base);
}
