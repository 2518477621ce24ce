# HTR_CUDA, here or in the environment: ON requires the CUDA op and OFF skips it. Unset, it is built if nvcc works.
if(NOT DEFINED HTR_CUDA)
  set(HTR_CUDA "$ENV{HTR_CUDA}")
endif()

if(HTR_CUDA OR HTR_CUDA STREQUAL "")
  # Set in the environment so that the check below tries them too. The last also gives PTX, for newer cards.
  if(NOT DEFINED ENV{CUDAARCHS})
    set(ENV{CUDAARCHS} "75-real;80-real;86-real;89-real;90")
  endif()
  if(NOT CMAKE_CUDA_COMPILER)
    unset(CMAKE_CUDA_COMPILER CACHE)  # it may have been installed since the last build
  endif()
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER OR HTR_CUDA)
    enable_language(CUDA)
    add_library(htr_cuda SHARED mdlstm.cu ort_op.cpp)
    target_include_directories(htr_cuda PUBLIC . ../ops)
    # With the static runtime the library needs nothing but the driver, and loads even without that.
    set_target_properties(htr_cuda PROPERTIES CUDA_STANDARD 17 CUDA_RUNTIME_LIBRARY Static
                                              CUDA_VISIBILITY_PRESET hidden)
    htr_install_library(htr_cuda)
  else()
    message(STATUS "No working nvcc was found, so the CUDA op is not built. A GPU would run the slower fallback.")
  endif()
endif()

if(HTR_TESTS AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(tests)
endif()
