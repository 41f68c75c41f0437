// One function, run on a thread of its own while the frames go on.
#ifndef DIORAMA_STUDIO_CONTENT_TASK_H
#define DIORAMA_STUDIO_CONTENT_TASK_H

#include <pthread.h>
#include <stdbool.h>

// Start it zeroed. What the function touches is its own until task_collect is true.
typedef struct Task {
    pthread_t thread;
    void (*function)(void *context);
    void *context;
    bool is_started, has_thread;
    _Atomic bool is_done;
} Task;

// If there is no thread to be had, the function runs here.
void task_start(Task *task, void (*function)(void *context), void *context);

// True once for each start, after the function has returned.
bool task_collect(Task *task);

// The same, but it waits.
bool task_wait(Task *task);

#endif
