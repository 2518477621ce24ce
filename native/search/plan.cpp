#include "plan.h"

#include "json.h"

namespace htr {
namespace {

constexpr size_t kMostModels = 12;
constexpr double kGeneralShare = 0.1;  // of the bundled character models: the chance that a word is a name, or foreign
constexpr double kSmallestWeight = 0.08;  // of a user's model; a large one, like the bundled ones together, weighs 1
constexpr double kSmallBytes = 30'000, kLargeBytes = 3'000'000;  // about what 30 lines and 300,000 words compile to

// How much of the weight of the letters that the model shares with the alphabet is on right-to-left ones.
double right_to_left_share(const Profile& model, const Alphabet& alphabet) {
  double all = 0, right_to_left = 0;
  for (const Label& label : alphabet.labels) {
    const auto found = model.characters.find(label.text);
    if (!label.is_letter || found == model.characters.end()) continue;
    all += found->second;
    right_to_left += label.is_right_to_left ? found->second : 0;
  }
  return all > 0 ? right_to_left / all : alphabet.right_to_left;
}

std::string shortest_code(const std::string& language) {
  if (language == "auto") return "";
  std::string code = language.substr(0, language.find_first_of("-_"));
  for (char& letter : code) letter |= 0x20;  // lower case
  if (code.size() < 2 || code.size() > 3 || code.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != code.npos)
    throw std::invalid_argument("the language is '" + language + "'. Give auto, or a code such as en, fr or de");
  for (const auto& [long_code, shortest] :
       {std::pair{"eng", "en"}, {"fra", "fr"}, {"fre", "fr"}, {"deu", "de"}, {"ger", "de"}})
    if (code == long_code) return shortest;
  return code;
}

void normalize(std::vector<Share>& shares) {
  double total = 0;
  for (const Share& part : shares) total += part.share;
  for (Share& part : shares) part.share /= total;
}

}  // namespace

double heft(size_t size) {
  return std::clamp(std::log(std::max<double>(size, 1) / kSmallBytes) / std::log(kLargeBytes / kSmallBytes), 0.0, 1.0);
}

Profile::Profile(std::string_view header, size_t bytes) : size(bytes) {
  const Json fields = parse_json(header);
  const Json& profile = fields.at("profile");
  fields.at("hash").get_to(hash);
  is_char = profile.at("unit") == "char";
  profile.at("characters").get_to(characters);
  profile.at("unicode_forms").get_to(unicode_forms);
}

Plan::Plan(const Alphabet& alphabet, std::vector<Profile> models, bool with_bundled, bool has_lexicon,
           const std::string& given_language)
    : own(std::move(models)), language(shortest_code(given_language)) {
  std::sort(own.begin(), own.end(),
            [](const Profile& a, const Profile& b) { return std::tie(b.size, a.hash) < std::tie(a.size, b.hash); });
  for (size_t index = own.size(); index-- > 0;)
    if (std::any_of(own.begin(), own.begin() + index,
                    [&](const Profile& model) { return model.hash == own[index].hash; }))
      own.erase(own.begin() + index);
  if (own.size() > kMostModels)
    throw std::invalid_argument(std::to_string(own.size()) + " language models are more than the limit of " +
                                std::to_string(kMostModels) + ". Build one from all");
  backwards = own.empty() && !with_bundled && alphabet.right_to_left;
  bool has_chars = false, has_words = has_lexicon;
  for (const Profile& model : own) {
    backwards |= right_to_left_share(model, alphabet) > (alphabet.right_to_left ? 0.1 : 0.5);
    (model.is_char ? has_chars : has_words) = true;
  }
  bundled = with_bundled && !backwards;
  mode = bundled || (has_chars && has_words) ? "combined" : has_words ? "word" : has_chars ? "char" : "plain";
}

Shares Plan::shares(const std::string& code) const {
  Shares made;
  if (bundled && std::count(std::begin(kLanguages), std::end(kLanguages), code)) {
    made.chars = {{bundled_name(code, "char"), 1 - kGeneralShare}, {kGeneralModel, kGeneralShare}};
    made.words = {{bundled_name(code, "word"), 1}};
  } else if (bundled) {
    made.chars = {{kGeneralModel, 1}};
    made.knows = own.empty() ? 0 : heft(own.front().size);
  }
  for (const Profile& model : own) {
    const double weight = kSmallestWeight + (1 - kSmallestWeight) * std::pow(heft(model.size), 2);
    (model.is_char ? made.chars : made.words).push_back({model.hash, weight});
  }
  normalize(made.chars);
  normalize(made.words);
  return made;
}

}  // namespace htr
