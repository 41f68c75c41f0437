# Each tests/<folder>/test_<name>.c is a cmocka program, run by CTest as <folder>.<name> and
# labelled <folder>. Other .c files in a folder are helpers for that folder's tests.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC diorama_asset PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Mesa would answer a request for ES 3.0 with 3.2, and hide the use of anything newer.
set(test_environment MESA_GLES_VERSION_OVERRIDE=3.0 MESA_GL_VERSION_OVERRIDE=3.3
  MESA_GLSL_VERSION_OVERRIDE=330 LIBGL_ALWAYS_SOFTWARE=1
  DIORAMA_GL_ERRORS=abort
  # Nothing is heard, and nothing is written among the user's own files.
  SDL_AUDIODRIVER=dummy XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/data
  XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)

function(diorama_test name label)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "COMMAND;ENVIRONMENT")
  add_test(NAME ${name} COMMAND ${arg_COMMAND})
  set(environment ${test_environment} ${arg_ENVIRONMENT})
  # The words catch a child process whose death the test would not notice.
  set_tests_properties(${name} PROPERTIES LABELS ${label} ENVIRONMENT "${environment}"
    FAIL_REGULAR_EXPRESSION "diorama: GL error")
endfunction()

# BASELINE and CORE run each test again, with the portable kernels or on the core profile.
function(diorama_test_folder path)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BASELINE;CORE" "" "LINK")
  file(GLOB programs CONFIGURE_DEPENDS ${path}/test_*.c)
  file(GLOB helpers CONFIGURE_DEPENDS ${path}/*.c ${path}/*.cpp)
  string(REPLACE / _ folder ${path})
  string(REGEX REPLACE "/.*" "" label ${path})
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  set(libraries test_support ${arg_LINK})
  if(helpers)
    add_library(test_${folder}_helpers STATIC ${helpers})
    target_link_libraries(test_${folder}_helpers PUBLIC ${libraries})
    set(libraries test_${folder}_helpers)
  endif()
  foreach(program ${programs})
    string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name ${program})
    set(target test_${folder}_${name})
    add_executable(${target} ${program})
    target_link_libraries(${target} PRIVATE ${libraries})
    if(name STREQUAL "memory") # see support/allocations.h
      target_link_options(${target} PRIVATE
        LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=posix_memalign,--wrap=aligned_alloc)
    endif()
    diorama_test(${folder}.${name} ${label} COMMAND ${target})
    if(arg_BASELINE)
      diorama_test(${folder}.${name}.baseline ${label} COMMAND ${target}
        ENVIRONMENT DIORAMA_SIMD=baseline)
    endif()
    if(arg_CORE)
      diorama_test(${folder}.${name}.core ${label} COMMAND ${target} ENVIRONMENT DIORAMA_GL=core)
    endif()
  endforeach()
endfunction()

diorama_test_folder(core)
diorama_test_folder(asset)
diorama_test_folder(import BASELINE LINK diorama_import)
diorama_test_folder(import/atlas LINK diorama_game)
diorama_test_folder(import/models LINK test_import_helpers diorama_game)
diorama_test_folder(import/cooked LINK test_import_models_helpers)
diorama_test_folder(import/project LINK diorama_import)
target_link_options(test_import_project_faults PRIVATE
  LINKER:--wrap=open,--wrap=write,--wrap=rename,--wrap=mkdir,--wrap=remove,--wrap=fsync,--wrap=stat)
diorama_test_folder(import/tiled LINK diorama_game)
diorama_test_folder(text LINK diorama_game)
diorama_test_folder(collision LINK diorama_game)
diorama_test_folder(anim BASELINE LINK diorama_game)
diorama_test_folder(fx BASELINE LINK diorama_game)
diorama_test_folder(scene BASELINE LINK diorama_game)
diorama_test_folder(render CORE LINK diorama_game)
diorama_test_folder(scene/bodies LINK diorama_game)
diorama_test_folder(scene/bodies3d LINK diorama_game)
diorama_test_folder(scene/models LINK diorama_game)
diorama_test_folder(render/billboards CORE LINK diorama_game)
diorama_test_folder(render/flats BASELINE CORE LINK diorama_game)
diorama_test_folder(render/lighting CORE LINK diorama_game)
diorama_test_folder(render/maps CORE LINK diorama_game)
diorama_test_folder(render/meshes CORE LINK diorama_game)
diorama_test_folder(render/particles CORE LINK diorama_game)
diorama_test_folder(render/sprites CORE LINK diorama_game)
diorama_test_folder(render/swarms CORE LINK diorama_game)
diorama_test_folder(render/text CORE LINK diorama_game)
diorama_test_folder(game LINK diorama_game)
diorama_test_folder(game/input LINK diorama_game)
diorama_test_folder(game/cameras LINK diorama_game)
diorama_test_folder(game/levels LINK diorama_game)
diorama_test_folder(game/scenes LINK diorama_game)
diorama_test_folder(game/loading LINK diorama_game)
diorama_test_folder(game/audio LINK diorama_game)
diorama_test_folder(game/reload LINK diorama_game)
diorama_test_folder(game/save LINK diorama_game)
diorama_test_folder(import/pack LINK diorama_game)
diorama_test_folder(limits LINK diorama_game)
diorama_test_folder(damage LINK fuzz_targets)
diorama_test_folder(trust LINK test_import_pack_helpers)
diorama_test_folder(spellings LINK test_game_save_helpers)
diorama_test_folder(round_trips LINK test_game_save_helpers)
diorama_test_folder(misuse LINK diorama_game)
include(misuse/calls.cmake)
# Linked as a build without the importers would be.
add_executable(test_shipped frozen/test_shipped.c)
target_link_libraries(test_shipped PRIVATE diorama_without_importers test_support)
diorama_test(import.shipped import COMMAND test_shipped)

diorama_test_folder(render/driver_limits CORE LINK diorama_game)
foreach(place call picture end)
  diorama_test(render.gl_error_aborts.${place} render
    COMMAND sh -c [[ulimit -c 0 && "$0" "$1" || echo "status $?"]]
      $<TARGET_FILE:test_render_driver_limits_minimums> ${place})
  set_tests_properties(render.gl_error_aborts.${place} PROPERTIES FAIL_REGULAR_EXPRESSION ""
    PASS_REGULAR_EXPRESSION "diorama: GL error: .*status 134")
endforeach()

diorama_test_folder(soak LINK diorama_game)
target_link_options(test_soak_soak PRIVATE # see soak/census.h
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=posix_memalign,--wrap=aligned_alloc
  LINKER:--wrap=free)

# What the tsan preset builds and runs.
add_custom_target(threaded_tests)
foreach(name core.jobs core.watch game_audio.effects game_audio.music game_loading.preload
             game_reload.live game_save.disk import_pack.mounting import_project.ids soak.threads)
  string(REPLACE . _ target test_${name})
  add_dependencies(threaded_tests ${target})
  set_property(TEST ${name} APPEND PROPERTY LABELS threads)
endforeach()

add_subdirectory(cli)
add_subdirectory(docs)
if(DIORAMA_EXTRAS)
  add_subdirectory(ember)
endif()
if(DIORAMA_INSTALL AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(install)
endif()
if(DIORAMA_STUDIO)
  add_subdirectory(studio)
endif()

if(DIORAMA_EXTRAS)
  foreach(name dusk models dungeon forest harbour effects walk levels)
    diorama_test(examples.${name} examples
      COMMAND example_${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.png)
    set_tests_properties(examples.${name} PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      FAIL_REGULAR_EXPRESSION "diorama: ")
  endforeach()
  # That each case runs and does the work that it claims; never how fast.
  function(diorama_test_bench expected)
    string(REGEX MATCH "^[a-z0-9-]+" case "${expected}")
    diorama_test(bench.${case} bench COMMAND diorama_bench ${case} --iterations 1 ${ARGN})
    set_tests_properties(bench.${case} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}"
      FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error|diorama: ")
  endfunction()
  foreach(expected "pose.*2400,.*peak_kib" "skin.*3640," "crowd.*100,.*\"draw_calls\": 1,"
                   "load\".*100000,.*baseline_ms.*sums.*, 0.00, 300000.00, 0.00"
                   "load-nodes.*5000,.*sums.*, 43890.00, 4999.00"
                   "sprites.*10000,.*\"draw_calls\": 1,.*baseline_ms"
                   "instances.*10000,.*\"draw_calls\": 1,.*baseline_ms"
                   "swarm.*1000,.*\"draw_calls\": 1,.*baseline_ms"
                   "lights2d.*102,.*\"draw_calls\": 2,.*baseline_ms"
                   "tiles.*\"draw_calls\": 1,.*baseline_ms" "bodies.*1000,"
                   "particles.*100000,.*baseline_ms" "billboard-fill.*10000,"
                   "load-cooked.*100000,.*baseline_ms" "load-packed.*100000,.*baseline_ms"
                   "rest-models.*10000,.*baseline_ms" "rest-sorted.*10000,.*baseline_ms")
    diorama_test_bench("${expected}" --size 0.1 --baseline)
  endforeach()
  diorama_test_bench("import-tiny.*\"items\": 4,.*baseline_ms" --size 0.02 --threads 2 --baseline)
  diorama_test_bench("scene.*\"items\": 2,.*\"draw_calls\": 2," --size 0.05)
endif()
