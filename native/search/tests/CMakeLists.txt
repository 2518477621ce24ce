# Built from the library's sources, so that a cross-compiled test is one file.
get_target_property(sources htr_search SOURCES)
list(TRANSFORM sources PREPEND ../)
add_executable(test_search test_search.cpp ${sources})
set_target_properties(test_search PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_test(NAME search COMMAND test_search)
