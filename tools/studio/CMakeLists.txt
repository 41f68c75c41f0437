# A library inside the command. Its logic is C; panels/ is C++, because Dear ImGui is.
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
find_package(Threads REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(diorama_studio STATIC ${sources})
target_include_directories(diorama_studio PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(diorama_studio PUBLIC diorama PRIVATE PkgConfig::imgui PkgConfig::freetype2
  Threads::Threads m)
diorama_embed(diorama_studio studio_font ${DIORAMA_DEFAULT_FONT})
diorama_strict_warnings(diorama_studio)
