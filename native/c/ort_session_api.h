// The entry points of onnxruntime's C API that run a model, declared as ort_api.h does those of an op.
#pragma once

#include "../ort/ort_api.h"

namespace ort {

constexpr int kUint8 = 2;
constexpr int kLogFatalOnly = 4, kDeviceAllocator = 0;

struct Env;
struct Session;
struct RunOptions;

inline constexpr Slot<2, const char*, const Status*> GetErrorMessage;
inline constexpr Slot<3, Status*, int, const char*, Env**> CreateEnv;
inline constexpr Slot<6, Status*, const Env*> DisableTelemetryEvents;
inline constexpr Slot<8, Status*, const Env*, const void*, size_t, const SessionOptions*, Session**>
    CreateSessionFromArray;
inline constexpr Slot<9, Status*, Session*, const RunOptions*, const char* const*, const Value* const*, size_t,
                      const char* const*, size_t, Value**>
    Run;
inline constexpr Slot<10, Status*, SessionOptions**> CreateSessionOptions;
inline constexpr Slot<17, Status*, SessionOptions*> DisableMemPattern;
inline constexpr Slot<22, Status*, SessionOptions*, int> SetSessionLogSeverityLevel;
inline constexpr Slot<24, Status*, SessionOptions*, int> SetIntraOpNumThreads;
inline constexpr Slot<49, Status*, const MemoryInfo*, void*, size_t, const int64_t*, size_t, int, Value**>
    CreateTensorWithDataAsOrtValue;
inline constexpr Slot<60, Status*, const ShapeInfo*, int*> GetTensorElementType;
inline constexpr Slot<64, Status*, const ShapeInfo*, size_t*> GetTensorShapeElementCount;
inline constexpr Slot<69, Status*, int, int, MemoryInfo**> CreateCpuMemoryInfo;
inline constexpr Slot<92, void, Env*> ReleaseEnv;
inline constexpr Slot<94, void, MemoryInfo*> ReleaseMemoryInfo;
inline constexpr Slot<95, void, Session*> ReleaseSession;
inline constexpr Slot<96, void, Value*> ReleaseValue;
inline constexpr Slot<100, void, SessionOptions*> ReleaseSessionOptions;
inline constexpr Slot<130, Status*, SessionOptions*, const char*, const char*> AddSessionConfigEntry;

}  // namespace ort
