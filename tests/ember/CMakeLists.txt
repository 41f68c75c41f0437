# The game in examples/ember, played by a bot and by the bot's recording.
set(pack ${PROJECT_BINARY_DIR}/examples/ember/assets.diopack)
add_library(ember_bot STATIC bot.c bot_dungeon.c bot_island.c $<TARGET_OBJECTS:ember_game>)
target_include_directories(ember_bot PUBLIC ${PROJECT_SOURCE_DIR}/examples/ember)
target_compile_definitions(ember_bot PRIVATE EMBER_PACK="${pack}")
target_link_libraries(ember_bot PUBLIC diorama_game)
add_dependencies(ember_bot ember_assets)

add_executable(test_ember_play test_play.c)
target_link_libraries(test_ember_play PRIVATE ember_bot test_support)
diorama_test(ember.play ember COMMAND test_ember_play)

diorama_test(ember_playthrough ember
  COMMAND ${DIORAMA_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/playthrough.py
    $<TARGET_FILE:ember> ${pack} ${CMAKE_CURRENT_SOURCE_DIR}/playthrough.json
  ENVIRONMENT LD_LIBRARY_PATH=$<TARGET_FILE_DIR:diorama>) # as if the engine were installed

# Records the play-through again, after a level or a rule has changed.
add_executable(ember_recorder EXCLUDE_FROM_ALL recorder.c)
target_link_libraries(ember_recorder PRIVATE ember_bot)
add_custom_target(ember_recording
  COMMAND ${CMAKE_COMMAND} -E env SDL_AUDIODRIVER=dummy $<TARGET_FILE:ember_recorder>
    ${CMAKE_CURRENT_SOURCE_DIR}/playthrough.json ${CMAKE_CURRENT_BINARY_DIR}/recorder_saves
  DEPENDS ember_recorder VERBATIM)
