// htr::MDLSTM for onnxruntime's CUDA provider. htr::ConvPool is left to the model's own function, and so to cuDNN.
#include "../ort/custom_op.h"
#include "htr_cuda.h"

namespace {

using namespace ort;

void succeed(const char* failure) { require(!failure, failure); }

// The call's stream, and a workspace from the session's allocator for the device that x is on.
class Queue : public htr_cuda_queue {
 public:
  Queue(const Call& call, size_t bytes) : htr_cuda_queue{nullptr, nullptr, bytes}, api_(call.api) {
    const Value* x = nullptr;
    const MemoryInfo* device = nullptr;
    check(KernelContext_GetGPUComputeStream(api_, call.context, &stream));
#ifndef HTR_EMULATED
    require(stream, "onnxruntime gave the op no CUDA stream");  // the default one would race with the session's
#endif
    check(KernelContext_GetInput(api_, call.context, kX, &x));
    check(GetTensorMemoryInfo(api_, x, &device));
    check(KernelContext_GetAllocator(api_, call.context, device, &allocator_));
    if (Status* status = AllocatorAlloc(api_, allocator_, bytes, &workspace)) {
      ReleaseAllocator(api_, allocator_);
      check(status);
    }
  }

  Queue(const Queue&) = delete;

  ~Queue() {
    if (Status* status = AllocatorFree(api_, allocator_, workspace)) ReleaseStatus(api_, status);
    ReleaseAllocator(api_, allocator_);
  }

 private:
  const Api* api_;
  Allocator* allocator_ = nullptr;
};

class Mdlstm {
 public:
  static constexpr const char* kName = "MDLSTM";
#ifdef HTR_EMULATED
  static constexpr const char* kProvider = "CPUExecutionProvider";
#else
  static constexpr const char* kProvider = "CUDAExecutionProvider";
#endif
  static constexpr int kSizesMemory = kMemoryOnCpu;
  static constexpr size_t kInputCount = kInputs, kOutputs = 1;

  explicit Mdlstm(const Node& node) : concat_(node.integer("concat") != 0) {}

  void compute(const Call& call) const {
    const Inputs in(call);
    const Shape& shape = in.x.shape;
    const htr_images x{in.x.as<float>(), in.sizes.as<int64_t>(), shape[0], shape[1], shape[2], shape[3]};
    const htr_mdlstm layer{
        in.weight.as<float>(), in.bias.as<float>(), in.mdlstm_hidden(), concat_, HTR_FLOAT32, nullptr};
    size_t bytes = 0;
    succeed(htr_cuda_mdlstm_workspace(&layer, &x, HTR_CUDA_INFERENCE, &bytes));
    const Tensor y = call.output(0, {x.batch, x.height, x.width, layer.hidden * (concat_ ? 4 : 1)});
    const Queue queue(call, bytes);
    const char* refusal = htr_cuda_mdlstm_forward(&layer, &x, y.as<float>(), nullptr, &queue);
    // This allocator knows nothing of streams: once freed, the workspace could go to a run on another one.
    succeed(htr_cuda_wait(queue.stream));
    succeed(refusal);
  }

 private:
  const bool concat_;
};

}  // namespace

extern "C" HTR_API Status* RegisterCustomOps(SessionOptions* options, const ApiBase* base) {
  return register_ops<Mdlstm>(options, base);
}
