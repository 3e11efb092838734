#include "probes/knobs/patched_program.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool image_is_static(const Image *image)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(image->file.elf, i, &segment); i++)
        if (segment.p_type == PT_INTERP)
            return false;
    return image_header(image)->e_entry != 0 &&
           !elf_file_section(&image->file, ".gnu.version_r", NULL);
}

/* The table of segments cannot grow where it is, so it moves to the start of the new one. Older
 * kernels find it by adding its offset to the first segment's address, which fixes that offset. */
static GArray *segments_with_room(const Image *image, size_t file_size, GElf_Phdr *added)
{
    GArray *segments = g_array_new(false, false, sizeof(GElf_Phdr));
    uint64_t end = 0, bias = UINT64_MAX;
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(image->file.elf, i, &segment); i++) {
        g_array_append_val(segments, segment);
        if (segment.p_type != PT_LOAD)
            continue;
        bias = bias == UINT64_MAX ? segment.p_vaddr - segment.p_offset : bias;
        end = MAX(end, segment.p_vaddr + segment.p_memsz);
    }
    uint64_t address = (MAX(end, bias + file_size) / MOVE_GRAIN + 1) * MOVE_GRAIN;
    *added = (GElf_Phdr){PT_LOAD, PF_R | PF_X, address - bias, address, address, .p_align = 4096};
    for (guint i = 0; i < segments->len; i++) {
        GElf_Phdr *table = &g_array_index(segments, GElf_Phdr, i);
        if (table->p_type == PT_PHDR)
            *table = (GElf_Phdr){PT_PHDR,
                                 PF_R,
                                 added->p_offset,
                                 address,
                                 address,
                                 table->p_filesz + sizeof *table,
                                 table->p_memsz + sizeof *table,
                                 8};
    }
    return segments;
}

static bool write_at(int file, const void *bytes, size_t size, uint64_t offset)
{
    return pwrite(file, bytes, size, (off_t)offset) == (ssize_t)size;
}

bool patched_program_write(const Image *image, const Relocation *relocation, unsigned offset,
                           const char *path, GError **error)
{
    size_t size = 0;
    const uint8_t *original = (const uint8_t *)elf_rawfile(image->file.elf, &size);
    GElf_Phdr added;
    g_autoptr(GArray) segments = segments_with_room(image, size, &added);
    g_auto(MovedCode) moved = relocation_lay_out(relocation, added.p_vaddr + MOVE_GRAIN, offset);
    added.p_filesz = added.p_memsz = MOVE_GRAIN + moved.copy->len;
    g_array_append_val(segments, added);

    g_autofree uint8_t *bytes = g_memdup2(original, size);
    for (guint i = 0; i < moved.edits->len; i++) {
        const Edit *edit = &g_array_index(moved.edits, Edit, i);
        const uint8_t *place =
            edit->kind == EDIT_OUTWARD ? NULL : image_bytes(image, edit->address, 4);
        if (place)
            edit_apply(edit, bytes + (place - original), 0, 0);
    }
    GElf_Ehdr header = *image_header(image);
    header.e_entry = moved.entry_point;
    header.e_phoff = added.p_offset;
    header.e_phnum++;
    memcpy(bytes, &header, sizeof header);

    unlink(path);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0700);
    bool is_written =
        file >= 0 && write_at(file, bytes, size, 0) &&
        write_at(file, segments->data, segments->len * sizeof added, added.p_offset) &&
        write_at(file, moved.copy->data, moved.copy->len, added.p_offset + MOVE_GRAIN);
    if (!is_written)
        error_set(error, ERROR_FAILED, "cannot write %s: %s", path, g_strerror(errno));
    if (file >= 0)
        close(file);
    return is_written;
}
