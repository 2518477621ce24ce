cmake_minimum_required(VERSION 3.21)
project(read_line LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Point CMAKE_PREFIX_PATH at where native/c was installed.
find_package(htr REQUIRED)
find_path(STB_INCLUDE stb_image.h PATH_SUFFIXES stb REQUIRED)

add_executable(read_line read_line.cpp)
target_compile_features(read_line PRIVATE cxx_std_17)
target_include_directories(read_line SYSTEM PRIVATE ${STB_INCLUDE})
target_link_libraries(read_line PRIVATE htr::htr)

# All that it needs lies beside it, so its folder may be moved.
set_target_properties(read_line PROPERTIES BUILD_WITH_INSTALL_RPATH ON
                                           INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
add_custom_command(
  TARGET read_line POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E copy ${htr_RUNTIME_LIBRARIES} $<TARGET_FILE_DIR:read_line>
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${htr_BUNDLED_FOLDER} $<TARGET_FILE_DIR:read_line>/bundled
  VERBATIM)
