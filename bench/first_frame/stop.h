#ifndef DIORAMA_BENCH_FIRST_FRAME_STOP_H
#define DIORAMA_BENCH_FIRST_FRAME_STOP_H

// The status of a program that stop.c has ended.
enum { EXIT_AT_FIRST_FRAME = 77 };

#define FRAMES_VARIABLE "DIORAMA_BENCH_FRAMES"

#endif
