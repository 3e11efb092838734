/* The functions of an ELF file. */
#pragma once

#include "binary/elf_file.h"

#include <stdint.h>

typedef struct {
    uint64_t address, size;
    const char *raw_name; /* as linked; NULL for a stripped one, known only from its unwind entry */
} Symbol;

/* An array of Symbol, by address, with one name for each. `debug` may be closed. */
GArray *symbols_read(const ElfFile *file, const ElfFile *debug);
const Symbol *symbols_at(const GArray *symbols, uint64_t address);

/* The names of what the dynamic linker fills in, by the address of the slot. */
GHashTable *imports_read(const ElfFile *file);

/* Demangled without parameters, and with a clone's suffix taken off. */
char *name_for_people(const char *raw_name);
