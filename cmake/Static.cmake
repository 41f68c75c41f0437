# diorama_add_static(<objects>...) makes libdiorama.a. Its objects are linked into one, in which all
# but the API is local, so that a game may have an error_set or a vec3 of its own.

# The libraries that it needs, as flags: a package that only names them has nothing to look for.
function(diorama_static_flags result)
  set(flags "")
  foreach(module IN LISTS DIORAMA_LINKED_MODULES)
    list(APPEND flags ${${module}_LDFLAGS})
  endforeach()
  set(files ${DIORAMA_UTF8PROC})
  foreach(target simdjson::simdjson meshoptimizer::meshoptimizer)
    if(TARGET ${target})
      get_target_property(file ${target} LOCATION)
      list(APPEND files ${file})
    endif()
  endforeach()
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      list(APPEND flags -L${folder})
    endif()
    string(REGEX REPLACE ".*/lib([^/.]+)[^/]*$" "-l\\1" flag ${file})
    list(APPEND flags ${flag})
  endforeach()
  foreach(folder IN LISTS CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    list(REMOVE_ITEM flags -L${folder})
  endforeach()
  # A C compiler does not bring the C++ runtime.
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "c[+][+]")
  list(TRANSFORM runtime PREPEND -l)
  list(APPEND flags ${runtime} -lm -pthread)
  list(REMOVE_DUPLICATES flags)
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

function(diorama_add_static)
  # GNU's own, since lld 14 cannot dissolve groups.
  find_program(DIORAMA_PRELINKER NAMES ${_CMAKE_TOOLCHAIN_PREFIX}ld.bfd ld REQUIRED)
  mark_as_advanced(DIORAMA_PRELINKER)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/diorama.o)
  set(list ${CMAKE_CURRENT_BINARY_DIR}/objects$<CONFIG>.txt)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Prelink.cmake)
  file(GENERATE OUTPUT ${list} CONTENT "${ARGV}")
  add_custom_command(OUTPUT ${object}
    COMMAND ${CMAKE_COMMAND} -DLINKER=${DIORAMA_PRELINKER} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY}
            -DLIST=${list} -DOUTPUT=${object} -P ${script}
    DEPENDS ${ARGV} ${list} ${script}
    COMMENT "Prelinking the static library"
    VERBATIM)
  add_library(diorama_static STATIC ${object})
  add_library(Diorama::static ALIAS diorama_static)
  set_target_properties(diorama_static PROPERTIES OUTPUT_NAME diorama EXPORT_NAME static
    LINKER_LANGUAGE C ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(NOT DIORAMA_INSTALL)
    set_target_properties(diorama_static PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  target_include_directories(diorama_static PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  diorama_static_flags(flags)
  target_link_libraries(diorama_static INTERFACE ${flags})
endfunction()
