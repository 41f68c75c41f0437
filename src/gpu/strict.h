// DIORAMA_GL_ERRORS=abort: any call that the driver refuses ends the program, so that no test can
// pass over one.
#ifndef DIORAMA_GPU_STRICT_H
#define DIORAMA_GPU_STRICT_H

#include <stdbool.h>

bool gpu_strict_is_on(void);

// Where the driver can tell, the end then comes inside the call that is at fault.
void gpu_strict_listen(void);

_Noreturn void gpu_strict_abort(const char *message);

#endif
