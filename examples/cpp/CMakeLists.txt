cmake_minimum_required(VERSION 3.21)
project(read_line LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Point CMAKE_PREFIX_PATH at an onnxruntime release or a conda environment.
find_path(ONNXRUNTIME_INCLUDE onnxruntime_cxx_api.h PATH_SUFFIXES onnxruntime onnxruntime/core/session REQUIRED)
find_library(ONNXRUNTIME_LIBRARY onnxruntime REQUIRED)
find_path(STB_INCLUDE stb_image.h PATH_SUFFIXES stb REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

# The op library needs nothing but a compiler. It is loaded at run time, not linked.
add_subdirectory(../../native native EXCLUDE_FROM_ALL)

add_executable(read_line read_line.cpp)
add_dependencies(read_line htr_ops)
target_compile_features(read_line PRIVATE cxx_std_17)
target_compile_definitions(read_line PRIVATE OP_LIBRARY="$<TARGET_FILE:htr_ops>")
target_include_directories(read_line SYSTEM PRIVATE ${ONNXRUNTIME_INCLUDE} ${STB_INCLUDE})
target_link_libraries(read_line PRIVATE ${ONNXRUNTIME_LIBRARY} nlohmann_json::nlohmann_json)
