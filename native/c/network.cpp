#include "network.h"

#include <cstdlib>

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>

#include <filesystem>
#else
#include <dlfcn.h>
#endif

extern "C" ort::Status* RegisterCustomOps(ort::SessionOptions* options, const ort::ApiBase* base);

namespace htr {
namespace {

// onnxruntime reports to Microsoft unless this is set before it starts.
constexpr const char* kNoTelemetry = "ORT_DISABLE_TELEMETRY";

// Libraries stay loaded, since onnxruntime cannot be unloaded safely.
#ifdef _WIN32
constexpr const char* kUsualLibrary = "onnxruntime.dll";

void* load_entry_point(const std::string& library, std::string& cause) {
  if (!std::getenv(kNoTelemetry)) _putenv_s(kNoTelemetry, "1");
  const HMODULE module = LoadLibraryW(std::filesystem::u8path(library).c_str());
  const FARPROC entry = module ? GetProcAddress(module, "OrtGetApiBase") : nullptr;
  if (!entry) cause = "error " + std::to_string(GetLastError());
  return reinterpret_cast<void*>(entry);
}
#else
#ifdef __APPLE__
constexpr const char* kUsualLibrary = "libonnxruntime.dylib";
#else
constexpr const char* kUsualLibrary = "libonnxruntime.so.1";
#endif

void* load_entry_point(const std::string& library, std::string& cause) {
  setenv(kNoTelemetry, "1", 0);
  void* module = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = module ? dlsym(module, "OrtGetApiBase") : nullptr;
  if (!entry) cause = dlerror();
  return entry;
}
#endif

const ort::ApiBase* load_runtime(const std::string& library) {
  static std::mutex loading;
  const std::lock_guard lock(loading);
  std::string cause;
  void* entry = load_entry_point(library, cause);
  if (!entry)
    throw FileError(library, "onnxruntime cannot be loaded (" + cause +
                                 "). Put its library beside libhtr, or name it in the options");
  return reinterpret_cast<const ort::ApiBase* (*)()>(entry)();
}

}  // namespace

void Network::check(ort::Status* status) const {
  if (status) throw std::runtime_error(ort::GetErrorMessage(api_, owned(status, ort::ReleaseStatus).get()));
}

template <class T, size_t kRelease>
Network::Owned<T> Network::owned(T* object, ort::Slot<kRelease, void, T*> release) const {
  return {object, [api = api_, release](T* own) { release(api, own); }};
}

template <class Create, class T, size_t kRelease, class... Arguments>
Network::Owned<T> Network::make(Create create, ort::Slot<kRelease, void, T*> release, Arguments... arguments) const {
  T* object = nullptr;
  check(create(api_, arguments..., &object));
  return owned(object, release);
}

Network::Network(const std::string& model, const std::string& path, const std::string& library, int32_t threads) {
  using namespace ort;
  const ApiBase* base = load_runtime(library.empty() ? kUsualLibrary : library);
  api_ = base->GetApi(kApiVersion);
  if (!api_) throw std::runtime_error(std::string("onnxruntime ") + base->GetVersionString() + " is older than 1.17");
  env_ = make(CreateEnv, ReleaseEnv, kLogFatalOnly, "htr");
  check(DisableTelemetryEvents(api_, env_.get()));
  memory_ = make(CreateCpuMemoryInfo, ReleaseMemoryInfo, kDeviceAllocator, kMemoryOfProvider);
  const auto options = make(CreateSessionOptions, ReleaseSessionOptions);
  check(SetSessionLogSeverityLevel(api_, options.get(), kLogFatalOnly));
  check(SetIntraOpNumThreads(api_, options.get(), threads));
  check(DisableMemPattern(api_, options.get()));  // it keeps a plan for every input shape, without bound
  check(AddSessionConfigEntry(api_, options.get(), "session.force_spinning_stop", "1"));
  check(RegisterCustomOps(options.get(), base));
  const std::string bytes = model + more_outputs();
  try {
    session_ = make(CreateSessionFromArray, ReleaseSession, env_.get(), bytes.data(), bytes.size(), options.get());
  } catch (const std::runtime_error& error) {
    throw FileError(path, std::string("onnxruntime cannot load it (") + error.what() + "). Export it again");
  }
}

void Network::run(const uint8_t* pixels, int32_t width, int32_t height,
                  const std::function<void(const NetworkOutputs&)>& use) const {
  using namespace ort;
  const int64_t shape[] = {height, width};
  const auto input = make(CreateTensorWithDataAsOrtValue, ReleaseValue, memory_.get(), const_cast<uint8_t*>(pixels),
                          static_cast<size_t>(shape[0] * shape[1]), shape, size_t{2}, kUint8);
  const char* const names[] = {"pixels"};
  const Value* const inputs[] = {input.get()};
  Value* made[3] = {};
  Status* status = Run(api_, session_.get(), nullptr, names, inputs, 1, kRawOutputs, 3, made);
  const Owned<Value> outputs[] = {owned(made[0], ReleaseValue), owned(made[1], ReleaseValue),
                                  owned(made[2], ReleaseValue)};
  try {
    check(status);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(run_failure(error.what(), width, height));
  }
  use({floats_of(outputs[0].get()), floats_of(outputs[1].get()), floats_of(outputs[2].get()), width});
}

htr_bytes Network::floats_of(const ort::Value* value) const {
  using namespace ort;
  const auto shape = make(GetTensorTypeAndShape, ReleaseTensorTypeAndShapeInfo, value);
  int type;
  size_t count;
  void* data;
  check(GetTensorElementType(api_, shape.get(), &type));
  check(GetTensorShapeElementCount(api_, shape.get(), &count));
  check(GetTensorMutableData(api_, value, &data));
  require(type == kFloat, "the model's outputs are not those of htr-export");
  return {data, count * sizeof(float)};
}

}  // namespace htr
