add_executable(test_ops test_ops.cpp)
target_link_libraries(test_ops PRIVATE htr_ops_core)

foreach(isa baseline avx2 avx512bw avx512 neon)
  add_test(NAME ops_${isa} COMMAND test_ops)
  set_tests_properties(ops_${isa} PROPERTIES ENVIRONMENT HTR_ISA=${isa} SKIP_RETURN_CODE 77)
endforeach()
