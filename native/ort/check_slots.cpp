// Compiles only if ort_api.h agrees with onnxruntime's own header.
#include <onnxruntime_c_api.h>

#include "../c/ort_session_api.h"
#include "ort_api.h"

#define SLOT(name) static_assert(offsetof(OrtApi, name) == ort::name.index * sizeof(void*))
#define FIELD(name) static_assert(offsetof(OrtCustomOp, name) == offsetof(ort::CustomOp, name))

SLOT(CreateStatus);
SLOT(CreateCustomOpDomain);
SLOT(CustomOpDomain_Add);
SLOT(AddCustomOpDomain);
SLOT(GetTensorMutableData);
SLOT(GetDimensionsCount);
SLOT(GetDimensions);
SLOT(GetTensorTypeAndShape);
SLOT(KernelInfoGetAttribute_int64);
SLOT(KernelContext_GetInput);
SLOT(KernelContext_GetOutput);
SLOT(ReleaseStatus);
SLOT(ReleaseTensorTypeAndShapeInfo);
SLOT(KernelInfoGetAttributeArray_int64);
SLOT(KernelInfoGetConstantInput_tensor);
SLOT(KernelContext_ParallelFor);
SLOT(AllocatorAlloc);
SLOT(AllocatorFree);
SLOT(ReleaseAllocator);
SLOT(KernelContext_GetGPUComputeStream);
SLOT(GetTensorMemoryInfo);
SLOT(KernelContext_GetAllocator);

SLOT(GetErrorMessage);
SLOT(CreateEnv);
SLOT(DisableTelemetryEvents);
SLOT(CreateSessionFromArray);
SLOT(Run);
SLOT(CreateSessionOptions);
SLOT(DisableMemPattern);
SLOT(SetSessionLogSeverityLevel);
SLOT(SetIntraOpNumThreads);
SLOT(CreateTensorWithDataAsOrtValue);
SLOT(GetTensorElementType);
SLOT(GetTensorShapeElementCount);
SLOT(CreateCpuMemoryInfo);
SLOT(ReleaseEnv);
SLOT(ReleaseMemoryInfo);
SLOT(ReleaseSession);
SLOT(ReleaseValue);
SLOT(ReleaseSessionOptions);
SLOT(AddSessionConfigEntry);

FIELD(version);
FIELD(CreateKernel);
FIELD(GetName);
FIELD(GetExecutionProviderType);
FIELD(GetInputType);
FIELD(GetInputTypeCount);
FIELD(GetOutputType);
FIELD(GetOutputTypeCount);
FIELD(KernelCompute);
FIELD(KernelDestroy);
FIELD(GetInputCharacteristic);
FIELD(GetOutputCharacteristic);
FIELD(GetInputMemoryType);
FIELD(GetVariadicInputMinArity);
FIELD(GetVariadicInputHomogeneity);
FIELD(GetVariadicOutputMinArity);
FIELD(GetVariadicOutputHomogeneity);
FIELD(CreateKernelV2);
FIELD(KernelComputeV2);
FIELD(InferOutputShapeFn);
FIELD(GetStartVersion);
FIELD(GetEndVersion);

static_assert(ort::kFloat == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT && ort::kInt64 == ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64);
static_assert(ort::kInvalidArgument == ORT_INVALID_ARGUMENT);
static_assert(ort::kMemoryOfProvider == OrtMemTypeDefault && ort::kMemoryOnCpu == OrtMemTypeCPUInput);
static_assert(ort::kUint8 == ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8 && ort::kLogFatalOnly == ORT_LOGGING_LEVEL_FATAL);
static_assert(ort::kDeviceAllocator == OrtDeviceAllocator);
