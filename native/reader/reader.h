// From the outputs of a raw model to a line's reading, with the files and the search that `htr-decode` would use.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "../search/readings.h"
#include "raw_model.h"

namespace htr {

using Contents = std::shared_ptr<const std::string>;
// Returns null where there is no such file.
using ReadFile = std::function<Contents(const std::string& path)>;

// As in native/c/htr.h. An empty string is one that was not given.
struct ReaderOptions {
  std::string bundled_folder, language, search;
  std::vector<std::string> lm;
  bool greedy;
  int32_t beam;
};

struct NetworkOutputs {
  htr_bytes log_probs, frame_columns, image;  // floats
  int32_t width;                              // of the input
};

struct ReadSpan {
  std::string text;
  double confidence;
  int32_t x0, x1;
};

struct ReadWord : ReadSpan {
  std::vector<ReadSpan> characters;
};

struct ReadLine {
  std::string text, language;
  double confidence;
  std::vector<ReadWord> words;
  std::vector<std::pair<std::string, double>> nbest;
};

// Any number of threads may read at once.
class Reader {
 public:
  Reader(const RawModel& model, const ReaderOptions& options, ReadFile read_file);

  // Otherwise each bundled language model is loaded when a line first needs it.
  void load_all() const;
  void load_what_every_line_needs() const;
  ReadLine read(const NetworkOutputs& outputs, int32_t nbest) const;
  // A JSON object that names the language models and the tuned settings in use.
  const std::string& description() const { return description_; }

 private:
  struct LanguageModel {
    Contents contents;
    Profile profile;
    std::string characters;
    htr_part part;
  };

  const LanguageModel& load(const std::string& path, const char* way_out) const;
  const LanguageModel& language_model(const std::string& name) const;
  std::vector<htr_part> parts(const std::vector<Share>& shares) const;
  Contents required(const std::string& path, const char* way_out) const;
  htr_settings settings_for(const std::string& mode, const std::string& path, const Contents& tuned, bool& used) const;
  std::vector<Reading> search(const Line& line, const std::string& language, int32_t count) const;

  const RawModel model_;
  const ReaderOptions options_;
  const ReadFile read_file_;
  const std::string bundled_folder_;
  mutable std::mutex loading_;
  mutable std::map<std::string, LanguageModel> loaded_;  // by path
  std::map<std::string, const LanguageModel*> own_;      // by hash
  std::optional<Plan> plan_;
  bool reads_greedily_;
  htr_settings greedy_settings_{}, beam_settings_{};
  std::string description_;
};

}  // namespace htr
