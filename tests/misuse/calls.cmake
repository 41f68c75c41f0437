# The calls are written from the headers, so that no function can be left out.
find_program(DIORAMA_PYTHON python3 HINTS /usr/bin)
file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/diorama/*.h)
set(scripts ${PROJECT_SOURCE_DIR}/scripts)
add_custom_command(OUTPUT misuse_calls.c
  COMMAND ${DIORAMA_PYTHON} -B ${scripts}/misuse_calls.py ${PROJECT_SOURCE_DIR}/include/diorama
    ${CMAKE_CURRENT_LIST_DIR}/calls.txt misuse_calls.c
  DEPENDS ${public_headers} ${CMAKE_CURRENT_LIST_DIR}/calls.txt ${scripts}/misuse_calls.py
    ${scripts}/c_declarations.py ${scripts}/check_exports.py)
target_sources(test_misuse_helpers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/misuse_calls.c)
# Optimising it would take longer than running it.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/misuse_calls.c PROPERTIES
  COMPILE_OPTIONS "-O0;-fno-sanitize=undefined;-Wno-missing-braces")

if(DIORAMA_SANITIZE)
  target_compile_definitions(test_misuse_sweep PRIVATE MISUSE_SANITIZED)
  # A vast count must not take the machine's memory; and a long quarantine doubles the time.
  set_property(TEST misuse.sweep APPEND PROPERTY ENVIRONMENT
    ASAN_OPTIONS=max_allocation_size_mb=512:quarantine_size_mb=16)
endif()
