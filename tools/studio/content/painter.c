#include "painter.h"

#include "paths.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_SECONDS = 120, NICENESS = 3 };

static bool answer(int socket, const Painting *painting) {
    return send(socket, painting, sizeof *painting, MSG_NOSIGNAL) == (ssize_t)sizeof *painting;
}

static _Noreturn void paint(int socket, const DioLimits *limits) {
    DioApp *app = NULL;
    Path path = {""};
    for (; recv(socket, path.text, sizeof path.text - 1, 0) > 0; path = (Path){""}) {
        Painting painting = {0};
        alarm(LONGEST_SECONDS);
        if (!app) app = portrait_create_app(&painting.error);
        if (app && dio_assets_set_limits(dio_app_assets(app), limits, &painting.error))
            portrait_draw(app, path.text, painting.pixels, &painting.error);
        alarm(0);
        if (!answer(socket, &painting)) break;
    }
    _exit(0);
}

// The studio cannot fork once it has threads, so this process stays behind to replace a painter
// that dies. That happens only over a request, which is then answered from here.
static _Noreturn void supervise(int socket, const DioLimits *limits) {
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    Painting failure = {0};
    fail_with(&failure.error, DIO_ERROR_LIMIT, "drawing it took too much time or memory");
    for (int status = 0;;) {
        pid_t process = fork();
        if (process == 0) paint(socket, limits);
        if (process < 0 || waitpid(process, &status, 0) < 0 || status == 0 ||
            !answer(socket, &failure))
            _exit(0);
    }
}

void painter_start(Painter *painter, const DioLimits *limits) {
    int sockets[2];
    bool has_sockets = socketpair(AF_UNIX, SOCK_SEQPACKET, 0, sockets) == 0;
    pid_t process = has_sockets ? fork() : -1;
    if (process == 0) {
        setpgid(0, 0);
        close(sockets[0]);
        supervise(sockets[1], limits);
    }
    *painter = (Painter){0};
    if (process > 0) {
        setpgid(process, process); // here too, since either may come first
        *painter = (Painter){.process = process, .socket = sockets[0]};
    } else {
        fail_with(&painter->error, DIO_ERROR_PLATFORM, "thumbnails cannot be made: %s",
                  strerror(errno));
        if (has_sockets) close(sockets[0]);
    }
    if (has_sockets) close(sockets[1]);
}

void painter_stop(Painter *painter) {
    if (!painter->process) return;
    close(painter->socket);
    kill(-painter->process, SIGKILL);
    waitpid(painter->process, NULL, 0);
    painter->process = 0;
}

bool painter_ask(Painter *painter, const char *path) {
    return painter->process &&
           send(painter->socket, path, strlen(path), MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
}

bool painter_take(Painter *painter, Painting *painting) {
    return painter->process && recv(painter->socket, painting, sizeof *painting, MSG_DONTWAIT) ==
                                   (ssize_t)sizeof *painting;
}
