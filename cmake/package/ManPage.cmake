# cmake -DPROGRAM=diorama -DVERSION=x.y.z -DOUTPUT=diorama.1 -P ManPage.cmake
# Writes the man page from the command's own help, so that the two cannot differ.
cmake_minimum_required(VERSION 3.25)

function(help_of result)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# `heading` is what a line such as "Flags:" becomes, with \1 for its words.
function(to_roff result text heading)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REGEX REPLACE "\n( *)([.'])" "\n\\1\\\\&\\2" text "${text}")
  string(REGEX REPLACE "^Usage: ([^\n]*)" "\\\\fB\\1\\\\fR" text "${text}")
  string(REGEX REPLACE "\n  (diorama [^\n]*)" "\n.IP\n\\1" text "${text}")
  # A term is indented by two spaces. Its meaning follows a wider gap, or is on the next line.
  string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)" "\n.TP\n\\\\fB\\1\\\\fR" text "${text}")
  string(REGEX REPLACE "fR  +" "fR\n" text "${text}")
  string(REGEX REPLACE "\n +" "\n" text "${text}")
  string(REGEX REPLACE "\n\n([^\n]*):\n" "\n${heading}\n" text "${text}")
  string(REPLACE "\n\n" "\n.PP\n" text "${text}")
  string(STRIP "${text}" text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

help_of(help)
to_roff(overview "${help}" ".SH \\1")
foreach(word Commands Flags Examples)
  string(TOUPPER ${word} capitals)
  string(REPLACE ".SH ${word}" ".SH ${capitals}" overview "${overview}")
endforeach()

string(REGEX MATCH "Commands:(\n [^\n]*)+" table "${help}")
string(REGEX MATCHALL "\n  [a-z]+" names "${table}")
list(TRANSFORM names STRIP)
set(commands "")
foreach(name IN LISTS names)
  help_of(help ${name})
  to_roff(section "${help}" ".PP\n\\1:")
  string(APPEND commands ".SS ${name}\n${section}\n")
endforeach()
string(STRIP "${commands}" commands)

string(TIMESTAMP date "%Y-%m-%d" UTC)
configure_file("${CMAKE_CURRENT_LIST_DIR}/diorama.1.in" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
