# The wheel's Python code and data. The code is installed from its real folders, since the symbolic links in src/htr
# are plain text files in a clone that lacks link support, as is usual on Windows.
set(root ${CMAKE_CURRENT_LIST_DIR}/..)

if(NOT SKBUILD_STATE STREQUAL "editable")
  install(FILES ${root}/src/htr/__init__.py ${root}/src/htr/py.typed DESTINATION htr)
  foreach(package core train export decode adapt serve)
    install(DIRECTORY ${root}/${package} DESTINATION htr PATTERN __pycache__ EXCLUDE)
  endforeach()
endif()

install(DIRECTORY ${root}/data/ DESTINATION htr/models PATTERN training EXCLUDE)
