# Puts a copy of onnxruntime's library beside ours, where ours looks first. Without one the build is the same.
if(WIN32)
  set(runtime_name onnxruntime.dll)
  set(runtime_folder ${CMAKE_INSTALL_BINDIR})
else()
  set(runtime_name libonnxruntime${CMAKE_SHARED_LIBRARY_SUFFIX})
  set(runtime_folder ${CMAKE_INSTALL_LIBDIR})
endif()
if(NOT WIN32 AND NOT APPLE)
  string(APPEND runtime_name .1)
endif()

find_file(HTR_ONNXRUNTIME ${runtime_name} PATH_SUFFIXES lib lib64 DOC "onnxruntime's shared library")
if(NOT HTR_ONNXRUNTIME AND NOT CMAKE_CROSSCOMPILING)
  # Whoever has run htr-export has one in Python's package.
  set(script "import importlib.util; print(*importlib.util.find_spec('onnxruntime').submodule_search_locations)")
  find_program(HTR_PYTHON NAMES python3 python NAMES_PER_DIR)
  execute_process(COMMAND ${HTR_PYTHON} -c "${script}" OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  file(GLOB HTR_ONNXRUNTIME ${folder}/capi/libonnxruntime.* ${folder}/capi/onnxruntime.dll)
endif()

if(HTR_ONNXRUNTIME)
  message(STATUS "onnxruntime: ${HTR_ONNXRUNTIME}")
  configure_file(${HTR_ONNXRUNTIME} ${runtime_name} COPYONLY)
  install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/${runtime_name} DESTINATION ${runtime_folder})
else()
  message(WARNING "No onnxruntime was found, so programs will need ${runtime_name} on their library path. "
                  "To install one with libhtr, give -DHTR_ONNXRUNTIME=/path/to/${runtime_name}")
endif()
