# ASan with leak detection, and UBSan, for everything in this project. Any finding ends the program.
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
# -O1 compiles faster than -O2, and optimises fewer faults away. A report needs only line numbers.
add_compile_options(${sanitizers} -fno-omit-frame-pointer -O1 -g1 -UNDEBUG)
add_link_options(${sanitizers})

# The hooks work only from inside a program, so every program gets them and no library does.
add_library(sanitizer_hooks OBJECT ${CMAKE_CURRENT_LIST_DIR}/sanitizer_hooks.c)
set_target_properties(sanitizer_hooks PROPERTIES C_VISIBILITY_PRESET default)
add_library(sanitized_program INTERFACE)
target_sources(sanitized_program INTERFACE
  $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:$<TARGET_OBJECTS:sanitizer_hooks>>)
# A C program has to bring the sanitizers' C++ runtime, for the C++ inside libdiorama.
target_link_options(sanitized_program INTERFACE
  $<$<LINK_LANG_AND_ID:C,Clang>:-fsanitize-link-c++-runtime>)
target_link_libraries(sanitized_program INTERFACE stdc++)
link_libraries(sanitized_program)

# This guides libFuzzer fully, and slows the code.
if(DIORAMA_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Costs little, and is guidance enough for a short run.
function(diorama_count_edges)
  foreach(layer ${ARGV})
    if(NOT DIORAMA_FUZZ AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
      target_compile_options(${layer} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
    endif()
  endforeach()
endfunction()

function(diorama_count_lines)
  foreach(layer ${ARGV})
    if(DIORAMA_COVERAGE)
      target_compile_options(${layer} PRIVATE -fcoverage-mapping
        -fprofile-instr-generate=${PROJECT_BINARY_DIR}/profiles/%m.profraw)
      target_link_options(${layer} INTERFACE -fprofile-instr-generate)
    endif()
  endforeach()
endfunction()
