# The command that cooks: this Diorama's own, unless it has no importers or is for another machine.
function(diorama_find_command result)
  get_property(has_importers GLOBAL PROPERTY DIORAMA_IMPORTERS)
  if(TARGET Diorama::command AND has_importers AND NOT CMAKE_CROSSCOMPILING)
    set(${result} Diorama::command PARENT_SCOPE)
  else()
    find_program(DIORAMA_COMMAND diorama REQUIRED)
    set(${result} "${DIORAMA_COMMAND}" PARENT_SCOPE)
  endif()
endfunction()

# File names may come from a glob, and in a custom command CMake, Make or Ninja would act on their
# $<...>, $(...), semicolons and line ends. So a command's words go in a script, each one quoted.
function(diorama_add_word variable word)
  string(REGEX REPLACE "([\\\\\"$])" "\\\\\\1" word "${word}")
  set(${variable} "${${variable}} \"${word}\"" PARENT_SCOPE)
endfunction()

# Gives what runs `command` with the words. The script is named by them, so a change reruns the step.
function(diorama_scripted_command result target command words)
  string(MD5 key "${words}")
  set(script "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/${key}.cmake")
  file(WRITE "${script}" "cmake_minimum_required(VERSION 3.25)\n"
    "execute_process(COMMAND \"\${program}\"${words} COMMAND_ERROR_IS_FATAL ANY)\n")
  if(TARGET "${command}")
    set(command "$<TARGET_FILE:${command}>")
  endif()
  set(${result} "${CMAKE_COMMAND}" "-Dprogram=${command}" -P "${script}" PARENT_SCOPE)
endfunction()

# With ? for every character that one of those tools, or a terminal, might act on.
function(diorama_plain_name result name)
  string(REGEX REPLACE "[^A-Za-z0-9 _./+,-]" "?" name "${name}")
  set(${result} "${name}" PARENT_SCOPE)
endfunction()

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
  diorama_find_command(command)

  get_filename_component(base "${arg_BASE}" ABSOLUTE)
  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  set(flags "")
  if(arg_PROJECT)
    get_filename_component(project "${arg_PROJECT}" ABSOLUTE)
    diorama_add_word(flags --project)
    diorama_add_word(flags "${project}")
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
    set(words " import${flags}")
    diorama_add_word(words "${source}")
    diorama_add_word(words "${output}/${folder}")
    foreach(word --depfile "${stamp}.d" --stamp "${stamp}")
      diorama_add_word(words "${word}")
    endforeach()
    diorama_scripted_command(step ${target} "${command}" "${words}")
    # The depfile names the source too; here it only orders this after a rule that makes it.
    diorama_plain_name(shown "${relative}")
    set(inputs "${command}")
    if(shown STREQUAL relative)
      list(APPEND inputs "${source}")
    endif()
    add_custom_command(OUTPUT "${stamp}"
      COMMAND ${step}
      DEPENDS ${inputs}
      DEPFILE "${stamp}.d"
      COMMENT "Importing ${shown}"
      VERBATIM)
    list(APPEND stamps "${stamp}")
  endforeach()
  if(arg_ALL)
    add_custom_target(${target} ALL DEPENDS ${stamps})
  else()
    add_custom_target(${target} DEPENDS ${stamps})
  endif()
endfunction()

# diorama_pack(<target> PATHS <file or folder>... OUTPUT <file> [PROJECT <folder>] [OUTSIDE] [ALL])
#
# Adds a target that packs the paths and all that they refer to. It packs again only when one of
# those files, a folder among them or the diorama command has changed. See docs/packs.md.
function(diorama_pack target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL;OUTSIDE" "OUTPUT;PROJECT" "PATHS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_OUTPUT OR NOT arg_PATHS)
    message(FATAL_ERROR "usage: diorama_pack(<target> PATHS <file or folder>... OUTPUT <file> "
      "[PROJECT <folder>] [OUTSIDE] [ALL])")
  endif()
  diorama_find_command(command)

  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  cmake_path(GET output PARENT_PATH folder)
  cmake_path(GET output FILENAME name)
  set(words " pack")
  if(arg_PROJECT)
    get_filename_component(project "${arg_PROJECT}" ABSOLUTE)
    diorama_add_word(words --project)
    diorama_add_word(words "${project}")
  endif()
  if(arg_OUTSIDE)
    diorama_add_word(words --outside)
  endif()
  foreach(path IN LISTS arg_PATHS)
    get_filename_component(path "${path}" ABSOLUTE)
    diorama_add_word(words "${path}")
  endforeach()

  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.d")
  foreach(word -o "${output}" --depfile "${depfile}")
    diorama_add_word(words "${word}")
  endforeach()
  diorama_scripted_command(step ${target} "${command}" "${words}")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND ${step}
    DEPENDS "${command}"
    DEPFILE "${depfile}"
    COMMENT "Packing ${name}"
    VERBATIM)
  if(arg_ALL)
    add_custom_target(${target} ALL DEPENDS "${output}")
  else()
    add_custom_target(${target} DEPENDS "${output}")
  endif()
endfunction()

# diorama_game_assets(<executable target> <folder> [NO_LINK])
#
# Puts beside the game what dio_app_open_assets looks for: the folder cooked and packed as
# <name>.diopack, which diorama_dist ships, and unless NO_LINK a link to the folder itself, which
# the game prefers and reloads live. The pack's target is <executable target>_<name>.
function(diorama_game_assets game folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "NO_LINK" "" "")
  get_filename_component(folder "${folder}" ABSOLUTE)
  if(arg_UNPARSED_ARGUMENTS OR NOT TARGET "${game}")
    message(FATAL_ERROR "usage: diorama_game_assets(<executable target> <folder> [NO_LINK])")
  elseif(NOT IS_DIRECTORY "${folder}")
    message(FATAL_ERROR "diorama_game_assets: there is no folder ${folder}")
  endif()
  cmake_path(GET folder FILENAME name)
  get_target_property(beside ${game} RUNTIME_OUTPUT_DIRECTORY)
  if(NOT beside OR beside MATCHES "[$]<")
    set(beside .)
  endif()
  get_filename_component(beside "${beside}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")

  string(MAKE_C_IDENTIFIER "${name}" word)
  diorama_pack(${game}_${word} PATHS "${folder}" PROJECT "${folder}"
    OUTPUT "${beside}/${name}.diopack")
  add_dependencies(${game} ${game}_${word})
  set_property(TARGET ${game} APPEND PROPERTY DIORAMA_PACKS "${beside}/${name}.diopack")
  if(NOT arg_NO_LINK AND NOT folder STREQUAL "${beside}/${name}")
    add_custom_command(TARGET ${game} POST_BUILD
      COMMAND "${CMAKE_COMMAND}" -E create_symlink "${folder}" "$<TARGET_FILE_DIR:${game}>/${name}"
      VERBATIM)
  endif()
endfunction()
