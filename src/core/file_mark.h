// Telling from one run to the next that a file is untouched. A stamp would miss a file of the same
// size whose time was kept, as `cp -p` and archives keep it.
#ifndef DIORAMA_CORE_FILE_MARK_H
#define DIORAMA_CORE_FILE_MARK_H

#include "core/file_stamp.h"

// The numbers are 0 unless it is a regular file.
typedef struct FileMark {
    FileStamp stamp;
    uint64_t lasting; // stays the same when the file is renamed
    uint64_t strict;  // changes with anything that is done to it
    int64_t changed;  // when that was, in nanoseconds since 1970
} FileMark;

FileMark file_mark(const char *path);

// No later than the time of any change from now on.
int64_t file_clock(void);

// Waits a few milliseconds, until the clock is past the time of every change so far.
void file_clock_await_tick(void);

// The clock, once it is past the file's last change, so that one more would show.
int64_t file_clock_after(const char *path);

// Whether the mark may have changed since file_clock gave `time`.
bool file_changed_since(FileMark mark, int64_t time);

#endif
