// A search's weights and calibration: the defaults, and the tuned ones of a `.search.json` file.
#pragma once

#include <optional>

#include "plan.h"

namespace htr {

constexpr const char* kBundledSettings = "default.search.json";

// Which entry of a file is meant.
struct SettingsKey {
  std::string search;       // the mode and the language models' hashes
  std::string fingerprint;  // of the model; empty for any
  bool has_checksum = false;
};

// `mode` is the plan's, "greedy" or "pyctcdecode". `bundled_hash` counts only if the plan has the bundled models.
std::string search_key(const std::string& mode, const std::string& bundled_hash, const Plan& plan);

class SettingsFile {
 public:
  SettingsFile(std::string_view text, std::string name) : text_(text), name_(std::move(name)) {}

  std::optional<htr_settings> find(const SettingsKey& key) const;
  // The hash of the bundled language models, if this is their file. Reading it here spares loading them all.
  std::string bundled_hash() const;
  // The text of the file with `settings` for `key`, beside its other entries.
  std::string with(const SettingsKey& key, const htr_settings& settings) const;

 private:
  std::string_view text_;
  std::string name_;
};

// What a search starts from. What suits the bundled language models, whose hash is empty if they are not used, also
// suits them with others mixed in, and any model that is like ours.
htr_settings first_settings(const std::string& mode, bool has_priors, const SettingsFile& bundled,
                            const std::string& bundled_hash);

}  // namespace htr
