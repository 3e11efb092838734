#include "binary/instruction.h"

#include <Zydis/Zydis.h>
#include <inttypes.h>
#include <string.h>

char *disassemble_x86_64(const uint8_t *bytes, const Instruction *instruction, bool with_addresses)
{
    ZydisDecoder decoder;
    ZydisDecodedInstruction decoded = {0};
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    ZydisFormatter formatter;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    ZydisFormatterInit(&formatter, ZYDIS_FORMATTER_STYLE_ATT);
    static const ZydisFormatterProperty unwanted[] = {
        ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE,
        ZYDIS_FORMATTER_PROP_DISP_PADDING, ZYDIS_FORMATTER_PROP_IMM_PADDING};
    for (size_t i = 0; i < G_N_ELEMENTS(unwanted); i++)
        ZydisFormatterSetProperty(&formatter, unwanted[i], 0);
    char buffer[160] = "(bad)";
    if (ZYAN_SUCCESS(
            ZydisDecoderDecodeFull(&decoder, bytes, instruction->length, &decoded, operands)))
        ZydisFormatterFormatInstruction(&formatter, &decoded, operands,
                                        decoded.operand_count_visible, buffer, sizeof buffer,
                                        instruction->address, NULL);
    GString *text = g_string_new(
        instruction->flow == FLOW_PADDING ? ZydisMnemonicGetString(decoded.mnemonic) : buffer);
    /* Zydis adds a size to names that already have one, as in movsdq. */
    const char *mnemonic = ZydisMnemonicGetString(decoded.mnemonic);
    if (strstr(text->str, "mm") && g_str_has_prefix(text->str, mnemonic) &&
        !g_str_has_prefix(mnemonic + (*mnemonic == 'v'), "cvt"))
        g_string_erase(text, (gssize)strlen(mnemonic),
                       (gssize)strcspn(text->str + strlen(mnemonic), " "));
    const uint64_t addresses[] = {instruction->target, instruction->reference,
                                  instruction->absolute};
    for (size_t i = 0; !with_addresses && i < G_N_ELEMENTS(addresses); i++) {
        g_autofree char *address = g_strdup_printf("0x%" PRIx64, addresses[i]);
        if (addresses[i])
            g_string_replace(text, address, "*", 1);
    }
    return g_string_free(text, false);
}
