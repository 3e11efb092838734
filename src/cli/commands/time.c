#include "cli/exporting.h"
#include "cli/reporting.h"
#include "cli/run_options.h"
#include "cli/session.h"

static bool conduct(Session *session, GError **error)
{
    return session_investigate(session, 1, error);
}

static Status run(const Arguments *arguments, GError **error)
{
    return session_run(arguments, &(Procedure){JOB_TIME, 10, NULL, conduct}, error);
}

const Command command_time = {
    .name = "time",
    .operands = "CMD [CMD...]",
    .question = "How long, and is the difference real?",
    .description =
        "Runs the commands in turn, in random order, until the answer is sure or the budget of 10 "
        "seconds is spent. Each is compared with the first. It takes hyperfine's options.\n"
        "  benchwhy time './old input' './new input'\n"
        "  benchwhy time -L level 1,6,9 'gzip -{level} -c data'",
    .groups = {&timing_options, &command_options, &parameter_options, &report_options,
               &export_options},
    .run = run,
};
