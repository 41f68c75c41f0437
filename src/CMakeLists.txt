# Each folder is a static library, so that tests and benchmarks can reach its internals.
# libdiorama is all of them together, and exports only the public API.
set(layers "")
set(dependencies "") # of all the layers, without those of the importers

# What a build without the importers leaves out, as sources or as objects, and what it has instead.
set(importer_files "(src|[.]dir|[.]dir/[^/]*)/import/(gltf|obj|blocks|cook)/")
set(stand_ins import/left_out.c import/blocks/recognise.c)
list(TRANSFORM stand_ins PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)

function(diorama_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/left_out\\.c$")
  if(name STREQUAL "import" AND NOT DIORAMA_IMPORTERS)
    list(FILTER sources EXCLUDE REGEX "${importer_files}")
    list(APPEND sources ${stand_ins})
  endif()
  set(avx2_sources ${sources})
  list(FILTER avx2_sources INCLUDE REGEX "_avx2\\.c$")
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
  else()
    list(FILTER sources EXCLUDE REGEX "_avx2\\.c$")
  endif()
  add_library(diorama_${name} STATIC ${sources})
  target_include_directories(diorama_${name}
    PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(diorama_${name} PUBLIC ${ARGN})
  diorama_strict_warnings(diorama_${name})
  set(layers ${layers} diorama_${name} PARENT_SCOPE)
  list(FILTER ARGN EXCLUDE REGEX "^diorama_")
  set(dependencies ${dependencies} ${ARGN} PARENT_SCOPE)
endfunction()

diorama_layer(core Threads::Threads simdjson::simdjson PkgConfig::jansson PkgConfig::cglm
  PkgConfig::libxxhash PkgConfig::libdeflate ${DIORAMA_UTF8PROC} m)
diorama_layer(asset diorama_core PkgConfig::spng PkgConfig::libturbojpeg PkgConfig::libwebp)
diorama_layer(platform diorama_core PkgConfig::sdl2 PkgConfig::SDL2_mixer)
diorama_layer(import diorama_asset PkgConfig::expat PkgConfig::libzstd)
if(DIORAMA_IMPORTERS)
  target_link_libraries(diorama_import PUBLIC meshoptimizer::meshoptimizer PkgConfig::draco)
endif()
diorama_layer(anim diorama_asset)
diorama_layer(gpu diorama_asset PkgConfig::epoxy)
diorama_layer(fx diorama_asset)
diorama_layer(text diorama_asset PkgConfig::freetype2)
diorama_layer(collision diorama_core)
diorama_layer(scene diorama_anim diorama_fx diorama_text diorama_collision)
diorama_layer(render diorama_scene diorama_gpu)
diorama_layer(game diorama_render diorama_import diorama_platform)

if(DIORAMA_SANITIZE)
  diorama_count_edges(diorama_asset diorama_import diorama_game)
  diorama_count_lines(diorama_asset diorama_import)
else()
  # These do 3x4 maths for every node and joint, and -O2 leaves such short loops rolled up.
  foreach(layer anim fx scene render)
    target_compile_options(diorama_${layer} PRIVATE $<$<CONFIG:RelWithDebInfo>:-O3>)
  endforeach()
endif()

target_compile_definitions(diorama_core PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")

diorama_embed(diorama_text default_font ${DIORAMA_DEFAULT_FONT})

file(GLOB shaders CONFIGURE_DEPENDS render/shaders/*)
foreach(shader ${shaders})
  cmake_path(GET shader FILENAME name)
  string(MAKE_C_IDENTIFIER "shader_${name}" symbol)
  diorama_embed(diorama_render ${symbol} ${shader})
endforeach()

list(TRANSFORM layers REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
add_library(diorama SHARED ${objects})
add_library(Diorama::diorama ALIAS diorama)
target_include_directories(diorama PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(diorama PRIVATE ${layers})
target_link_options(diorama PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# Programs keep working with every later release, so the soname does not follow the version.
set_target_properties(diorama PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

diorama_add_static(${objects})
add_dependencies(diorama_static ${layers})

# For a test of that build, which this spares a second compilation: the same objects, but for those
# of the importers. Whatever still called Draco or meshoptimizer would fail to link.
if(DIORAMA_TESTS)
  add_library(diorama_without_importers INTERFACE)
  list(TRANSFORM objects REPLACE "(.+)" "$<FILTER:\\1,EXCLUDE,${importer_files}>")
  target_sources(diorama_without_importers INTERFACE ${stand_ins} ${objects})
  target_link_libraries(diorama_without_importers INTERFACE ${dependencies})
  target_link_options(diorama_without_importers INTERFACE
    $<TARGET_PROPERTY:diorama_import,INTERFACE_LINK_OPTIONS>)
endif()
