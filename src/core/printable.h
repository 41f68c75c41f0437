// Making text from files safe to show.
#ifndef DIORAMA_CORE_PRINTABLE_H
#define DIORAMA_CORE_PRINTABLE_H

// Puts '?' for each character that a terminal would obey, or that would break or reorder the line,
// and for each byte that is not UTF-8. The text never grows.
void text_make_printable(char *text);

#endif
