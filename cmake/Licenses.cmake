# Gathers in licenses/ the texts for what is compiled into the library and the command. Shared
# libraries are not among them: diorama_dist finds those.
set(licenses ${PROJECT_BINARY_DIR}/licenses)
set_property(GLOBAL PROPERTY DIORAMA_LICENSES ${licenses})
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${licenses}/diorama.txt COPYONLY)

# The other arguments are the names of its package.
function(diorama_gather_license name)
  string(MAKE_C_IDENTIFIER "DIORAMA_${name}_LICENSE" variable)
  string(TOUPPER ${variable} variable)
  find_file(${variable} NAMES copyright LICENSE LICENSE.txt NO_DEFAULT_PATH
    PATHS /usr/share/doc /usr/share/licenses PATH_SUFFIXES ${ARGN} DOC "The licence of ${name}")
  mark_as_advanced(${variable})
  if(${variable})
    configure_file(${${variable}} ${licenses}/${name}.txt COPYONLY)
  else()
    message(STATUS "The licence of ${name} was not found; to ship it, set ${variable}")
  endif()
endfunction()

diorama_gather_license(cglm libcglm-dev cglm)
diorama_gather_license(dejavu-fonts fonts-dejavu-core dejavu-sans-fonts ttf-dejavu)
if(DIORAMA_STUDIO)
  diorama_gather_license(imgui libimgui-dev imgui)
endif()
