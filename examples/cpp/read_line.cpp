// Reads lines with the C library: read_line MODEL IMAGE... The model comes from htr-export --raw.
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include <htr.h>
#include <stb_image.h>

#include <filesystem>
#include <iostream>
#include <vector>

// Empty if the file is no image.
std::vector<uint8_t> grey_on_white(const char* path, int& width, int& height) {
  uint8_t* with_alpha = stbi_load(path, &width, &height, nullptr, 2);
  std::vector<uint8_t> grey(with_alpha ? size_t(width) * height : 0);
  for (size_t i = 0; i < grey.size(); i++) grey[i] = 255 - (255 - with_alpha[2 * i]) * with_alpha[2 * i + 1] / 255;
  stbi_image_free(with_alpha);
  return grey;
}

int main(int argc, char** argv) {
  if (argc < 3) return std::cerr << "usage: read_line MODEL IMAGE...\n", 2;
  const std::string bundled = std::filesystem::path(argv[0]).replace_filename("bundled").string();
  htr_options options{};
  options.bundled_folder = bundled.c_str();
  htr_recognizer* recognizer = htr_open(argv[1], &options);
  if (!recognizer) return std::cerr << htr_error() << '\n', 2;

  int status = 0;
  for (int i = 2, width, height; i < argc; i++) {
    const std::vector<uint8_t> pixels = grey_on_white(argv[i], width, height);
    htr_reading* line = pixels.empty() ? nullptr : htr_read(recognizer, pixels.data(), width, height, width, 0);
    if (!line) std::cerr << argv[i] << ": " << (pixels.empty() ? stbi_failure_reason() : htr_error()) << '\n';
    std::cout << (line ? line->text : "") << '\n';
    status |= !line;
    htr_free(line);
  }
  htr_close(recognizer);
  return status;
}
