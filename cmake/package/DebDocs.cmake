# CPack runs this on the staged tree, to add what Debian's policy asks of a package's documents.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
set(docs "${share}/doc/diorama")

file(READ "${share}/diorama/licenses/diorama.txt" text)
foreach(name cglm dejavu-fonts imgui)
  if(EXISTS "${share}/diorama/licenses/${name}.txt")
    string(APPEND text "\nIt has ${name} built in: see /usr/share/diorama/licenses/${name}.txt\n")
  endif()
endforeach()
file(WRITE "${docs}/copyright" "${text}")

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${docs}/changelog" "diorama (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
  "  * Release ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")

file(GLOB pages "${share}/man/man1/*.1")
execute_process(COMMAND gzip -9n "${docs}/changelog" ${pages} COMMAND_ERROR_IS_FATAL ANY)
