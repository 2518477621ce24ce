include(core.cmake)

add_library(htr_search_api OBJECT api.cpp arpa.cpp compile.cpp reading_api.cpp spot.cpp)
set_target_properties(htr_search_api PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 VISIBILITY_INLINES_HIDDEN ON)
set_source_files_properties(reading_api.cpp PROPERTIES COMPILE_OPTIONS ${for_json})

add_library(htr_search SHARED)
target_link_libraries(htr_search PRIVATE htr_search_api htr_search_core)
htr_install_library(htr_search)

if(HTR_TESTS)
  add_subdirectory(tests)
endif()
