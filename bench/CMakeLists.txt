# The benchmarks time single stages of a frame, so they link the engine's internals.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(diorama_bench ${sources})
set_target_properties(diorama_bench PROPERTIES OUTPUT_NAME diorama-bench)
target_link_libraries(diorama_bench PRIVATE diorama_game)
diorama_strict_warnings(diorama_bench)

add_executable(diorama_growth growth/cases.c growth/main.c)
set_target_properties(diorama_growth PROPERTIES OUTPUT_NAME diorama-growth)
target_link_libraries(diorama_growth PRIVATE diorama_game)
diorama_strict_warnings(diorama_growth)
