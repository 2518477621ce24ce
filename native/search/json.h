// JSON, as in models' descriptions and tuned settings.
#pragma once

#define JSON_NO_IO
#include "../third_party/json.hpp"
#include "span.h"

namespace htr {

using Json = nlohmann::ordered_json;

// Copying a value recurses, so a damaged file must not nest them deeply.
inline Json parse_json(std::string_view text) {
  return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
    require(depth < 64, "it is nested too deeply");
    return true;
  });
}

inline std::string to_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

// Returns what `read` does. If it finds the JSON amiss, the error says `before`, the cause and `after` of the file.
template <class Read>
auto reading_json(const std::string& name, const char* before, const char* after, Read read) {
  std::string cause;
  try {
    return read();
  } catch (const FileError&) {
    throw;
  } catch (const std::invalid_argument& error) {
    cause = error.what();
  } catch (const Json::exception& error) {
    cause = error.what();
    cause = cause.substr(cause.find("] ") + 2);  // after the library's own name for the error
    cause = cause.substr(0, cause.find("; last read"));
  }
  throw FileError(name, before + (" (" + cause + "). ") + after);
}

}  // namespace htr
