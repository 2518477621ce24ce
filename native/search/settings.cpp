#include "settings.h"

#include "json.h"

namespace htr {
namespace {

constexpr int kSettingsVersion = 2;
// An entry's name is its model's fingerprint, a slash, and the search's key. These stand where there is no fingerprint.
const std::string kAnyModel = "any", kModelOfVersion1 = "unnamed";
constexpr size_t kHashDigits = 16;
constexpr double kLargestWeight = 1000;
constexpr double kBonusPerPriorScale = 2.5;  // dividing by the priors mostly favours every label over the blank

constexpr std::pair<const char*, double htr_weights::*> kWeights[] = {
    {"word_lm", &htr_weights::word_lm},           {"char_lm", &htr_weights::char_lm},
    {"prior_scale", &htr_weights::prior_scale},   {"word_bonus", &htr_weights::word_bonus},
    {"char_bonus", &htr_weights::char_bonus},     {"unknown_word", &htr_weights::unknown_word},
    {"unknown_char", &htr_weights::unknown_char}, {"hot_word", &htr_weights::hot_word}};
constexpr htr_weights kPlainWeights = {0, 0, 0, 0, 0, -4, -2.5, 1.2};

// The weights are a little lighter than suits the bundled models, so that they help with small language models too.
// Each calibration was fitted on real handwriting, with those weights.
constexpr std::pair<std::string_view, htr_settings> kDefaults[] = {
    {"greedy", {kPlainWeights, {0.09, -2.12, -0.9, 0.29, -0.07}, {0.03, -1.24, 0.04, 0.12}}},
    {"plain", {kPlainWeights, {-0.69, -1.62, -0.57, 0.06, -0.22, 1.2, 0.11}, {0.13, -1.21, -0.01, 0.12}}},
    {"char",
     {{0, 0.55, 0.25, -0.6, 0.9, -4, -2.5, 1.2},
      {0.88, -0.64, -0.02, -0.07, -0.51, 1.73, 0.6, 1.09},
      {1.47, -0.68, -0.02, 0.55}}},
    {"word",
     {{0.55, 0, 0.25, -0.6, 0.7, -4, -2.5, 1.2},
      {0.63, -0.64, -0.03, -0.04, -0.38, 1.5, 0.85, 1.19},
      {1.43, -0.83, 0.09, 0.61}}},
    {"combined",
     {{0.3, 0.42, 0.3, -0.6, 0.9, -4, -2.5, 1.2},
      {1.01, -0.71, -0.17, 0.07, -0.67, 1.4, 0.55, 1.1},
      {1.54, -0.63, -0.08, 0.6}}},
    {"pyctcdecode",
     {{0.4, 0, 0, 1.5, 0, -7, -2.5, 1.2}, {1.12, -1.2, -0.06, 0.23, -0.47}, {0.79, -0.77, -0.02, 0.17}}}};

htr_settings settings_of(const Json& entry) {
  htr_settings settings{kPlainWeights, {}, {}};
  for (const auto& [name, field] : kWeights) {
    settings.weights.*field = entry.at("weights").value(name, settings.weights.*field);
    require(std::abs(settings.weights.*field) <= kLargestWeight, "a weight is not a number from -1000 to 1000");
  }
  const std::vector<double> word = entry.at("calibration").at("word"),
                            character = entry.at("calibration").at("character");
  const bool is_first_form = word.size() == 8 && character.size() == 4;  // version 1 lacks the later features
  require(is_first_form || (word.size() == HTR_WORD_FEATURES && character.size() == HTR_CHARACTER_FEATURES),
          "the calibration does not fit this release's features");
  std::copy(word.begin(), word.end(), settings.word);
  std::copy(character.begin(), character.end(), settings.character);
  return settings;
}

template <class Use>
auto with_entries(std::string_view text, const std::string& name, Use use) {
  return reading_json(name, "these are not search settings", "Delete the file and run htr-eval --tune", [&] {
    const Json fields = parse_json(text);
    require(fields.at("format_version").is_number_integer() && fields.at("searches").is_object(), "its form is wrong");
    const bool is_first = checked_version(name, fields.at("format_version"), kSettingsVersion) == 1;
    Json entries = Json::object();
    for (const auto& entry : fields.at("searches").items())
      entries[is_first ? kModelOfVersion1 + "/" + entry.key() : entry.key()] = entry.value();
    return use(entries);
  });
}

std::string search_of(const std::string& entry_name) { return entry_name.substr(entry_name.find('/') + 1); }

}  // namespace

std::string search_key(const std::string& mode, const std::string& bundled_hash, const Plan& plan) {
  std::string key = plan.bundled ? mode + " " + bundled_hash.substr(0, kHashDigits) : mode;
  for (const bool chars : {true, false})
    for (const Profile& model : plan.own)
      if (model.is_char == chars) key += " " + model.hash.substr(0, kHashDigits);
  return key;
}

htr_settings first_settings(const std::string& mode, bool has_priors, const SettingsFile& bundled,
                            const std::string& bundled_hash) {
  std::optional<htr_settings> settings;
  if (!bundled_hash.empty()) settings = bundled.find({mode + " " + bundled_hash.substr(0, kHashDigits), ""});
  for (const auto& [name, usual] : kDefaults)
    if (name == mode && !settings) settings = usual;
  require(settings.has_value(), "there is no such kind of search");
  htr_weights& weights = settings->weights;
  if (!has_priors) weights.char_bonus += kBonusPerPriorScale * std::exchange(weights.prior_scale, 0);
  return *settings;
}

std::optional<htr_settings> SettingsFile::find(const SettingsKey& key) const {
  return with_entries(text_, name_, [&](const Json& entries) -> std::optional<htr_settings> {
    if (key.fingerprint.empty()) {
      for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry)
        if (search_of(entry.key()) == key.search) return settings_of(*entry);
      return {};
    }
    // Models have checksums since version 2, so one that has is not what an older file was tuned for.
    for (const std::string& owner : {key.fingerprint, kAnyModel, key.has_checksum ? kAnyModel : kModelOfVersion1})
      if (const auto entry = entries.find(owner + "/" + key.search); entry != entries.end()) return settings_of(*entry);
    return {};
  });
}

std::string SettingsFile::bundled_hash() const {
  return with_entries(text_, name_, [](const Json& entries) {
    constexpr std::string_view kMode = "combined ";
    for (const auto& entry : entries.items())
      if (const std::string search = search_of(entry.key()); search.rfind(kMode, 0) == 0)
        return search.substr(kMode.size());
    throw std::invalid_argument("it has none for the bundled language models");
  });
}

std::string SettingsFile::with(const SettingsKey& key, const htr_settings& settings) const {
  Json entries = text_.empty() ? Json::object() : with_entries(text_, name_, [](const Json& all) { return all; });
  const std::string name = (key.fingerprint.empty() ? kAnyModel : key.fingerprint) + "/" + key.search;
  entries.erase(name);  // the last is the newest
  for (const auto& [weight, field] : kWeights) entries[name]["weights"][weight] = settings.weights.*field;
  entries[name]["calibration"] = {{"word", settings.word}, {"character", settings.character}};
  return to_text({{"format_version", kSettingsVersion}, {"searches", entries}}, 2) + "\n";
}

}  // namespace htr
