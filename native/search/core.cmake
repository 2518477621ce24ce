# The search without its C interface. The Python package, the C library and the WebAssembly build all link this.
set(here ${CMAKE_CURRENT_LIST_DIR})
# JSON is read once for each file, so its templates are not worth the time that they take to optimise fully.
set(for_json $<$<CONFIG:Release>:-Os>)

add_library(htr_search_lines OBJECT ${here}/align.cpp ${here}/beam.cpp ${here}/language.cpp ${here}/lattice.cpp
                                    ${here}/mixture.cpp ${here}/model_file.cpp ${here}/readings.cpp ${here}/scorer.cpp
                                    ${here}/spellings.cpp ${here}/tree.cpp ${here}/words.cpp)
add_library(htr_search_json OBJECT ${here}/alphabet.cpp ${here}/plan.cpp ${here}/settings.cpp)
target_compile_options(htr_search_json PRIVATE ${for_json})
# As one unit, the scorer is inlined into the search, and the build is three times as quick.
set_target_properties(htr_search_lines htr_search_json PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                                  VISIBILITY_INLINES_HIDDEN ON)
add_library(htr_search_core INTERFACE)
target_sources(htr_search_core INTERFACE $<TARGET_OBJECTS:htr_search_lines> $<TARGET_OBJECTS:htr_search_json>)
