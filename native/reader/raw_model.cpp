#include "raw_model.h"

#include "../search/json.h"
#include "../third_party/picosha2.hpp"

namespace htr {
namespace {

constexpr int kInfoVersion = 2, kRawVersion = 1;
// Fields of ONNX's ModelProto, GraphProto and ValueInfoProto.
constexpr uint64_t kGraph = 7, kMetadata = 14, kOutput = 12, kName = 1;
constexpr uint64_t kVarint = 0, kDelimited = 2;
constexpr size_t kChecksumEntryBytes = 82;  // as in core/checksum.py

uint64_t take_varint(std::string_view& bytes) {
  uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    require(!bytes.empty() && shift < 64, "it is cut short");
    const uint8_t byte = std::exchange(bytes, bytes.substr(1))[0];
    value |= uint64_t{byte & 127u} << shift;
    if (byte < 128) return value;
  }
}

// The contents of a protobuf message's fields that have this number. Ours hold only varints and delimited fields.
std::vector<std::string_view> fields_of(std::string_view message, uint64_t number) {
  std::vector<std::string_view> fields;
  while (!message.empty()) {
    const uint64_t tag = take_varint(message), size = take_varint(message);
    if (tag % 8 == kVarint) continue;
    require(tag % 8 == kDelimited, "it is no ONNX file");
    require(size <= message.size(), "it is cut short");
    if (tag / 8 == number) fields.push_back(message.substr(0, size));
    message.remove_prefix(size);
  }
  return fields;
}

std::string short_field(uint64_t number, const std::string& contents) {
  return std::string{static_cast<char>(number * 8 + kDelimited), static_cast<char>(contents.size())} + contents;
}

std::map<std::string_view, std::string_view> metadata_of(std::string_view model) {
  std::map<std::string_view, std::string_view> metadata;
  for (const std::string_view entry : fields_of(model, kMetadata))
    for (const std::string_view key : fields_of(entry, 1))
      for (const std::string_view value : fields_of(entry, 2)) metadata[key] = value;
  return metadata;
}

std::string sha256(std::string_view bytes) {
  const auto start = reinterpret_cast<const unsigned char*>(bytes.data());
  return picosha2::hash256_hex_string(start, start + bytes.size());
}

}  // namespace

std::string more_outputs() {
  std::string outputs;
  for (const char* name : {kRawOutputs[1], kRawOutputs[2]}) outputs += short_field(kOutput, short_field(kName, name));
  return short_field(kGraph, outputs);
}

std::string run_failure(const std::string& error, int32_t width, int32_t height) {
  const std::string size = std::to_string(width) + " x " + std::to_string(height) + " pixels";
  const size_t name = error.find("Name:'the ");  // a node that checks a limit is called by its message
  if (name == error.npos) return "the network failed on " + size + " (" + error + ")";
  const std::string rest = error.substr(error.find('\'', name) + 1);
  return size + ": " + rest.substr(0, rest.find('\''));
}

RawModel RawModel::describe(std::string_view contents, const std::string& path) {
  return reading_json(path, "this is not a whole model", "Make one with htr-export --raw", [&] {
    auto metadata = metadata_of(contents);
    require(metadata.count("htr"), "it has no description");
    if (!metadata.count("htr_raw"))
      throw FileError(path, "this model takes prepared lines. Convert it with: htr-export MODEL raw.onnx --raw");
    // onnxruntime is not proof against damaged graphs, so here the checksum may not be missing either.
    if (metadata["htr_checksum"] != sha256(contents.substr(0, contents.size() - kChecksumEntryBytes)))
      throw FileError(path, "the file is damaged or was edited (its checksum does not match). Copy or export it again");
    const Json info = parse_json(metadata["htr"]), raw = parse_json(metadata["htr_raw"]);
    checked_version(path, info.at("format_version"), kInfoVersion);
    checked_version(path, raw.at("format_version"), kRawVersion);
    const std::vector<std::string> names = info.at("language_models");
    for (const std::string& name : names)
      require(name.find_first_of("/\\:") == name.npos, "its language models must be file names, without folders");
    const Json alphabet{
        {"labels", raw.at("labels")}, {"priors", info.at("priors")}, {"direction", info.at("direction")}};
    Writing writing{info.at("direction") == "rtl", raw.at("bidi_classes"), raw.at("mirrored"), raw.at("compositions")};
    return RawModel{path,
                    Alphabet(to_text(alphabet)),
                    std::move(writing),
                    info.at("unicode_form"),
                    raw.at("fingerprint"),
                    !info.at("checksum").is_null(),
                    names};
  });
}

}  // namespace htr
