#include "formats/read.h"
#include "cli/reporting.h"

static Status run(const Arguments *arguments, GError **error)
{
    g_autoptr(Record) record = record_new(JOB_READ);
    FOR_EACH (const char, path, arguments->operands) {
        g_autofree char *bytes = NULL;
        size_t size = 0;
        if (!g_file_get_contents(path, &bytes, &size, error) ||
            !formats_read(path, bytes, size, record, error))
            return STATUS_FAILED;
    }
    if (!reporting_begin(arguments, record, error))
        return STATUS_FAILED;
    return reporting_finish(arguments, record, error);
}

const Command command_read = {
    .name = "read",
    .operands = "FILE...",
    .question = "What is odd in results that I already have?",
    .description = "Opens a record that --save wrote.",
    .groups = {&report_options},
    .run = run,
};
