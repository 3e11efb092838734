#include "probes/sample/disassembly.h"

#include "analysis/listing/flow_graph.h"
#include "base/near_names.h"
#include "formats/lines.h"
#include "formats/profiles/objdump.h"
#include "formats/read.h"
#include "probes/run/files.h"
#include "probes/sample/hot_code.h"
#include "probes/sample/listing_of_image.h"

#include <stdio.h>
#include <string.h>

static bool fail_unknown(const char *path, const char *function, const GPtrArray *names,
                         GError **error)
{
    g_autofree char *near = near_names(function, names);
    return FAIL(error, "%s has no function %s%s%s", path, function,
                *near ? "; did you mean " : "; it may be inlined, or the file stripped", near);
}

static const Profile *profile_of(const Record *sampled, const char *path)
{
    for (guint i = 0; sampled && i < sampled->observations->len; i++) {
        const Profile *profile = sampled->observations->pdata[i];
        if (profile->schema == &profile_schema && texts_contain(profile->images, path))
            return profile;
    }
    return NULL;
}

static bool list_symbol(Image *image, const Symbol *symbol, const Profile *profile, Record *record,
                        int subject, GError **error)
{
    Listing *listing = listing_of_symbol(image, symbol, error);
    if (!listing)
        return false;
    g_autofree char *name = g_strdup(
        symbol->raw_name && strstr(symbol->raw_name, ".cold") ? symbol->raw_name : listing->key);
    record_keep(record, listing, subject, name);
    for (guint i = 0; profile && i < listing->statements->len; i++) {
        Statement *statement = listing->statements->pdata[i];
        statement->share = (double)samples_between(profile, image, (uint64_t)statement->address,
                                                   (uint64_t)statement->address + 1) /
                           (double)profile->sample_frames.count;
    }
    return true;
}

static bool list_from_image(const char *path, const char *function, const Record *sampled,
                            Record *record, int subject, GError **error)
{
    g_autofree char *real = realpath(path, NULL);
    g_autoptr(Image) image = image_open(real ? real : path, error);
    if (!image)
        return false;
    g_autofree char *demangled = name_for_people(function);
    const GPtrArray *parts = image_function(image, demangled);
    g_autoptr(GPtrArray) names = texts_new();
    for (guint i = 0; !parts && i < image_symbols(image)->len; i++)
        g_ptr_array_add(names,
                        image_name_of(image, &g_array_index(image_symbols(image), Symbol, i)));
    if (!parts)
        return names->len > 0
                   ? fail_unknown(path, function, names, error)
                   : FAIL(error, "%s has no functions that can be read; it may be damaged", path);
    const Profile *profile = profile_of(sampled, image->path);
    if (sampled && !profile)
        record_warn(record, "the record has no samples of %s", path);
    guint first = record->observations->len;
    for (int cold = 0; cold < 2; cold++)
        FOR_EACH (const Symbol, part, parts)
            if ((part->raw_name && strstr(part->raw_name, ".cold")) == cold &&
                !list_symbol(image, part, profile, record, subject, error))
                return false;
    const Listing *listing = record->observations->pdata[first];
    for (int place = 0; place < (int)listing->statements->len; place++) {
        double body = outlined_body(listing, place);
        const Symbol *symbol = body > 0 && listing_place(listing, body) < 0
                                   ? symbols_at(image_symbols(image), (uint64_t)body)
                                   : NULL;
        if (symbol && !list_symbol(image, symbol, profile, record, subject, error))
            return false;
    }
    return true;
}

static bool is_called(const Listing *listing, const char *function)
{
    g_autofree char *name = name_for_people(listing->key);
    return g_str_equal(listing->key, function) || g_str_equal(name, function) ||
           (g_str_has_prefix(name, function) && name[strlen(function)] == '(');
}

static bool list_from_text(const char *path, const GString *bytes, const char *function,
                           Record *record, int subject, GError **error)
{
    g_autofree char *text = text_decode(bytes->str, bytes->len);
    g_autoptr(GPtrArray) lines = text ? lines_split(text) : g_ptr_array_new();
    g_autoptr(GPtrArray) listings = objdump_read(lines);
    g_autoptr(GPtrArray) names = texts_new();
    const Listing *chosen = NULL;
    FOR_EACH (const Listing, listing, listings) {
        texts_add(names, "%s", listing->key);
        if (listing->statements->len > 0 && (function ? !chosen && is_called(listing, function)
                                                      : !chosen || is_called(listing, "main")))
            chosen = listing;
    }
    if (!chosen)
        return function && names->len > 0
                   ? fail_unknown(path, function, names, error)
                   : FAIL(error, "%s is neither an ELF file nor the output of objdump -d", path);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    g_ptr_array_add(wanted, (void *)chosen);
    FOR_EACH (Listing, listing, listings)
        for (int place = 0; listing != chosen && place < (int)chosen->statements->len; place++)
            if (listing_place(listing, outlined_body(chosen, place)) == 0 &&
                !g_ptr_array_find(wanted, listing, NULL))
                g_ptr_array_add(wanted, listing);
    FOR_EACH (Listing, listing, wanted) {
        guint place = 0;
        g_ptr_array_find(listings, listing, &place);
        record_keep(record, g_ptr_array_steal_index(listings, place), subject, listing->key);
    }
    return true;
}

static bool is_elf(const char *path)
{
    char magic[4] = "";
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    bool is = file && fread(magic, 1, sizeof magic, file) == sizeof magic &&
              memcmp(magic, ELFMAG, sizeof magic) == 0;
    if (file)
        fclose(file);
    return is;
}

bool disassemble(const char *path, const char *function, const Record *sampled, Record *record,
                 int subject, GError **error)
{
    if (is_elf(path))
        return list_from_image(path, function ? function : "main", sampled, record, subject, error);
    g_autoptr(GString) bytes = file_read(path, MOST_INPUT_BYTES, error);
    return bytes && list_from_text(path, bytes, function, record, subject, error);
}
