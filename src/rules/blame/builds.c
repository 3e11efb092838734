#include "rules/blame/builds.h"

Change change_of(const Code *const code[SIDES], const Node *node)
{
    const Routine *before = code_routine(code[FAST], node->fast_name);
    const Routine *after = code_routine(code[SLOW], node->name);
    if (!code[FAST] || !after || !*after->fingerprint)
        return CHANGE_UNKNOWN;
    if (!before)
        return node->total[FAST] == 0 && node->kind == CODE_NAMED ? CHANGE_NEW : CHANGE_UNKNOWN;
    if (!*before->fingerprint || before->inlined != after->inlined)
        return CHANGE_UNKNOWN;
    return g_str_equal(before->fingerprint, after->fingerprint) ? CHANGE_NONE : CHANGE_EDITED;
}

const char *change_in_a_word(Change change)
{
    static const char *const words[] = {"", "same", "changed", "new"};
    return words[change];
}

static const Routine *if_only_here(const Function *function, const Code *code, const Profile *other)
{
    const Routine *routine = code_routine(code, function->name);
    bool is_shared = objects_find(other->functions, offsetof(Function, name), function->name);
    return routine && !routine->inlined && *routine->fingerprint && !is_shared ? routine : NULL;
}

GHashTable *aliases_between(const Profile *const profiles[SIDES], const Code *const code[SIDES])
{
    GHashTable *aliases = g_hash_table_new(g_str_hash, g_str_equal);
    if (!profiles[FAST] || !profiles[SLOW])
        return aliases;
    g_autoptr(GHashTable) unmatched = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Function, function, profiles[SLOW]->functions) {
        const Routine *routine = if_only_here(function, code[SLOW], profiles[FAST]);
        if (routine)
            g_hash_table_insert(unmatched, routine->fingerprint, routine->name);
    }
    FOR_EACH (const Function, function, profiles[FAST]->functions) {
        const Routine *routine = if_only_here(function, code[FAST], profiles[SLOW]);
        void *twin = NULL;
        if (routine && g_hash_table_steal_extended(unmatched, routine->fingerprint, NULL, &twin))
            g_hash_table_insert(aliases, routine->name, twin);
    }
    return aliases;
}
