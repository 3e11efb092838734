/* The file, shared by mapping, in which the program's timer calls are noted. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#define TIMERS_VARIABLE "BENCHWHY_TIMERS" /* its path */
/* Numbers of a thread's calls, ascending, at each of which MARK_FUNCTION is to be called. */
#define MARKS_VARIABLE "BENCHWHY_MARKS"
#define MARK_FUNCTION "benchwhy_mark"

enum { MOST_TIMER_CALLS = 8192, TRACED_CALLS = 64, TRACED_FRAMES = 4, IMAGE_PATH_SIZE = 248 };

typedef struct {
    int32_t thread, ordinal;                /* the latter counts that thread's calls from 0 */
    int32_t clock;                          /* only readings of one clock can be subtracted */
    int32_t trace;                          /* its place in `traces`, or -1 */
    int64_t value;                          /* that the program got, in nanoseconds */
    double entered, left;                   /* the hook, on CLOCK_MONOTONIC */
    double cpu, system, faults, peak_bytes; /* of the whole process so far */
} TimerCall;

typedef struct {
    uint64_t address; /* of the return, in the image */
    char image[IMAGE_PATH_SIZE];
} TracedFrame;

typedef struct {
    atomic_int count, trace_count; /* may pass the room that there is */
    TimerCall calls[MOST_TIMER_CALLS];
    TracedFrame traces[TRACED_CALLS][TRACED_FRAMES];
} TimerLog;
