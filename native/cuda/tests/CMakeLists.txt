# Built on request only: .ci/cuda and the Python tests name what they need.
set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)

add_library(htr_cuda_emulated SHARED emulated_mdlstm.cpp ../ort_op.cpp ../emulator/emulator.cpp)
target_include_directories(htr_cuda_emulated PUBLIC .. ../../ops)
target_compile_definitions(htr_cuda_emulated PUBLIC HTR_EMULATED)
target_compile_options(htr_cuda_emulated PRIVATE -fno-strict-aliasing)
set_source_files_properties(../emulator/emulator.cpp PROPERTIES COMPILE_OPTIONS
                            "-fno-sanitize=all;-fcf-protection=none")

add_executable(test_cuda_emulated test_cuda.cpp)
target_link_libraries(test_cuda_emulated PRIVATE htr_cuda_emulated)

if(TARGET htr_cuda)
  find_package(CUDAToolkit REQUIRED)
  add_executable(test_cuda test_cuda.cpp)
  target_link_libraries(test_cuda PRIVATE htr_cuda CUDA::cudart_static)
endif()
