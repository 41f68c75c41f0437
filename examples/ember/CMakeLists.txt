set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# All but main is a library, so that tests can play the game too.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main[.]c$")
add_library(ember_game OBJECT ${sources})
target_link_libraries(ember_game PUBLIC Diorama::diorama m)
diorama_strict_warnings(ember_game)

add_executable(ember main.c)
target_link_libraries(ember PRIVATE ember_game)
diorama_strict_warnings(ember)

diorama_game_assets(ember assets)
