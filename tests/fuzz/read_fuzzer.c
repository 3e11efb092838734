/* Every reader, and then the rules and renderers, on any bytes. `make fuzz` runs it. */
#include "diagnosis/diagnose.h"
#include "formats/output.h"
#include "formats/read.h"
#include "render/render.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree char *text = g_strndup((const char *)bytes, size);
    g_autoptr(GPtrArray) figures = objects_new();
    output_figures(text ? text : "", figures);

    g_autoptr(Record) record =
        formats_read("file", (const char *)bytes, size, DECIMAL_UNKNOWN, NULL);
    if (!record)
        return 0;
    g_autoptr(Report) report = diagnose(record, NULL);
    g_free(render_text(report, (Style){.width = 80}));
    g_free(render_json(report));
    return 0;
}
