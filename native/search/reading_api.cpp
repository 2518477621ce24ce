// The C interface to all that lies between a line's posteriors and its words.
#include "guarded.h"
#include "json.h"
#include "language.h"
#include "model_file.h"
#include "readings.h"
#include "settings.h"
#include "words.h"

using namespace htr;

struct htr_alphabet : Alphabet {
  using Alphabet::Alphabet;
};

namespace {

std::string string_of(htr_bytes bytes) { return std::string(as_text(bytes)); }

template <class T>
std::string bytes_of(const T& value) {
  return string_of({&value, sizeof value});
}

SettingsFile file_of(const htr_file& file) { return {as_text(file.contents), string_of(file.name)}; }

SettingsKey key_of(const htr_settings_key& key) {
  return {string_of(key.search), string_of(key.fingerprint), key.has_checksum != 0};
}

Json shares_of(const Shares& shares) {
  Json fields{{"chars", Json::array()}, {"words", Json::array()}, {"knows", shares.knows}};
  for (const Share& part : shares.chars) fields["chars"].push_back({part.share, part.model});
  for (const Share& part : shares.words) fields["words"].push_back({part.share, part.model});
  return fields;
}

Wording wording_of(const Alphabet& alphabet, htr_bytes log_probs, htr_bytes rows, const htr_settings& settings,
                   int32_t held) {
  const Span<htr_row> given(rows);
  return {alphabet, alphabet.line(log_probs), {given.begin(), given.end()}, settings, held};
}

}  // namespace

int htr_alphabet_new(htr_bytes description, htr_alphabet** alphabet, htr_output* nothing) {
  return guarded(nothing, [&] {
    *alphabet = reading_json("the alphabet", "it cannot be used", "Check its labels",
                             [&] { return new htr_alphabet(as_text(description)); });
    return std::string();
  });
}

void htr_alphabet_delete(htr_alphabet* alphabet) { delete alphabet; }

int htr_model_open(const htr_file* file, htr_output* parts) {
  return guarded(parts, [&] {
    const std::string_view contents = as_text(file->contents);
    const ModelFile model(contents, string_of(file->name));
    std::string offsets;
    for (const std::string_view part : {model.header, model.automaton, model.tree})
      append<uint64_t>(offsets, part.data() - contents.data());
    return offsets + bytes_of<uint64_t>(model.size);
  });
}

int htr_plan(const htr_alphabet* alphabet, htr_bytes request, htr_output* answer) {
  return guarded(answer, [&] {
    const Json given = parse_json(as_text(request));
    std::vector<Profile> own;
    for (const Json& model : given.at("own"))
      own.push_back(reading_json(model.at("name"), "the file is damaged", "Copy or build it again",
                                 [&] { return Profile(to_text(model), model.at("size")); }));
    const std::string bundled_hash = given.at("bundled"), engine = given.at("engine");
    const Plan plan(*alphabet, own, !bundled_hash.empty(), given.at("has_lexicon"), given.at("language"));
    Json hashes = Json::array(), shares{{"", shares_of(plan.shares(""))}};
    for (const Profile& model : plan.own) hashes.push_back(model.hash);
    for (const char* language : kLanguages) shares[language] = shares_of(plan.shares(language));
    return to_text({{"own", hashes},
                    {"bundled", plan.bundled},
                    {"backwards", plan.backwards},
                    {"language", plan.language},
                    {"key", search_key(engine == "native" ? plan.mode : engine, bundled_hash, plan)},
                    {"shares", shares}});
  });
}

int htr_first_settings(htr_bytes mode, int32_t has_priors, const htr_file* bundled, htr_bytes bundled_hash,
                       htr_output* settings) {
  return guarded(settings, [&] {
    return bytes_of(first_settings(string_of(mode), has_priors, file_of(*bundled), string_of(bundled_hash)));
  });
}

int htr_find_settings(const htr_file* file, const htr_settings_key* key, htr_output* settings) {
  return guarded(settings, [&] {
    const auto found = file_of(*file).find(key_of(*key));
    return found ? bytes_of(*found) : std::string();
  });
}

int htr_add_settings(const htr_file* file, const htr_settings_key* key, const htr_settings* settings,
                     htr_output* text) {
  return guarded(text, [&] { return file_of(*file).with(key_of(*key), *settings); });
}

int htr_choose_language(const htr_alphabet* alphabet, htr_bytes lines, htr_bytes names, htr_bytes models,
                        int32_t always, htr_output* language) {
  return guarded(language, [&] {
    std::vector<Line> page;
    for (const htr_bytes log_probs : Span<htr_bytes>(lines)) page.push_back(alphabet->line(log_probs));
    return choose_language(*alphabet, page, always, [&](const std::string& name) {
      std::string_view rest = as_text(names);
      for (const htr_part& part : Span<htr_part>(models))
        if (take_line(rest) == name) return part;
      throw FileError(name, "this language model was not given");
    });
  });
}

int htr_find_readings(const htr_alphabet* alphabet, htr_bytes log_probs, const htr_mixture* mixture,
                      const htr_query* query, htr_output* rows) {
  return guarded(rows, [&] {
    std::string bytes;
    for (const Reading& reading : find_readings(*alphabet, alphabet->line(log_probs), *mixture, *query))
      append_reading(bytes, reading.score, reading.rows);
    return bytes;
  });
}

int htr_line_scores(const htr_alphabet* alphabet, htr_bytes log_probs, int32_t folds_figures, double prior_scale,
                    htr_output* scores) {
  return guarded(scores, [&] {
    return string_of(as_bytes(line_scores(*alphabet, alphabet->line(log_probs), folds_figures, prior_scale)));
  });
}

int htr_find_words(const htr_alphabet* alphabet, htr_bytes log_probs, htr_bytes rows, const htr_settings* settings,
                   int32_t held, htr_output* spans) {
  return guarded(spans, [&] {
    const Wording wording = wording_of(*alphabet, log_probs, rows, *settings, held);
    return bytes_of(wording.whole) + string_of(as_bytes(wording.labels)) + string_of(as_bytes(wording.words));
  });
}

int htr_find_features(const htr_alphabet* alphabet, htr_bytes log_probs, htr_bytes rows, const htr_settings* settings,
                      htr_output* features) {
  return guarded(features, [&] {
    const Wording wording = wording_of(*alphabet, log_probs, rows, *settings, HTR_FREE);
    return string_of(as_bytes(wording.label_features)) + string_of(as_bytes(wording.word_features));
  });
}

int htr_trust_in_emptiness(htr_bytes pixels, htr_output* share) {
  return guarded(share, [&] { return bytes_of(trust_in_emptiness(Span<float>(pixels))); });
}
