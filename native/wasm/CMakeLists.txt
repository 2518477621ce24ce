# The search as WebAssembly. `npm pack` builds it, with emscripten.
cmake_minimum_required(VERSION 3.21)
project(htr_wasm LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra -fwasm-exceptions)
include(../search/core.cmake)
add_subdirectory(../reader reader)

add_executable(search bindings.cpp)
target_link_libraries(search PRIVATE htr_reader htr_search_core embind)
target_link_options(search PRIVATE -fwasm-exceptions -sEXPORT_ES6 -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 -sSTACK_SIZE=1MB
                                   -sDYNAMIC_EXECUTION=0 -sENVIRONMENT=web,worker,node)
# The objects are optimised already. A higher level runs binaryen, and conda-forge's emscripten 4 has too old a one.
target_link_options(search PRIVATE -O1 -Wno-version-check)
set_target_properties(search PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/dist)
file(GLOB licences ../../LICENSE ../third_party/*.LICENSE)
file(COPY ${licences} DESTINATION ${CMAKE_CURRENT_SOURCE_DIR}/dist)
