#include "input/text/decode.h"

#include <stdint.h>

enum { END_OF_DOS_FILE = 0x1a, BYTE_ORDER_MARK = 0xfeff, REPLACEMENT = 0xfffd };

/* A size of 0 means that the character's last bytes have not come yet. */
struct character {
    uint32_t code;
    size_t size;
};

struct decoder decoder_for(struct span head)
{
    uint8_t b[4] = {1, 1, 1, 1};
    memcpy(b, head.start, head.length < 4 ? head.length : 4);
    if (b[0] && !b[2] && !b[3] && (!b[1] || b[1] == 0xfe))
        return (struct decoder){.unit = 4};
    if (!b[0] && !b[1] && b[3] && (!b[2] || b[2] == 0xfe))
        return (struct decoder){.unit = 4, .big_endian = true};
    if ((b[0] == 0xff && b[1] == 0xfe) || (b[0] && !b[1] && b[2] && !b[3]))
        return (struct decoder){.unit = 2};
    if ((b[0] == 0xfe && b[1] == 0xff) || (!b[0] && b[1] && !b[2] && b[3]))
        return (struct decoder){.unit = 2, .big_endian = true};
    return (struct decoder){.unit = 1};
}

static bool is_character(uint32_t code)
{
    return code < 0xd800 || (code >= 0xe000 && code <= 0x10ffff);
}

static struct character from_windows_1252(uint8_t byte)
{
    static const uint16_t from_0x80[32] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    return (struct character){byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte, 1};
}

static struct character next_narrow(const uint8_t *bytes, size_t left, bool last)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4)
        return from_windows_1252(bytes[0]);
    size_t size = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fu >> size);
    for (size_t i = 1; i < size; i++) {
        if (i == left && !last)
            return (struct character){0, 0};
        if (i == left || (bytes[i] & 0xc0) != 0x80)
            return from_windows_1252(bytes[0]);
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    if (code < least[size] || !is_character(code))
        return from_windows_1252(bytes[0]);
    return (struct character){code, size};
}

static uint32_t code_unit(const struct decoder *decoder, const uint8_t *bytes)
{
    uint32_t value = 0;
    for (size_t i = 0; i < decoder->unit; i++)
        value = value << 8 | bytes[decoder->big_endian ? i : decoder->unit - 1 - i];
    return value;
}

static struct character next_wide(const struct decoder *decoder, const uint8_t *bytes, size_t left,
                                  bool last)
{
    const struct character cut_short = {REPLACEMENT, last ? left : 0};
    if (left < decoder->unit)
        return cut_short;
    uint32_t code = code_unit(decoder, bytes);
    if (decoder->unit == 2 && code >> 10 == 0xd800 >> 10) {
        if (left < 4)
            return cut_short;
        uint32_t low = code_unit(decoder, bytes + 2);
        if (low >> 10 == 0xdc00 >> 10)
            return (struct character){0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff)), 4};
    }
    return (struct character){is_character(code) ? code : REPLACEMENT, decoder->unit};
}

static size_t put_utf8(uint32_t code, char *text)
{
    static const uint8_t lead[] = {[1] = 0, [2] = 0xc0, [3] = 0xe0, [4] = 0xf0};
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        text[i] = (char)(0x80 | (code & 0x3f));
    text[0] = (char)(lead[size] | code);
    return size;
}

/* Marks are dropped wherever they stand, since files get joined with cat. */
static size_t put_character(struct decoder *decoder, uint32_t code, char *text)
{
    bool ends_pair = code == '\n' && decoder->after_return;
    decoder->after_return = code == '\r';
    if (ends_pair || code == BYTE_ORDER_MARK || code == END_OF_DOS_FILE)
        return 0;
    return put_utf8(code == '\r' ? '\n' : code, text);
}

static bool needs_decoding(uint8_t byte)
{
    return (byte >= 0x80) | (byte == '\r') | (byte == END_OF_DOS_FILE);
}

/* Has no early exit, so that the compiler vectorises it. */
static bool is_decoded_already(const uint8_t *bytes, size_t size)
{
    uint8_t found = 0;
    for (size_t i = 0; i < size; i++)
        found |= needs_decoding(bytes[i]);
    return !found;
}

size_t decode(struct decoder *decoder, struct span *raw, bool last, char *text)
{
    const uint8_t *bytes = (const uint8_t *)raw->start;
    size_t size = raw->length, used = 0, written = 0;
    if (decoder->unit == 1 && !decoder->after_return && is_decoded_already(bytes, size)) {
        memcpy(text, bytes, size);
        used = written = size;
    }
    while (used < size) {
        if (decoder->unit == 1 && !decoder->after_return && !needs_decoding(bytes[used])) {
            text[written++] = (char)bytes[used++];
            continue;
        }
        struct character next = decoder->unit == 1
                                    ? next_narrow(bytes + used, size - used, last)
                                    : next_wide(decoder, bytes + used, size - used, last);
        if (next.size == 0)
            break;
        used += next.size;
        written += put_character(decoder, next.code, text + written);
    }
    *raw = span_after(*raw, used);
    return written;
}
