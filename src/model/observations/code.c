#include "model/observations/code.h"

static const Field routine_fields[] = {
    FIELD(Routine, name),
    FIELD(Routine, image),
    FIELD(Routine, inlined),
    FIELD(Routine, fingerprint),
    FIELD(Routine, producer),
    FIELD(Routine, compiler),
    FIELD(Routine, sanitizer),
    FIELD(Routine, looks_unoptimised),
    {0},
};
const Schema routine_schema = {"routine", sizeof(Routine), routine_fields, NULL};

static const Field fields[] = {
    OBSERVATION_FIELDS(Code),
    LIST_FIELD(Code, routines, &routine_schema),
    FIELD(Code, images),
    FIELD(Code, is_partial),
    {0},
};
const Schema code_schema = {"code", sizeof(Code), fields, NULL};

const Routine *code_routine(const Code *code, const char *name)
{
    return code ? objects_find(code->routines, offsetof(Routine, name), name) : NULL;
}
