cmake_minimum_required(VERSION 3.21)
project(htr LANGUAGES NONE)

option(HTR_TESTS "Build the native tests" OFF)

if(SKBUILD)
  include(package.cmake)
  # backend.py has chosen the compiler.
  if("$ENV{HTR_COMPILER}" STREQUAL zig)
    set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)  # its linker has no --dependency-file
  elseif("$ENV{HTR_COMPILER}" STREQUAL none)
    message(WARNING "With no compiler, the fast ops and the beam search are left out. "
                    "Decoding will be greedy, on stock onnxruntime, and training will run on plain PyTorch.")
    return()
  endif()
endif()
enable_language(CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wall> $<$<COMPILE_LANGUAGE:CXX>:-Wextra>)
if(MINGW AND NOT "$ENV{HTR_COMPILER}" STREQUAL zig)
  add_link_options(-static)  # users have none of MinGW's runtime libraries
endif()
if(HTR_TESTS)
  enable_testing()
endif()

# Puts a shared library where htr.core.native looks for it, under one name on every platform.
function(htr_install_library target)
  set_target_properties(${target} PROPERTIES PREFIX "lib")
  install(TARGETS ${target} LIBRARY DESTINATION htr/core RUNTIME DESTINATION htr/core)
endfunction()

add_subdirectory(ops)
add_subdirectory(cuda)
add_subdirectory(search)
