add_executable(plain_game plain_game.c)
target_link_libraries(plain_game PRIVATE diorama)

# Each test_<name>.py works the studio in a real window, and is run by CTest as studio.<name>.
file(GLOB modules CONFIGURE_DEPENDS test_*.py)
foreach(module ${modules})
  string(REGEX REPLACE ".*/test_(.*)\\.py$" "\\1" name ${module})
  diorama_test(studio.${name} studio
    COMMAND ${DIORAMA_PYTHON} -B -m unittest test_${name}
    ENVIRONMENT DIORAMA=$<TARGET_FILE:diorama_cli> PLAIN_GAME=$<TARGET_FILE:plain_game>
      PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}:${PROJECT_SOURCE_DIR}/tests/cli)
endforeach()
