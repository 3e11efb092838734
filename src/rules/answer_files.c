#include "rules/answer.h"

void answer_for_files(Case *c)
{
    int count = record_subject_count(c->record);
    text_printf(&c->report->answer, "Read %d benchmark%s.", count, plural(count));
}
