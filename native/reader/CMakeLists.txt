# What the C library and the WebAssembly package share: all of a recogniser but running its network.
add_library(htr_reader OBJECT bidi.cpp raw_model.cpp reader.cpp text.cpp)
set_target_properties(htr_reader PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(htr_reader PRIVATE $<$<CONFIG:Release>:-Os>)  # as for all that reads JSON
