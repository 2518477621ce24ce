find_package(Threads REQUIRED)

add_library(htr_ops_core OBJECT api.cpp dispatch.cpp runtime.cpp)
target_include_directories(htr_ops_core PUBLIC .)
target_link_libraries(htr_ops_core PUBLIC Threads::Threads)

# Builds the one kernel source for an instruction set and a precision; the remaining arguments are its compiler flags.
function(htr_add_kernels isa precision)
  set(name ${isa}_${precision})
  add_library(${name} OBJECT kernels/kernels.cpp)
  target_compile_definitions(${name} PRIVATE HTR_KERNELS=${name} HTR_KERNEL_NAME="${isa}/${precision}"
                                             HTR_BUILD_${precision})
  target_compile_options(${name} PRIVATE -ffp-contract=fast -fno-strict-aliasing ${ARGN})
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC does not align the stack for wide vectors on Windows.
    target_compile_options(${name} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
  target_sources(htr_ops_core INTERFACE $<TARGET_OBJECTS:${name}>)
endfunction()

htr_add_kernels(baseline float32)
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" HTR_X86)
check_cxx_symbol_exists(__aarch64__ "" HTR_ARM)
if(HTR_X86)
  set(avx2 -mavx2 -mfma)
  set(avx512 ${avx2} -mavx512f -mavx512bw -mavx512vl)
  htr_add_kernels(avx2 float32 ${avx2})
  htr_add_kernels(avx2 int8 ${avx2})
  htr_add_kernels(avx512 float32 ${avx512})
  htr_add_kernels(avx512 bfloat16 ${avx512} -mavx512bf16)
  htr_add_kernels(avx512 int8 ${avx512} -mavx512vnni)
elseif(HTR_ARM)
  htr_add_kernels(neon float32)
  htr_add_kernels(neon int8 -march=armv8.2-a+dotprod)
endif()

add_library(htr_ops SHARED ../ort/cpu_ops.cpp)
target_link_libraries(htr_ops PRIVATE htr_ops_core)
htr_install_library(htr_ops)

if(HTR_TESTS)
  add_subdirectory(tests)
endif()
