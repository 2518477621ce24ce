// The C interface. No exception crosses it.
#include "htr.h"

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "network.h"

namespace htr {
namespace {

constexpr uintmax_t kLargestFile = uintmax_t{1} << 34;
constexpr int64_t kMostPixels = 50'000'000;

thread_local char last_error[2048];

template <class Work>
auto guarded(Work work) noexcept -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    std::snprintf(last_error, sizeof last_error, "there is not enough memory.");
  } catch (const std::exception& error) {
    std::snprintf(last_error, sizeof last_error, "%s.", error.what());
  }
  return nullptr;
}

Contents read_file(const std::string& name) {
  const auto path = std::filesystem::u8path(name);
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);  // which refuses folders and pipes
  if (error == std::errc::no_such_file_or_directory) return nullptr;
  if (error) throw FileError(name, "cannot be read (" + error.message() + "). Check the path");
  if (size > kLargestFile) throw FileError(name, "it is above the limit of 16 GB");
  std::string contents(size, 0);
  if (!std::ifstream(path, std::ios::binary).read(contents.data(), size))
    throw FileError(name, "cannot be read. Check its permissions");
  return std::make_shared<const std::string>(std::move(contents));
}

std::string or_empty(const char* text) { return text ? text : ""; }

ReaderOptions reader_options(const htr_options& given) {
  ReaderOptions options{or_empty(given.bundled_folder),
                        or_empty(given.language),
                        or_empty(given.search),
                        {},
                        given.greedy != 0,
                        given.beam};
  for (const char* const* name = given.lm; name && *name; ++name) options.lm.push_back(*name);
  return options;
}

// A reading with the memory that it points to.
class OwnedReading : public htr_reading {
 public:
  explicit OwnedReading(ReadLine given) : line_(std::move(given)) {
    for (const ReadWord& word : line_.words) {
      std::vector<htr_character>& own = characters_.emplace_back();
      for (const ReadSpan& part : word.characters)
        own.push_back({part.text.c_str(), static_cast<float>(part.confidence), part.x0, part.x1});
      words_.push_back(
          {word.text.c_str(), static_cast<float>(word.confidence), word.x0, word.x1, own.data(), own.size()});
    }
    for (const auto& [other, score] : line_.nbest) nbest_.push_back({other.c_str(), score});
    text = line_.text.c_str(), confidence = static_cast<float>(line_.confidence), language = line_.language.c_str();
    words = words_.data(), word_count = words_.size();
    nbest = nbest_.data(), nbest_count = nbest_.size();
  }

 private:
  const ReadLine line_;
  std::vector<std::vector<htr_character>> characters_;
  std::vector<htr_word> words_;
  std::vector<htr_alternative> nbest_;
};

}  // namespace
}  // namespace htr

using namespace htr;

struct htr_recognizer {
  htr_recognizer(const std::string& model, const std::string& path, const htr_options& options)
      : reader(RawModel::describe(model, path), reader_options(options), read_file),
        network(model, path, or_empty(options.onnxruntime), std::max(options.threads, 1)) {
    reader.load_all();
  }

  const Reader reader;
  const Network network;
};

htr_recognizer* htr_open(const char* model, const htr_options* options) {
  return guarded([&] {
    require(model, "the model's path is NULL");
    require(!options || (options->threads >= 0 && options->threads <= 256), "threads must be from 1 to 256");
    const Contents contents = read_file(model);
    if (!contents) throw FileError(model, "there is no such model file. Check the path");
    return new htr_recognizer(*contents, model, options ? *options : htr_options{});
  });
}

htr_reading* htr_read(const htr_recognizer* recognizer, const uint8_t* pixels, int32_t width, int32_t height,
                      size_t stride, int32_t nbest) {
  return guarded([&]() -> htr_reading* {
    require(recognizer && pixels, "the recogniser or the pixels are NULL");
    require(width > 0 && height > 0 && int64_t{width} * height <= kMostPixels,
            "the image must have from 1 to 50,000,000 pixels");
    const size_t columns = width;
    require(stride >= columns && stride <= size_t{PTRDIFF_MAX} / height, "the stride does not fit the width");
    std::vector<uint8_t> packed(columns * height);
    for (int32_t row = 0; row < height; ++row) std::memcpy(&packed[row * columns], pixels + row * stride, columns);
    ReadLine line;
    recognizer->network.run(packed.data(), width, height,
                            [&](const NetworkOutputs& outputs) { line = recognizer->reader.read(outputs, nbest); });
    return new OwnedReading(std::move(line));
  });
}

const char* htr_describe(const htr_recognizer* recognizer) {
  return guarded([&] {
    require(recognizer, "the recogniser is NULL");
    return recognizer->reader.description().c_str();
  });
}

const char* htr_error() { return last_error; }

void htr_free(htr_reading* reading) { delete static_cast<OwnedReading*>(reading); }

void htr_close(htr_recognizer* recognizer) { delete recognizer; }
