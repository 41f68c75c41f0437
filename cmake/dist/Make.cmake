# The script behind diorama_dist, which sets the variables that are used here.
include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Licenses.cmake")

foreach(tool ldd nm patchelf strip)
  find_program(${tool} ${tool})
  if(NOT ${tool})
    message(FATAL_ERROR "diorama_dist needs the program '${tool}'. "
      "On Debian: apt-get install binutils patchelf")
  endif()
endforeach()

function(run)
  execute_process(COMMAND ${ARGV} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
  set(printed "${printed}" PARENT_SCOPE)
endfunction()

# The player's loader has its own word for $LIB, such as lib64.
set(system "/usr/$LIB")

# A run path is searched only for the file that has it, so each file gets one.
function(copy_binary from place run_path)
  set(to "${folder}/${place}")
  if(from MATCHES "^/usr/lib") # stripped already
    file(COPY_FILE "${from}" "${to}")
  else()
    run("${strip}" --strip-unneeded -o "${to}" "${from}")
  endif()
  file(CHMOD "${to}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
    WORLD_READ WORLD_EXECUTE)
  run("${patchelf}" --set-rpath "${run_path}" "${to}")
endfunction()

if(EXISTS "${output}" AND NOT EXISTS "${output}/licenses/diorama.txt")
  message(FATAL_ERROR "${output} was not made by diorama_dist, so it is not replaced. "
    "Move it away, or give the target another name.")
endif()
# It is put together aside, so that a failure leaves no folder that looks whole.
set(folder "${scratch}/folder")
file(REMOVE_RECURSE "${folder}")
file(MAKE_DIRECTORY "${folder}/lib/fallback" "${folder}/licenses")

cmake_path(GET game FILENAME game_name)
copy_binary("${game}" "${game_name}" "$ORIGIN/lib:${system}:$ORIGIN/lib/fallback")
foreach(file IN LISTS files)
  if(file)
    file(COPY "${file}" DESTINATION "${folder}" FOLLOW_SYMLINK_CHAIN)
  endif()
endforeach()

find_libraries()
foreach(name IN LISTS libraries)
  if(name IN_LIST fallbacks)
    set(place_${name} "lib/fallback/${name}")
    copy_binary("${path_${name}}" "${place_${name}}" "$ORIGIN/..:${system}:$ORIGIN")
  else()
    set(place_${name} "lib/${name}")
    copy_binary("${path_${name}}" "${place_${name}}" "$ORIGIN:${system}:$ORIGIN/fallback")
  endif()
endforeach()
write_licenses()

file(REMOVE_RECURSE "${output}")
file(RENAME "${folder}" "${output}")
list(LENGTH libraries count)
message(STATUS "${output}: ${game_name}, with ${count} libraries")
