#include "analysis/blame/builds.h"
#include "probes/sample/code_reader.h"
#include "support/built.h"
#include "support/observations.h"

/* Has the subject's profile say that it ran that symbol of the image, under `name`. */
static void place(Profile *profile, const char *name, Image *image, const char *symbol)
{
    Function *function = objects_find(profile->functions, offsetof(Function, name), name);
    text_set(&function->image, image->path);
    function->address = (double)symbol_named(image, symbol)->address;
    texts_add(profile->images, "%s", image->path);
}

static Change change_read(const Record *record, const char *name)
{
    Images *images = images_new();
    g_autoptr(Code) fast = code_read(images, record, FAST, INFINITY, NULL);
    g_autoptr(Code) slow = code_read(images, record, SLOW, INFINITY, NULL);
    images_free(images);
    return change_of((const Code *[]){fast, slow}, &(Node){.name = name, .fast_name = name});
}

TEST(only_a_function_in_different_files_can_have_changed)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) first = image_built(shell, "specimen.c", "-O2");
    g_autoptr(Image) edited = image_built(shell, "specimen.c", "-O2 -DEDITED");
    g_autoptr(Record) record = record_of_pair(2);
    Profile *fast = give_profile(record, FAST, "caller;host 10");
    Profile *slow = give_profile(record, SLOW, "caller;host 20");
    place(fast, "caller", first, "caller");
    place(fast, "host", first, "host");
    place(slow, "caller", edited, "caller");
    place(slow, "host", edited, "host");
    g_assert_cmpint(change_read(record, "host"), ==, CHANGE_EDITED);
    g_assert_cmpint(change_read(record, "caller"), ==, CHANGE_NONE);

    /* Both load both files, and each meets the name in a different one. */
    texts_add(fast->images, "%s", edited->path);
    texts_add(slow->images, "%s", first->path);
    g_assert_cmpint(change_read(record, "host"), ==, CHANGE_NONE);

    /* Two functions of one name in one file. */
    place(slow, "host", first, "main");
    g_assert_cmpint(change_read(record, "host"), ==, CHANGE_NONE);
}

TEST(without_time_the_hottest_are_read_and_nothing_is_called_new)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "specimen.c", "-O2");
    g_autoptr(Record) record = record_of_pair(2);
    g_autofree char *stacks = g_strdup("f0 1");
    for (int i = 1; i < 40; i++)
        text_append(&stacks, "\nf%d %d", i, i + 1);
    Profile *profile = give_profile(record, FAST, stacks);
    give_profile(record, SLOW, "other 1");
    FOR_EACH (const Function, function, profile->functions)
        place(profile, function->name, image, "host");
    FOR_EACH (Function, function, profile->functions)
        function->kind = CODE_UNNAMED;
    Images *images = images_new();
    g_autoptr(Code) hurried = code_read(images, record, FAST, 0, NULL);
    g_autoptr(Code) whole = code_read(images, record, FAST, INFINITY, NULL);
    images_free(images);
    g_assert_true(code_routine(hurried, "f39") && !code_routine(hurried, "f0"));
    FOR_EACH (const Function, function, profile->functions)
        g_assert_cmpstr(code_routine(whole, function->name)->name, ==, function->name);

    const Code *slow = record_find(record, &code_schema, SLOW, "");
    const Node other = {.name = "other", .fast_name = "other"};
    g_assert_cmpint(change_of((const Code *[]){whole, slow}, &other), ==, CHANGE_NEW);
    g_assert_cmpint(change_of((const Code *[]){hurried, slow}, &other), ==, CHANGE_UNKNOWN);
}
