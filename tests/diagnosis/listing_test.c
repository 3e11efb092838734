/* What `benchwhy asm` says of machine code. */
#include "diagnosis/diagnose.h"
#include "formats/profiles/objdump.h"
#include "render/render.h"
#include "support/fake_report.h"

/* The instructions lie between semicolons, and each is 4 bytes long. */
static void give_listing(Record *record, unsigned address, const char *instructions)
{
    g_autoptr(GPtrArray) lines = texts_new();
    g_auto(GStrv) parts = g_strsplit(instructions, "; ", -1);
    texts_add(lines, "%x <work>:", address);
    for (unsigned i = 0; parts[i]; i++) {
        texts_add(lines, "work.c:%u", 10 + i / 2);
        texts_add(lines, "%x:\t%s", address + 4 * i, parts[i]);
    }
    g_autoptr(GPtrArray) listings = objdump_read(lines);
    int subject = record_subject_count(record);
    record_add_subject(record, "work", subject ? "new" : "old");
    record_keep(record, g_ptr_array_steal_index(listings, 0), subject, "work");
}

/* With each run of white space as one space. */
static char *report_on(const char *first, unsigned second_address, const char *second)
{
    g_autoptr(Record) record = record_new(JOB_ASM);
    give_listing(record, 0x100, first);
    if (second)
        give_listing(record, second_address, second);
    g_autoptr(Report) report = diagnose(record, NULL);
    g_autofree char *text = render_text(report, (Style){.width = 80});
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
    return g_regex_replace_literal(spaces, text, -1, 0, " ", 0, NULL);
}

TEST(a_loop_is_drawn_and_measured)
{
    g_autofree char *text =
        report_on("xor %eax,%eax; add %edi,%eax; dec %edi; jne 104 <work+0x4>; ret", 0, NULL);
    ASSERT_CONTAINS(text, "work has 5 instructions.");
    ASSERT_CONTAINS(text, "104 ,> add %edi,%eax");
    ASSERT_CONTAINS(text, "10c `- jne 104 <work+0x4> loop");
    ASSERT_CONTAINS(text, "104 to 10c work.c:10-11 3 1");
    ASSERT_LACKS(text, "spill");
}

TEST(what_puzzles_a_reader_is_remarked_on)
{
    g_autofree char *text = report_on("mov %rdi,0x8(%rsp); je 110 <work+0x10>; inc %eax; "
                                      "jmp 114 <work+0x14>; mov 0x8(%rsp),%rax; "
                                      "js 120 <work+0x20>; ret; nop; ret; mov %rax,%rdi; "
                                      "call 40 <_Unwind_Resume@plt>",
                                      0, NULL);
    ASSERT_CONTAINS(text, "mov %rdi,0x8(%rsp) spill");
    ASSERT_CONTAINS(text, "jmp 114 <work+0x14> skip else");
    ASSERT_CONTAINS(text, "nop padding");
    ASSERT_CONTAINS(text, "ret return");
    ASSERT_CONTAINS(text, "mov %rax,%rdi exception");
    ASSERT_CONTAINS(text, "exception: No jump leads here.");
}

TEST(two_builds_differ_only_in_what_is_not_an_address_or_padding)
{
    const char *old = "xor %eax,%eax; call 40 <step>; ret";
    g_autofree char *moved = report_on(old, 0x230, "xor %eax,%eax; nop; call 80 <step>; ret");
    ASSERT_CONTAINS(moved, "work has the same instructions in both. It starts 0 bytes into a "
                           "64-byte line in the first and 48 in the second");

    g_autofree char *changed =
        report_on("push %rbx; inc %eax; inc %ebx; inc %ecx; add %edi,%eax; pop %rbx; ret", 0x200,
                  "push %rbx; inc %eax; inc %ebx; inc %ecx; imul %edi,%eax; pop %rbx; cltq; ret");
    ASSERT_CONTAINS(changed, "work differs in 2 instructions.");
    ASSERT_CONTAINS(changed, "add %edi,%eax | imul %edi,%eax");
    ASSERT_CONTAINS(changed, "> cltq");
    ASSERT_LACKS(changed, "push");
    ASSERT_LACKS(changed, "It starts");
}
