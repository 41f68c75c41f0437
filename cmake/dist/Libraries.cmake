# Which libraries a game takes along, and which of those give way to the player's own.

# Never shipped: the C and C++ runtimes and GL itself, which the player's driver was built for.
set(left_to_system
  "^(ld-.*|lib(c|m|dl|rt|pthread|resolv|mvec|stdc[+][+]|gcc_s|E?GL|GLX|GLESv2|OpenGL))[.]so")

# The driver, the desktop or the sound system loads these into the game too, and may need newer ones.
set(shared_with_system
  "^lib((expat|z|zstd|deflate|webp|freetype|png16|drm|gbm|asound|pulse)[.]|X|xcb|wayland)")

# Sets path_<name> for all that the loader finds for the game.
macro(resolve_libraries)
  run("${ldd}" "${game}")
  string(REGEX MATCHALL "[^\t\n ]+ => [^\n]+" lines "${printed}")
  foreach(line IN LISTS lines)
    if(NOT line MATCHES "^([^ ]+) => (.+) [(]0x[0-9a-f]+[)]$")
      message(FATAL_ERROR "${game} cannot start here, so it cannot be shipped: ${line}")
    endif()
    file(REAL_PATH "${CMAKE_MATCH_2}" path_${CMAKE_MATCH_1})
  endforeach()
endmacro()

function(needs_of result file)
  run("${patchelf}" --print-needed "${file}")
  string(REGEX MATCHALL "[^\n]+" names "${printed}")
  list(FILTER names EXCLUDE REGEX "${left_to_system}")
  set(${result} ${names} PARENT_SCOPE)
endfunction()

# Pairs of a library and one that it links for something that no Diorama game does, and that would
# bring the GPL with it. SDL2_mixer plays MIDI with FluidSynth, which links Readline. PulseAudio
# links libsndfile, which writes MP3 with LAME.
set(never_called "^(libSDL2_mixer.* libfluidsynth|libsndfile.* libmp3lame)[.]")

# A library of the same name, in which each function that `user` refers to returns NULL.
function(make_stand_in result name user)
  run("${nm}" --dynamic --defined-only --format=just-symbols "${path_${name}}")
  string(REGEX MATCHALL "[^\n]+" offered "${printed}")
  run("${nm}" --dynamic --undefined-only --format=just-symbols "${user}")
  string(REGEX MATCHALL "[^\n]+" wanted "${printed}")
  file(WRITE "${scratch}/stand_in.c" "")
  foreach(function IN LISTS wanted)
    if(function IN_LIST offered)
      file(APPEND "${scratch}/stand_in.c" "void *${function}(void) { return 0; }\n")
    endif()
  endforeach()
  run("${compiler}" -shared -fPIC -nostdlib "-Wl,-soname,${name}" -o "${scratch}/${name}"
    -x c "${scratch}/stand_in.c")
  set(${result} "${scratch}/${name}" PARENT_SCOPE)
endfunction()

# Sets `libraries`, the `fallbacks` and `stand_ins` among them, and path_<name> for each. What the
# game and the engine link themselves is always used; what only comes along with it is a fallback.
function(find_libraries)
  resolve_libraries()
  needs_of(direct "${game}")
  foreach(name IN LISTS direct)
    if(name MATCHES "^libdiorama[.]")
      needs_of(needs "${path_${name}}")
      list(APPEND direct ${needs})
    endif()
  endforeach()

  set(queue ${direct})
  foreach(list libraries fallbacks stand_ins)
    set(${list} "")
  endforeach()
  while(queue)
    list(POP_FRONT queue name)
    if(name IN_LIST libraries)
      continue()
    endif()
    list(APPEND libraries ${name})
    set(path_${name} "${path_${name}}" PARENT_SCOPE)
    if(path_${name} MATCHES "^/(usr/)?lib" AND
       (name MATCHES "${shared_with_system}" OR NOT name IN_LIST direct))
      list(APPEND fallbacks ${name})
    endif()
    needs_of(needs "${path_${name}}")
    foreach(need IN LISTS needs)
      # A game that links libsndfile or one of the others itself may well call them.
      if("${name} ${need}" MATCHES "${never_called}" AND NOT need IN_LIST direct AND
         NOT (name MATCHES "^libsndfile" AND name IN_LIST direct))
        make_stand_in(path_${need} ${need} "${path_${name}}")
        list(APPEND stand_ins ${need})
      endif()
    endforeach()
    list(APPEND queue ${needs})
  endwhile()
  list(SORT libraries)
  return(PROPAGATE libraries fallbacks stand_ins)
endfunction()
