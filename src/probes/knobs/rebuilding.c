#include "probes/knobs/rebuilding.h"

#include "probes/run/interrupt.h"

static const char FLAGS_KEY[] = "flags in the build", PLAIN_KEY[] = "digest of the plain build";

static char *digest_of_programs(const Workbench *bench)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    FOR_EACH (const Program, program, bench->programs) {
        g_autofree char *path = executable_path(program->words->pdata[0], program->folder, NULL);
        g_autofree char *bytes = NULL;
        size_t size = 0;
        if (path && g_file_get_contents(path, &bytes, &size, NULL))
            g_checksum_update(sum, (const guchar *)bytes, (gssize)size);
    }
    return g_strdup(g_checksum_get_string(sum));
}

bool rebuild_with(Workbench *bench, const char *flags, GError **error)
{
    if (*flags && !g_datalist_get_data(&bench->kept, FLAGS_KEY))
        g_datalist_set_data_full(&bench->kept, PLAIN_KEY, digest_of_programs(bench), g_free);
    if (!interrupt_check(error))
        return false;
    if (*flags)
        g_datalist_set_data_full(&bench->kept, FLAGS_KEY, g_strdup(flags), g_free);
    g_autoptr(GString) command = g_string_new(bench->build);
    g_string_replace(command, "{flags}", flags, 0);
    g_autofree char *exports =
        g_strdup_printf("export CFLAGS=\"$CFLAGS %s\" CXXFLAGS=\"$CXXFLAGS %s\"; ", flags, flags);
    g_string_prepend(command, *flags ? exports : "");
    return workbench_hook(bench, workbench_program(bench, 0), "build", command->str, "0", error);
}

bool rebuild_plainly(Workbench *bench, GError **error)
{
    if (!g_datalist_get_data(&bench->kept, FLAGS_KEY))
        return true;
    g_autofree char *before = digest_of_programs(bench);
    if (!rebuild_with(bench, "", error))
        return false;
    g_autofree char *after = digest_of_programs(bench);
    if (g_str_equal(after, before) &&
        !g_str_equal(after, g_datalist_get_data(&bench->kept, PLAIN_KEY)))
        return FAIL(error, "the --build command did not build afresh once the flags were gone");
    g_datalist_remove_data(&bench->kept, FLAGS_KEY);
    return true;
}

void rebuild_finish(Workbench *bench, Record *record)
{
    const char *flags = g_datalist_get_data(&bench->kept, FLAGS_KEY);
    if (!flags)
        return;
    interrupt_forget();
    lab_announce(&bench->lab, "building as it was; Ctrl-C skips this", 0);
    if (rebuild_plainly(bench, NULL))
        return;
    FOR_EACH (const Program, program, bench->programs)
        record_warn(record,
                    "%s and whatever else --build makes may be left built with `%s`; build them "
                    "afresh",
                    (const char *)program->words->pdata[0], flags);
}
