#include "core/memory_use.h"

#include <fcntl.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int64_t bytes_after(const char *status, const char *label) {
    const char *line = strstr(status, label);
    return line ? strtoll(line + strlen(label), NULL, 10) * 1024 : 0;
}

ProcessMemory process_memory(void) {
    char status[4096];
    int file = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
    if (file < 0) return (ProcessMemory){0};
    ssize_t length = read(file, status, sizeof status - 1);
    close(file);
    status[length > 0 ? length : 0] = '\0';
    return (ProcessMemory){bytes_after(status, "\nVmRSS:"), bytes_after(status, "\nVmHWM:")};
}

void process_keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    // Setting either stops glibc from raising this one by itself, so it gets the most that it
    // would.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
#endif
}
