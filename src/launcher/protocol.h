/* What benchwhy and its launcher say to each other, over the launcher's standard input. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>

enum {
    LAUNCH_STREAMS = 3,
    LAUNCH_COUNTERS = 4,
    LAUNCH_ABORT_SIGNAL = SIGUSR1, /* kills the current run, which is then reported as usual */
};

typedef struct {
    uint32_t type;
    uint64_t config;
} CounterEvent;

/* Comes with the three standard streams, and is followed by `text_size` bytes of NUL-terminated
 * strings: the program's path, the folder to run in or "", the arguments, the environment. */
typedef struct {
    uint32_t text_size, argument_count, variable_count;
    bool own_group; /* so that all it starts can be killed; it then cannot read the terminal */
    bool fixed_addresses; /* no address randomisation */
    double timeout;       /* seconds; 0 for none */
    double grace; /* how long its leftovers may go on before they are killed; 0 leaves them */
    uint32_t counter_count;
    CounterEvent counters[LAUNCH_COUNTERS];
} LaunchRequest;

/* As read(2) gives it. All zero where the counter could not be opened. */
typedef struct {
    uint64_t value, enabled, running;
} CounterReading;

typedef struct {
    int start_error; /* an errno, if the program never started */
    int wait_status;
    bool timed_out, left_running, leftovers_killed;
    double started; /* on CLOCK_MONOTONIC */
    double wall, lingered;
    struct rusage usage;
    CounterReading counters[LAUNCH_COUNTERS];
} LaunchResult;
