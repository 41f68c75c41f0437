# cmake -DLINKER=... -DNM=... -DOBJCOPY=... -DLIST=<file that lists objects> -DOUTPUT=... -P Prelink.cmake
# Links the objects into one, in which only dio_* is global.
cmake_minimum_required(VERSION 3.25)
file(READ "${LIST}" objects)
set(whole "${OUTPUT}.whole")

# The game's linker would drop a group that the game has too, such as a template's instance, and our
# local references to it would dangle. So the groups are dissolved.
execute_process(COMMAND "${LINKER}" -r --force-group-allocation -o "${whole}" ${objects}
  COMMAND_ERROR_IS_FATAL ANY)

# objcopy leaves "unique" symbols, C++'s inline variables, global unless they are made weak first.
execute_process(COMMAND "${NM}" --extern-only --defined-only "${whole}" OUTPUT_VARIABLE symbols
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " u [^\n]+" unique "${symbols}")
list(TRANSFORM unique REPLACE " u " "--weaken-symbol=")
execute_process(COMMAND "${OBJCOPY}" ${unique} "${whole}" COMMAND_ERROR_IS_FATAL ANY)

execute_process(COMMAND "${OBJCOPY}" --wildcard --keep-global-symbol=dio_* "${whole}" "${OUTPUT}"
  COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE "${whole}")
