// The few entry points of onnxruntime's C API that our ops use. Declaring them here means the library builds without
// onnxruntime's headers and links nothing of it. Its function table only ever grows, so the slots are stable;
// check_slots.cpp compares them with the real header.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ort {

constexpr uint32_t kApiVersion = 17;
constexpr int kFloat = 1, kInt64 = 7;
constexpr int kInvalidArgument = 2;
constexpr int kMemoryOfProvider = 0, kMemoryOnCpu = -2;

// Opaque. A null Status is success.
struct Status;
struct Domain;
struct SessionOptions;
struct KernelInfo;
struct Context;
struct Value;
struct ShapeInfo;
struct CustomOp;
struct Allocator;
struct MemoryInfo;

using Api = void (*const)();  // the first entry of the table

struct ApiBase {
  const Api* (*GetApi)(uint32_t version);
  const char* (*GetVersionString)();
};

template <size_t kIndex, class Result, class... Arguments>
struct Slot {
  static constexpr size_t index = kIndex;
  Result operator()(const Api* api, Arguments... arguments) const {
    return reinterpret_cast<Result (*)(Arguments...)>(api[kIndex])(arguments...);
  }
};

inline constexpr Slot<0, Status*, int, const char*> CreateStatus;
inline constexpr Slot<26, Status*, const char*, Domain**> CreateCustomOpDomain;
inline constexpr Slot<27, Status*, Domain*, const CustomOp*> CustomOpDomain_Add;
inline constexpr Slot<28, Status*, SessionOptions*, Domain*> AddCustomOpDomain;
inline constexpr Slot<51, Status*, const Value*, void**> GetTensorMutableData;
inline constexpr Slot<61, Status*, const ShapeInfo*, size_t*> GetDimensionsCount;
inline constexpr Slot<62, Status*, const ShapeInfo*, int64_t*, size_t> GetDimensions;
inline constexpr Slot<65, Status*, const Value*, ShapeInfo**> GetTensorTypeAndShape;
inline constexpr Slot<86, Status*, const KernelInfo*, const char*, int64_t*> KernelInfoGetAttribute_int64;
inline constexpr Slot<90, Status*, const Context*, size_t, const Value**> KernelContext_GetInput;
inline constexpr Slot<91, Status*, Context*, size_t, const int64_t*, size_t, Value**> KernelContext_GetOutput;
inline constexpr Slot<93, void, Status*> ReleaseStatus;
inline constexpr Slot<99, void, ShapeInfo*> ReleaseTensorTypeAndShapeInfo;
inline constexpr Slot<163, Status*, const KernelInfo*, const char*, int64_t*, size_t*>
    KernelInfoGetAttributeArray_int64;
inline constexpr Slot<249, Status*, const KernelInfo*, size_t, int*, const Value**> KernelInfoGetConstantInput_tensor;
inline constexpr Slot<274, Status*, const Context*, void (*)(void*, size_t), size_t, size_t, void*>
    KernelContext_ParallelFor;

// For ops on a GPU.
inline constexpr Slot<75, Status*, Allocator*, size_t, void**> AllocatorAlloc;
inline constexpr Slot<76, Status*, Allocator*, void*> AllocatorFree;
inline constexpr Slot<132, void, Allocator*> ReleaseAllocator;
inline constexpr Slot<193, Status*, const Context*, void**> KernelContext_GetGPUComputeStream;
inline constexpr Slot<194, Status*, const Value*, const MemoryInfo**> GetTensorMemoryInfo;
inline constexpr Slot<253, Status*, const Context*, const MemoryInfo*, Allocator**> KernelContext_GetAllocator;

struct CustomOp {
  uint32_t version;
  void* (*CreateKernel)(const CustomOp*, const Api*, const KernelInfo*);
  const char* (*GetName)(const CustomOp*);
  const char* (*GetExecutionProviderType)(const CustomOp*);
  int (*GetInputType)(const CustomOp*, size_t);
  size_t (*GetInputTypeCount)(const CustomOp*);
  int (*GetOutputType)(const CustomOp*, size_t);
  size_t (*GetOutputTypeCount)(const CustomOp*);
  void (*KernelCompute)(void*, Context*);
  void (*KernelDestroy)(void*);
  int (*GetInputCharacteristic)(const CustomOp*, size_t);
  int (*GetOutputCharacteristic)(const CustomOp*, size_t);
  int (*GetInputMemoryType)(const CustomOp*, size_t);
  int (*GetVariadicInputMinArity)(const CustomOp*);
  int (*GetVariadicInputHomogeneity)(const CustomOp*);
  int (*GetVariadicOutputMinArity)(const CustomOp*);
  int (*GetVariadicOutputHomogeneity)(const CustomOp*);
  Status* (*CreateKernelV2)(const CustomOp*, const Api*, const KernelInfo*, void**);
  Status* (*KernelComputeV2)(void*, Context*);
  Status* (*InferOutputShapeFn)(const CustomOp*, void*);
  int (*GetStartVersion)(const CustomOp*);
  int (*GetEndVersion)(const CustomOp*);
};

}  // namespace ort
