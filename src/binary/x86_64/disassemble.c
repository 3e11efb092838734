#include "binary/instruction.h"

#include <Zydis/Zydis.h>
#include <inttypes.h>

char *disassemble_x86_64(const uint8_t *bytes, const Instruction *instruction, bool with_addresses)
{
    ZydisDecoder decoder;
    ZydisDecodedInstruction decoded;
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
    GString *text = g_string_new(buffer);
    const uint64_t addresses[] = {instruction->target, instruction->reference,
                                  instruction->absolute};
    for (size_t i = 0; !with_addresses && i < G_N_ELEMENTS(addresses); i++) {
        g_autofree char *address = g_strdup_printf("0x%" PRIx64, addresses[i]);
        if (addresses[i])
            g_string_replace(text, address, "*", 1);
    }
    return g_string_free(text, false);
}
