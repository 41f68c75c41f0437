# diorama_import(<target> SOURCES <file>... OUTPUT <folder> [BASE <folder>] [PROJECT <folder>] [ALL])
#
# Adds a target that cooks each model into OUTPUT, laid out as the sources are below BASE (default:
# the current source folder). A model is cooked again only when it, a file that it refers to, its
# .meta, one of its products or the diorama command has changed. See docs/importing.md.
function(diorama_import target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "OUTPUT;BASE;PROJECT" "SOURCES")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_OUTPUT)
    message(FATAL_ERROR "usage: diorama_import(<target> SOURCES <file>... OUTPUT <folder> "
      "[BASE <folder>] [PROJECT <folder>] [ALL])")
  endif()
  if(TARGET diorama_cli)
    set(command diorama_cli)
  else()
    find_program(DIORAMA_COMMAND diorama REQUIRED)
    set(command "${DIORAMA_COMMAND}")
  endif()

  get_filename_component(base "${arg_BASE}" ABSOLUTE)
  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  set(flags "")
  if(arg_PROJECT)
    get_filename_component(project "${arg_PROJECT}" ABSOLUTE)
    set(flags --project "${project}")
  endif()

  set(stamps "")
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    cmake_path(IS_PREFIX base "${source}" NORMALIZE is_below)
    if(NOT is_below)
      message(FATAL_ERROR "diorama_import: ${source} is not below ${base}; give a BASE that it is")
    endif()
    file(RELATIVE_PATH relative "${base}" "${source}")
    cmake_path(GET relative PARENT_PATH folder)
    # Only the import knows the products' names, so a stamp stands for them.
    string(MD5 key "${relative}")
    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/${key}.stamp")
    add_custom_command(OUTPUT "${stamp}"
      COMMAND "${command}" import "${source}" "${output}/${folder}" ${flags}
        --depfile "${stamp}.d" --stamp "${stamp}"
      DEPENDS "${source}" "${command}"
      DEPFILE "${stamp}.d"
      COMMENT "Importing ${relative}"
      VERBATIM)
    list(APPEND stamps "${stamp}")
  endforeach()
  if(arg_ALL)
    add_custom_target(${target} ALL DEPENDS ${stamps})
  else()
    add_custom_target(${target} DEPENDS ${stamps})
  endif()
endfunction()
