add_library(fuzz_targets STATIC mutate.c site.c targets.c use_models.c use_stores.c use_worlds.c)
target_include_directories(fuzz_targets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz_targets PUBLIC test_import_helpers diorama_game)
diorama_strict_warnings(fuzz_targets)

# Any compiler checks it, and only clang has libFuzzer.
add_library(fuzz_main OBJECT main.c)
target_link_libraries(fuzz_main PUBLIC fuzz_targets)
diorama_strict_warnings(fuzz_main)
if(DIORAMA_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
  add_executable(diorama-fuzz)
  target_link_libraries(diorama-fuzz PRIVATE fuzz_main)
  target_link_options(diorama-fuzz PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz.seeded
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/fuzz.sh ${PROJECT_BINARY_DIR} -seed=1 -runs=500)
  set_tests_properties(fuzz.seeded PROPERTIES LABELS fuzz)
endif()
