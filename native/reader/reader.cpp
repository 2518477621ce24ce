#include "reader.h"

#include "../search/json.h"
#include "../search/language.h"
#include "../search/model_file.h"
#include "../search/words.h"

namespace htr {
namespace {

const std::string kDefault = "default", kNoneOfItsOwn = "none";
constexpr const char* kCopyBundled =
    "Copy the bundled *.htrlm files and default.search.json beside the model, or name their folder in the options";
constexpr float kZeroProbability = -100;  // so that scores stay finite

bool has(const std::vector<std::string>& names, const std::string& name) {
  return std::count(names.begin(), names.end(), name);
}

// With its final slash, or empty.
std::string folder_of(const std::string& path) { return path.substr(0, path.find_last_of("/\\") + 1); }

std::string settings_beside(const std::string& model) {
  const size_t dot = model.rfind('.');
  return model.substr(0, dot > folder_of(model).size() ? dot : model.npos) + ".search.json";
}

std::string joined(const std::vector<LogicalWord>& words) {
  std::string text;
  for (const LogicalWord& word : words) text += (text.empty() ? "" : " ") + word.text;
  return text;
}

std::vector<LogicalWord> words_of(const RawModel& model, const Reading& reading) {
  std::vector<std::string> texts;
  for (const htr_span& word : split_words(reading.rows, model.alphabet.separator)) {
    std::string& text = texts.emplace_back();
    for (int32_t index = word.first; index < word.first + word.count; ++index)
      text += model.alphabet.labels[reading.rows[index].label].text;
  }
  return model.writing.in_reading_order(texts);
}

ReadLine worded(const RawModel& model, const Reading& reading, const Wording& wording, const NetworkOutputs& outputs) {
  const Span<float> columns(outputs.frame_columns);
  require(columns.size() == 2 && std::isfinite(columns[0] + columns[1]), "the model does not place its frames");
  const auto x = [&](double frame) {
    return static_cast<int32_t>(std::nearbyint(std::clamp<double>(columns[0] + frame * columns[1], 0, outputs.width)));
  };
  const auto placed = [&](const std::string& text, const htr_span& span) {
    return ReadSpan{text, span.confidence, x(span.left), x(span.right)};
  };
  const std::vector<LogicalWord> words = words_of(model, reading);
  ReadLine line{joined(words), "", wording.whole.confidence, {}, {}};
  for (const LogicalWord& word : words) {
    const htr_span& span = wording.words[word.place];
    ReadWord& made = line.words.emplace_back(ReadWord{placed(word.text, span), {}});
    for (int32_t index = span.first; index < span.first + span.count; ++index)
      made.characters.push_back(placed(model.alphabet.labels[reading.rows[index].label].text, wording.labels[index]));
  }
  if (words.empty()) line.confidence *= trust_in_emptiness(Span<float>(outputs.image));
  return line;
}

}  // namespace

Reader::Reader(const RawModel& model, const ReaderOptions& options, ReadFile read_file)
    : model_(model),
      options_(options),
      read_file_(std::move(read_file)),
      bundled_folder_(options.bundled_folder.empty() ? folder_of(model.path) : options.bundled_folder + "/") {
  std::vector<std::string> paths;
  if (!options.greedy && !has(options.lm, kNoneOfItsOwn))
    for (const std::string& name : model.language_models)
      paths.push_back(name == kDefault ? name : folder_of(model.path) + name);
  for (const std::string& path : options.lm)
    if (path != kNoneOfItsOwn) paths.push_back(path);
  reads_greedily_ = paths.empty() && !options.beam;
  require(reads_greedily_ || !options.greedy, "greedy reading uses no language model or beam. Drop one");
  require(options.beam >= 0 && options.beam <= 100'000, "the beam must be from 1 to 100000");
  std::vector<Profile> profiles;
  for (const std::string& path : paths) {
    if (path == kDefault) continue;
    const LanguageModel& own = load(path, "Put the language model there, or give lm 'none'");
    own_[own.profile.hash] = &own;
    profiles.push_back(own.profile);
  }
  plan_.emplace(model.alphabet, profiles, has(paths, kDefault), false,
                options.language.empty() ? "auto" : options.language);

  const std::string path = options.search.empty() ? settings_beside(model.path) : options.search;
  const Contents tuned = options.search.empty() ? read_file_(path) : required(path, "Check the path");
  bool used = false;
  if (!options.greedy) beam_settings_ = settings_for(plan_->mode, path, tuned, used);
  if (reads_greedily_) greedy_settings_ = settings_for("greedy", path, tuned, used);
  if (!used && !options.search.empty())
    throw FileError(path, "it was tuned for another model or search. Run htr-eval --tune again");
  description_ = to_text({{"engine", reads_greedily_ ? "greedy" : "native"},
                          {"language_models", paths},
                          {"settings", used ? Json(path) : Json()}});
}

htr_settings Reader::settings_for(const std::string& mode, const std::string& path, const Contents& tuned,
                                  bool& used) const {
  const bool is_like_ours = has(model_.language_models, kDefault), has_priors = !model_.alphabet.log_priors.empty();
  const std::string bundled_path = bundled_folder_ + kBundledSettings;
  const Contents contents = plan_->bundled || is_like_ours ? required(bundled_path, kCopyBundled) : nullptr;
  const SettingsFile bundled(contents ? std::string_view(*contents) : "", bundled_path);
  const std::string hash = plan_->bundled ? bundled.bundled_hash() : "", key = search_key(mode, hash, *plan_);
  if (tuned)
    if (const auto own = SettingsFile(*tuned, path).find({key, model_.fingerprint, model_.has_checksum}))
      return used = true, *own;
  const htr_settings start = first_settings(mode, has_priors, bundled, hash);
  return is_like_ours ? bundled.find({key, ""}).value_or(start) : start;
}

Contents Reader::required(const std::string& path, const char* way_out) const {
  Contents contents = read_file_(path);
  if (!contents) throw FileError(path, std::string("there is no such file. ") + way_out);
  return contents;
}

const Reader::LanguageModel& Reader::load(const std::string& path, const char* way_out) const {
  const std::lock_guard lock(loading_);
  if (const auto found = loaded_.find(path); found != loaded_.end()) return found->second;
  const Contents contents = required(path, way_out);
  const ModelFile file(*contents, path);
  const Profile profile = reading_json(path, "the file is damaged", "Copy or build it again",
                                       [&] { return Profile(file.header, file.size); });
  if (!profile.is_char && !has(profile.unicode_forms, model_.unicode_form))
    throw FileError(path, "its words are not in " + model_.unicode_form +
                              ", as the model's are. Build one with htr-lm --unicode-form");
  LanguageModel& model = loaded_.emplace(path, LanguageModel{contents, profile, "", {}}).first->second;
  for (const auto& character : profile.characters) model.characters += character.first;
  const htr_bytes tree = as_bytes(file.tree), words = profile.is_char ? htr_bytes{} : tree;
  model.part = {{as_bytes(file.automaton), nullptr}, tree, as_bytes(model.characters), words, 1, -7, false};
  return model;
}

const Reader::LanguageModel& Reader::language_model(const std::string& name) const {
  return own_.count(name) ? *own_.at(name) : load(bundled_folder_ + name, kCopyBundled);
}

std::vector<htr_part> Reader::parts(const std::vector<Share>& shares) const {
  std::vector<htr_part> made;
  for (const Share& share : shares)
    made.emplace_back(language_model(share.model).part).share = static_cast<float>(share.share);
  return made;
}

void Reader::load_all() const {
  for (const std::string language : kLanguages) {
    const Shares shares = plan_->shares(plan_->language.empty() ? language : plan_->language);
    parts(shares.chars), parts(shares.words);
  }
}

void Reader::load_what_every_line_needs() const {
  const Shares shares = plan_->shares(plan_->language);
  parts(shares.chars), parts(shares.words);
}

std::vector<Reading> Reader::search(const Line& line, const std::string& language, int32_t count) const {
  require(!options_.greedy, "n-best lists need a beam search, but greedy reading was chosen");
  const Shares shares = plan_->shares(language);
  const std::vector<htr_part> chars = parts(shares.chars), words = parts(shares.words);
  const htr_mixture mixture{as_bytes(chars), as_bytes(words), shares.knows, plan_->bundled, plan_->backwards, false};
  const htr_query query{beam_settings_.weights, {}, {}, {}, options_.beam ? options_.beam : kDefaultBeam, count};
  return find_readings(model_.alphabet, line, mixture, query);
}

ReadLine Reader::read(const NetworkOutputs& outputs, int32_t nbest) const {
  const Span<float> given(outputs.log_probs);
  std::vector<float> log_probs(given.begin(), given.end());
  for (float& value : log_probs) value = std::max(value, kZeroProbability);
  const Line line = model_.alphabet.line(as_bytes(log_probs));
  require(nbest >= 0 && nbest <= 1000 && int64_t{nbest} * line.frames() <= 2'000'000,
          "nbest must be from 0 to 1000, and less on a line of over 2000 frames");
  std::string language = plan_->language;
  if (plan_->bundled && language.empty())
    language = choose_language(model_.alphabet, {line}, false,
                               [&](const std::string& name) { return language_model(name).part; });
  const bool greedily = reads_greedily_ && nbest <= 1;
  const auto readings = greedily ? std::vector{best_path(line)} : search(line, language, std::max(nbest, 1));
  require(!readings.empty(), "the language model gives no text a score");
  const Wording wording(model_.alphabet, line, readings[0].rows, greedily ? greedy_settings_ : beam_settings_,
                        HTR_FREE);
  ReadLine result = worded(model_, readings[0], wording, outputs);
  result.language = language;
  for (size_t index = 0; nbest && index < readings.size(); ++index) {
    const std::string text = joined(words_of(model_, readings[index]));
    if (std::none_of(result.nbest.begin(), result.nbest.end(), [&](const auto& other) { return other.first == text; }))
      result.nbest.emplace_back(text, readings[index].score);
  }
  return result;
}

}  // namespace htr
