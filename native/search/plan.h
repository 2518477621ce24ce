// Which language models a search mixes, and the share that each gets. mixture.h does the mixing.
#pragma once

#include <map>

#include "alphabet.h"

namespace htr {

constexpr const char* kLanguages[] = {"en", "fr", "de"};
constexpr const char* kGeneralModel = "general.char.htrlm";  // a weak model of names and of many other languages

inline std::string bundled_name(const std::string& language, const char* unit) {
  return language + "." + unit + ".htrlm";
}

// What the header of a model says of it.
struct Profile {
  Profile(std::string_view header, size_t size);

  std::string hash;
  bool is_char;
  std::map<std::string, double> characters;  // how often each occurs
  std::vector<std::string> unicode_forms;
  size_t size;  // in bytes, which tells how much it knows
};

struct Share {
  std::string model;  // the hash of a user's, or the name of a bundled one
  double share;
};

// What scores the text of one language. The main model of each unit is first.
struct Shares {
  std::vector<Share> chars, words;
  double knows = -1;  // as in htr_mixture
};

struct Plan {
  // `language` is a code or "auto". The bundled models are left out for a right-to-left language.
  Plan(const Alphabet& alphabet, std::vector<Profile> models, bool with_bundled, bool has_lexicon,
       const std::string& language);

  // Mixes the user's models with the bundled ones of `language`, or with the general one if there are none.
  Shares shares(const std::string& language) const;

  std::vector<Profile> own;  // the largest first, each once
  bool backwards;            // search from the line's right end, as the language models read that way
  bool bundled;
  std::string mode;      // "plain", "char", "word" or "combined"
  std::string language;  // the shortest code, or empty if it is to be found out
};

// How much a compiled model or a tree of `size` bytes knows of its language, from 0 to 1.
double heft(size_t size);

}  // namespace htr
