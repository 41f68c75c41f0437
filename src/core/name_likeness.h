// Whether two file names are one to a person, and to the file systems of Windows or macOS.
#ifndef DIORAMA_CORE_NAME_LIKENESS_H
#define DIORAMA_CORE_NAME_LIKENESS_H

#include <stdbool.h>

// Letter case does not count, nor whether an accent is a character of its own, as macOS writes it.
// A name that is not UTF-8 is read as Latin-1.
bool names_are_alike(const char *a, const char *b);

#endif
