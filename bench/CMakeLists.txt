# The benchmarks time single stages of a frame, so they link the engine's internals.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(diorama_bench ${sources})
set_target_properties(diorama_bench PROPERTIES OUTPUT_NAME diorama-bench)
target_link_libraries(diorama_bench PRIVATE diorama_game)
diorama_strict_warnings(diorama_bench)

# What the view case runs.
add_executable(bare_window first_frame/bare_window.c)
set_target_properties(bare_window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(bare_window PRIVATE PkgConfig::sdl2 PkgConfig::epoxy)
diorama_strict_warnings(bare_window)
add_library(stop_at_first_frame MODULE first_frame/stop.c)
set_target_properties(stop_at_first_frame PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(stop_at_first_frame PRIVATE PkgConfig::sdl2 ${CMAKE_DL_LIBS})
diorama_strict_warnings(stop_at_first_frame)
target_compile_definitions(diorama_bench PRIVATE DIORAMA_PROGRAM="$<TARGET_FILE:diorama_cli>"
  BARE_WINDOW_PROGRAM="$<TARGET_FILE:bare_window>"
  STOP_LIBRARY="$<TARGET_FILE:stop_at_first_frame>")
add_dependencies(diorama_bench diorama_cli bare_window stop_at_first_frame)

add_executable(diorama_growth growth/cases.c growth/main.c)
set_target_properties(diorama_growth PROPERTIES OUTPUT_NAME diorama-growth)
target_link_libraries(diorama_growth PRIVATE diorama_game)
diorama_strict_warnings(diorama_growth)
