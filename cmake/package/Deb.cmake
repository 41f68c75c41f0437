# One .deb with all that is installed. `make deb` leaves it in the build folder.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME diorama)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The Diorama authors <diorama@example.org>" CACHE STRING
  "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION "Diorama draws 2D and 3D games, with or without a GPU, and runs their
levels, collision, input, sound and saves. This package has the shared and
static libraries, the headers, the CMake and pkg-config files, and the
diorama command, which starts a game and views, cooks and packs its assets.")
# That component is everything. Naming it spares the manifest of a real installation.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Diorama Unspecified /)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
  GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebDocs.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# dpkg-shlibdeps finds what is linked. These are the rest.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(opened_at_run_time libegl1 libgl1 libgl1-mesa-dri libgles2 libopengl0)
set(to_build_a_game binutils "cmake (>= 3.25)" "gcc | c-compiler" libc6-dev "make | ninja-build"
  patchelf "pkgconf | pkg-config")
set(to_link_statically libdeflate-dev libepoxy-dev libexpat1-dev libfreetype-dev libjansson-dev
  libsdl2-dev libsdl2-mixer-dev libsimdjson-dev libspng-dev "libstdc++-12-dev | libstdc++-dev"
  libturbojpeg0-dev libutf8proc-dev libwebp-dev libxxhash-dev libzstd-dev)
if(DIORAMA_IMPORTERS)
  list(APPEND to_link_statically libdraco-dev libmeshoptimizer-dev)
endif()
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  ${opened_at_run_time} ${to_build_a_game} ${to_link_statically})

set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
