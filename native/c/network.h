// A raw model in onnxruntime, with our fast ops. The runtime is loaded when it is needed, so building needs none of it.
#pragma once

#include "../reader/reader.h"
#include "ort_session_api.h"

namespace htr {

class Network {
 public:
  // `library` is onnxruntime's, or empty for the usual one.
  Network(const std::string& model, const std::string& path, const std::string& library, int32_t threads);

  // The outputs last only while `use` runs.
  void run(const uint8_t* pixels, int32_t width, int32_t height,
           const std::function<void(const NetworkOutputs&)>& use) const;

 private:
  template <class T>
  using Owned = std::unique_ptr<T, std::function<void(T*)>>;

  template <class T, size_t kRelease>
  Owned<T> owned(T* object, ort::Slot<kRelease, void, T*> release) const;
  template <class Create, class T, size_t kRelease, class... Arguments>
  Owned<T> make(Create create, ort::Slot<kRelease, void, T*> release, Arguments... arguments) const;
  void check(ort::Status* status) const;
  htr_bytes floats_of(const ort::Value* value) const;

  const ort::Api* api_;
  Owned<ort::Env> env_;
  Owned<ort::MemoryInfo> memory_;
  Owned<ort::Session> session_;
};

}  // namespace htr
