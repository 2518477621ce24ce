// Opens the `.htrlm` format, which decode/lm/compiled.py writes: a JSON header, the automaton, the tree, and a CRC-32.
#pragma once

#include <string>

#include "span.h"

namespace htr {

// Views of the file's contents.
struct ModelFile {
  ModelFile(std::string_view contents, const std::string& name);

  std::string_view header, automaton, tree;
  size_t size;  // without the checksum
};

}  // namespace htr
