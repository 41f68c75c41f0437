# Everything comes from the system; scripts/setup.sh has the Debian package names.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(simdjson CONFIG REQUIRED)

set(DIORAMA_LINKED_MODULES epoxy expat freetype2 jansson libdeflate libturbojpeg libwebp libxxhash
  libzstd SDL2_mixer sdl2 spng)
foreach(module cglm ${DIORAMA_LINKED_MODULES}) # of cglm, only the inline functions are used
  pkg_check_modules(${module} REQUIRED IMPORTED_TARGET GLOBAL ${module})
endforeach()

# Its pkg-config file would define UTF8PROC_EXPORTS in every source.
find_library(DIORAMA_UTF8PROC utf8proc REQUIRED)

if(DIORAMA_IMPORTERS)
  find_package(meshoptimizer CONFIG REQUIRED)
  pkg_check_modules(draco REQUIRED IMPORTED_TARGET GLOBAL draco)
  list(APPEND DIORAMA_LINKED_MODULES draco)
endif()

find_file(DIORAMA_DEFAULT_FONT DejaVuSans.ttf REQUIRED
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF
  DOC "The font that is built into the library")
