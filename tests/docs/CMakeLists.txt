# The manual: its pages agree with the code, and its programs build and play.
find_program(DIORAMA_PYTHON python3 HINTS /usr/bin)
diorama_test(docs.pages docs COMMAND ${DIORAMA_PYTHON} -B ${PROJECT_SOURCE_DIR}/scripts/check_docs.py)

# A reader's game is built without sanitizers, and could not load a library that has them.
if(DIORAMA_EXTRAS AND DIORAMA_INSTALL AND NOT DIORAMA_SANITIZE)
  add_library(test_docs_player MODULE player.c)
  target_include_directories(test_docs_player PRIVATE ${PROJECT_SOURCE_DIR}/include)
  diorama_strict_warnings(test_docs_player)
  diorama_test(docs.programs docs
    COMMAND ${DIORAMA_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_programs.py
    ENVIRONMENT DIORAMA=$<TARGET_FILE:diorama_cli> PLAYER=$<TARGET_FILE:test_docs_player>
      FIRST=$<TARGET_FILE:example_first>)
endif()
