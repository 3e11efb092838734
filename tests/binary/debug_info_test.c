#include "support/built.h"

static int line_with(const char *words)
{
    g_autofree char *text = source_text("tests/programs/specimen.c");
    int line = 1;
    for (const char *at = text, *end = strstr(text, words); at < end; at++)
        line += *at == '\n';
    return line;
}

static void assert_sees_inlining(Image *image)
{
    const Symbol *host = symbol_named(image, "host");
    int bytes = 0;
    for (uint64_t at = host->address; at < host->address + host->size; at++) {
        g_autoptr(GArray) frames = debug_info_frames(image_debug_info(image), host->address, at);
        const SourceFrame *frame = (const SourceFrame *)frames->data;
        g_assert_null(frame[0].raw_name);
        if (frames->len < 2 || !g_str_equal(frame[1].raw_name, "scramble"))
            continue;
        g_assert_cmpint(frame[0].line, ==, line_with("the calling line"));
        ASSERT_CONTAINS(frame[0].file, "specimen.c");
        bytes += frame[1].line == line_with("the inlined line");
    }
    g_assert_cmpint(bytes, >, 0);
    g_assert_nonnull(debug_info_producer(image_debug_info(image), host->address));
}

TEST(an_inlined_call_has_both_its_lines)
{
    static const char *const flags[] = {"-O2 -gdwarf-4", "-O2 -gdwarf-5", "-O2 -g -gz -no-pie"};
    g_autoptr(Shell) shell = shell_new();
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        g_autoptr(Image) image = image_built(shell, "specimen.c", flags[i]);
        assert_sees_inlining(image);
    }
}

TEST(a_separate_debug_file_is_used_only_if_it_is_of_that_build)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "build() { cc -O2 -g -Wl,--build-id $SOURCE/tests/programs/specimen.c \"$@\"; } && "
              "build -o program && objcopy --only-keep-debug program program.debug && "
              "objcopy --strip-all --add-gnu-debuglink=program.debug program && "
              "build -DEDITED -o other && objcopy -S --add-gnu-debuglink=program.debug other");
    g_autofree char *path = g_build_filename(shell->folder, "program", NULL);
    g_autoptr(Image) image = image_open(path, NULL);
    assert_sees_inlining(image);
    text_printf(&path, "%s/other", shell->folder);
    g_autoptr(Image) other = image_open(path, NULL);
    g_assert_null(image_function(other, "host"));
}

TEST(without_debug_information_there_is_one_bare_frame)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "specimen.c", "-O2");
    uint64_t entry = symbol_named(image, "host")->address;
    g_autoptr(GArray) frames = debug_info_frames(image_debug_info(image), entry, entry);
    g_assert_cmpuint(frames->len, ==, 1);
    g_assert_null(g_array_index(frames, SourceFrame, 0).file);
    g_assert_null(debug_info_producer(image_debug_info(image), entry));
}
