// What index.js calls. JavaScript fetches files and runs the network, and neither can be waited for here. So a step
// that lacks a file answers {need: path}, and is taken again once it has been given.
#include <emscripten/bind.h>

#include "../reader/reader.h"

namespace {

using emscripten::val;
using namespace htr;

struct Need {
  std::string path;
};

val object(std::initializer_list<std::pair<const char*, val>> fields) {
  val made = val::object();
  for (const auto& [name, value] : fields) made.set(name, value);
  return made;
}

template <class Item, class Convert>
val array(const std::vector<Item>& items, Convert convert) {
  val made = val::array();
  for (const Item& item : items) made.call<void>("push", convert(item));
  return made;
}

val span_of(const ReadSpan& span) {
  return object(
      {{"text", val(span.text)}, {"confidence", val(span.confidence)}, {"x0", val(span.x0)}, {"x1", val(span.x1)}});
}

val line_of(const ReadLine& line) {
  const auto word_of = [](const ReadWord& word) {
    val made = span_of(word);
    made.set("characters", array(word.characters, span_of));
    return made;
  };
  const auto other = [](const auto& own) { return object({{"text", val(own.first)}, {"score", val(own.second)}}); };
  return object({{"text", val(line.text)},
                 {"confidence", val(line.confidence)},
                 {"language", line.language.empty() ? val::null() : val(line.language)},
                 {"words", array(line.words, word_of)},
                 {"nbest", array(line.nbest, other)}});
}

template <class Work>
val step(Work work) {
  try {
    return object({{"value", work()}});
  } catch (const Need& need) {
    return object({{"need", val(need.path)}});
  } catch (const std::exception& error) {
    return object({{"error", val(error.what() + std::string("."))}});
  }
}

class Session {
 public:
  // `contents` is null where there is no such file.
  void give(const std::string& path, const val& contents) {
    files_[path] = contents.isNull() ? nullptr : std::make_shared<const std::string>(contents.as<std::string>());
  }

  // Gives the bytes to append to the model.
  val describe(const std::string& path, const std::string& contents) {
    return step([&] {
      model_.emplace(RawModel::describe(contents, path));
      return array(std::vector(more_outputs_.begin(), more_outputs_.end()), [](uint8_t byte) { return val(byte); });
    });
  }

  val open(const val& given) {
    return step([&] {
      const auto text = [&](const char* name) { return given[name].as<std::string>(); };
      const ReaderOptions options{text("bundledFolder"),
                                  text("language"),
                                  text("search"),
                                  emscripten::vecFromJSArray<std::string>(given["lm"]),
                                  given["greedy"].as<bool>(),
                                  given["beam"].as<int32_t>()};
      reader_.emplace(model_.value(), options, [this](const std::string& path) { return file(path); });
      reader_->load_what_every_line_needs();
      return val(reader_->description());
    });
  }

  val read(const val& log_probs, const val& frame_columns, const val& image, int32_t width, int32_t nbest) const {
    return step([&] {
      const auto floats = [](const val& given) { return emscripten::convertJSArrayToNumberVector<float>(given); };
      return line_of(reader_.value().read(
          {as_bytes(floats(log_probs)), as_bytes(floats(frame_columns)), as_bytes(floats(image)), width}, nbest));
    });
  }

 private:
  Contents file(const std::string& path) {
    const auto found = files_.find(path);
    if (found == files_.end()) throw Need{path};
    return found->second;
  }

  const std::string more_outputs_ = more_outputs();
  std::map<std::string, Contents> files_;
  std::optional<RawModel> model_;
  std::optional<Reader> reader_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(htr) {
  emscripten::function("runFailure", run_failure);
  emscripten::class_<Session>("Session")
      .constructor()
      .function("give", &Session::give)
      .function("describe", &Session::describe)
      .function("open", &Session::open)
      .function("read", &Session::read);
}
