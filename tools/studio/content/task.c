#include "task.h"

static void *run(void *context) {
    Task *task = context;
    task->function(task->context);
    task->is_done = true;
    return NULL;
}

void task_start(Task *task, void (*function)(void *context), void *context) {
    *task = (Task){.function = function, .context = context, .is_started = true};
    task->has_thread = pthread_create(&task->thread, NULL, run, task) == 0;
    if (!task->has_thread) run(task);
}

bool task_collect(Task *task) { return task->is_done && task_wait(task); }

bool task_wait(Task *task) {
    if (!task->is_started) return false;
    if (task->has_thread) pthread_join(task->thread, NULL);
    task->is_started = false;
    return true;
}
