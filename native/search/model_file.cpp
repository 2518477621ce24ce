#include "model_file.h"

#include "ngrams.h"
#include "tree.h"

namespace htr {
namespace {

constexpr std::string_view kMagic = "\x89HTRLM\r\n";
constexpr uint32_t kModelVersion = 2;  // the first has no checksum

struct FileStart {
  char magic[8];
  uint32_t version, header_size;
  uint64_t automaton_size, tree_size;
};

// zlib's, sixteen bytes at a time.
uint32_t crc32(std::string_view bytes) {
  constexpr size_t kStep = 16;
  static const auto tables = [] {
    std::array<std::array<uint32_t, 256>, kStep> made{};
    for (uint32_t byte = 0; byte < 256; ++byte) {
      uint32_t crc = byte;
      for (auto& table : made) {
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
        table[byte] = crc;
      }
    }
    return made;
  }();
  uint32_t crc = UINT32_MAX;
  for (; bytes.size() >= kStep; bytes.remove_prefix(kStep)) {
    const uint32_t before = std::exchange(crc, 0);
    for (size_t index = 0; index < kStep; ++index)
      crc ^= tables[kStep - 1 - index][static_cast<uint8_t>(bytes[index] ^ (index < 4 ? before >> 8 * index : 0))];
  }
  for (const char byte : bytes) crc = crc >> 8 ^ tables[0][static_cast<uint8_t>(byte ^ crc)];
  return ~crc;
}

}  // namespace

ModelFile::ModelFile(std::string_view contents, const std::string& name) {
  try {
    FileStart start;
    require(contents.size() >= sizeof start, "it has no header");
    if (contents.substr(0, kMagic.size()) != kMagic)
      throw FileError(name,
                      "this is no compiled language model, or it is damaged. Build one with htr-lm --out NAME.htrlm");
    std::memcpy(&start, contents.data(), sizeof start);
    uint32_t checksum = 0;
    const size_t checksum_size = checked_version(name, start.version, kModelVersion) > 1 ? sizeof checksum : 0;
    std::string_view rest = contents.substr(sizeof start);
    const auto take = [&](uint64_t bytes) {
      require(bytes <= rest.size(), "its size is wrong");
      return std::exchange(rest, rest.substr(bytes)).substr(0, bytes);
    };
    header = take(start.header_size), automaton = take(start.automaton_size), tree = take(start.tree_size);
    require(rest.size() == checksum_size, "its size is wrong");
    std::memcpy(&checksum, rest.data(), checksum_size);
    size = contents.size() - checksum_size;
    if (checksum_size && checksum != crc32(contents.substr(0, size)))
      throw FileError(name, "the file is damaged (its checksum does not match). Copy or make it again");
    require(Ngrams(htr_model{as_bytes(automaton), nullptr}) && Tree(as_bytes(tree)), "it is empty");
  } catch (const FileError&) {
    throw;
  } catch (const std::invalid_argument&) {
    throw FileError(name, "the file is damaged or cut short. Copy or build it again");
  }
}

}  // namespace htr
