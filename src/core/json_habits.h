// What people write in JSON that it forbids, such as comments, and what to tell them.
#ifndef DIORAMA_CORE_JSON_HABITS_H
#define DIORAMA_CORE_JSON_HABITS_H

#include "core/file.h"

// Why text that is good JSON up to the token that ends at `end` is not, with the way out. NULL if
// it is none of the known habits.
const char *json_name_habit(Bytes text, size_t end);

// Where the first thing is that is neither blank nor a comment.
size_t json_skip_comments(Bytes text);

#endif
