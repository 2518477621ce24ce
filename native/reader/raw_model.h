// What a file from `htr-export --raw` says of itself. docs/onnx.md specifies it.
#pragma once

#include "../search/settings.h"
#include "text.h"

namespace htr {

// Protobuf merges what is appended to a message. After a file, this makes two values inside its graph outputs too.
std::string more_outputs();
constexpr const char* kRawOutputs[] = {"log_probs", "frame_columns", "image"};

// Explains an error of onnxruntime on an image of this size.
std::string run_failure(const std::string& error, int32_t width, int32_t height);

struct RawModel {
  // Checks the file against its checksum. `path` may be a URL.
  static RawModel describe(std::string_view contents, const std::string& path);

  std::string path;
  Alphabet alphabet;
  Writing writing;
  std::string unicode_form, fingerprint;
  bool has_checksum;                         // of its weights
  std::vector<std::string> language_models;  // "default", or the names of files beside it
};

}  // namespace htr
