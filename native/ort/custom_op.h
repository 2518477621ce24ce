// Turns a small C++ class into an onnxruntime custom op. All our ops take (x, sizes), and most then (weight, bias).
#pragma once

#include <climits>
#include <exception>
#include <initializer_list>
#include <stdexcept>
#include <vector>

#include "ort_api.h"

namespace ort {

using Shape = std::vector<int64_t>;
enum Input : size_t { kX, kSizes, kWeight, kBias, kInputs };

struct Failure {
  Status* status;
};

inline void check(Status* status) {
  if (status) throw Failure{status};
}

inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

// No exception may reach onnxruntime.
template <class Call>
Status* guarded(const Api* api, Call call) {
  try {
    call();
    return nullptr;
  } catch (const Failure& failure) {
    return failure.status;
  } catch (const std::exception& error) {
    return CreateStatus(api, kInvalidArgument, error.what());
  }
}

struct Tensor {
  void* data = nullptr;
  Shape shape;

  template <class T>
  T* as() const {
    return static_cast<T*>(data);
  }
};

// A node, as its kernel's constructor sees it.
struct Node {
  const Api* api;
  const KernelInfo* info;

  int64_t integer(const char* name) const {
    int64_t value = 0;
    check(KernelInfoGetAttribute_int64(api, info, name, &value));
    return value;
  }

  Shape pair(const char* name) const {
    Shape values(2);
    size_t count = values.size();
    check(KernelInfoGetAttributeArray_int64(api, info, name, values.data(), &count));
    require(count == 2, "an attribute needs two values, for rows and columns");
    return values;
  }

  bool is_constant(Input input) const {
    int constant = 0;
    const Value* value = nullptr;
    check(KernelInfoGetConstantInput_tensor(api, info, input, &constant, &value));
    return constant;
  }
};

// One run of a node.
struct Call {
  const Api* api;
  Context* context;

  Tensor input(Input index) const {
    const Value* value = nullptr;
    check(KernelContext_GetInput(api, context, index, &value));
    ShapeInfo* info = nullptr;
    check(GetTensorTypeAndShape(api, value, &info));
    size_t rank = 0;
    Status* status = GetDimensionsCount(api, info, &rank);
    Tensor tensor{nullptr, Shape(rank)};
    if (!status) status = GetDimensions(api, info, tensor.shape.data(), rank);
    ReleaseTensorTypeAndShapeInfo(api, info);
    check(status);
    check(GetTensorMutableData(api, value, &tensor.data));
    return tensor;
  }

  Tensor output(size_t index, const Shape& shape) const {
    Value* value = nullptr;
    check(KernelContext_GetOutput(api, context, index, shape.data(), shape.size(), &value));
    Tensor tensor{nullptr, shape};
    check(GetTensorMutableData(api, value, &tensor.data));
    return tensor;
  }
};

// The first two inputs of a call, checked against each other.
struct Images {
  Tensor x, sizes;

  explicit Images(const Call& call) : x(call.input(kX)), sizes(call.input(kSizes)) {
    require(x.shape.size() == 4, "x must be (batch, height, width, channels)");
    require(sizes.shape == Shape{x.shape[0], 2}, "sizes must be (batch, 2)");
  }
};

struct Inputs : Images {
  Tensor weight, bias;

  explicit Inputs(const Call& call) : Images(call), weight(call.input(kWeight)), bias(call.input(kBias)) {}

  // Checks the weights as an MDLSTM's.
  int64_t mdlstm_hidden() const {
    const int64_t hidden = bias.shape.size() == 2 ? bias.shape[1] / 5 : 0;
    require(bias.shape == Shape{4, 5 * hidden} && weight.shape == Shape{4, x.shape[3] + 2 * hidden, 5 * hidden},
            "MDLSTM needs a weight of (4, channels + 2 * hidden, 5 * hidden) and a bias of (4, 5 * hidden)");
    return hidden;
  }
};

// `Kernel` has kName, kProvider, kInputCount, kOutputs (y, then sizes), Kernel(const Node&) and compute(const Call&)
// const.
template <class Kernel>
const CustomOp* describe() {
  struct Bound {
    const Api* api;
    Kernel kernel;
  };
  static const CustomOp op = [] {
    CustomOp op{};
    op.version = kApiVersion;
    op.GetName = [](const CustomOp*) { return Kernel::kName; };
    op.GetExecutionProviderType = [](const CustomOp*) { return Kernel::kProvider; };
    op.GetInputTypeCount = [](const CustomOp*) -> size_t { return Kernel::kInputCount; };
    op.GetOutputTypeCount = [](const CustomOp*) -> size_t { return Kernel::kOutputs; };
    op.GetInputType =
        op.GetOutputType = [](const CustomOp*, size_t index) { return index == kSizes ? kInt64 : kFloat; };
    op.GetInputCharacteristic = op.GetOutputCharacteristic = [](const CustomOp*, size_t) { return /*required*/ 0; };
    op.GetInputMemoryType = [](const CustomOp*, size_t index) {
      return index == kSizes ? Kernel::kSizesMemory : kMemoryOfProvider;
    };
    op.GetVariadicInputMinArity = op.GetVariadicOutputMinArity = op.GetVariadicInputHomogeneity =
        op.GetVariadicOutputHomogeneity = op.GetStartVersion = [](const CustomOp*) { return 1; };
    op.GetEndVersion = [](const CustomOp*) { return INT_MAX; };
    op.CreateKernelV2 = [](const CustomOp*, const Api* api, const KernelInfo* info, void** bound) {
      return guarded(api, [&] { *bound = new Bound{api, Kernel(Node{api, info})}; });
    };
    op.KernelComputeV2 = [](void* self, Context* context) {
      const auto& bound = *static_cast<Bound*>(self);
      return guarded(bound.api, [&] { bound.kernel.compute(Call{bound.api, context}); });
    };
    op.KernelDestroy = [](void* self) { delete static_cast<Bound*>(self); };
    return op;
  }();
  return &op;
}

// The body of a library's RegisterCustomOps.
template <class... Kernels>
Status* register_ops(SessionOptions* options, const ApiBase* base) {
  const Api* api = base->GetApi(kApiVersion);
  if (!api) return CreateStatus(base->GetApi(1), kInvalidArgument, "the htr ops need onnxruntime 1.17 or newer");
  return guarded(api, [&] {
    // Sessions refer to the domain for as long as they live, so all share one that is never released.
    static Domain* const domain = [&] {
      Domain* created = nullptr;
      check(CreateCustomOpDomain(api, "htr", &created));
      for (const CustomOp* op : {describe<Kernels>()...}) check(CustomOpDomain_Add(api, created, op));
      return created;
    }();
    check(AddCustomOpDomain(api, options, domain));
  });
}

}  // namespace ort
