# Built from the library's objects, so that a cross-compiled test is one file.
add_executable(test_search test_search.cpp)
target_link_libraries(test_search PRIVATE htr_search_api htr_search_core)
add_test(NAME search COMMAND test_search)
