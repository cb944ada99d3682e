#include "maps/text/decode.h"

#include <errno.h>
#include <stdint.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define END_OF_DOS_FILE "\x1a"

static bool has_mark(struct span head, const char *little, const char *big, size_t size)
{
    return head.length >= size &&
           (memcmp(head.start, little, size) == 0 || memcmp(head.start, big, size) == 0);
}

bool decoder_open(struct decoder *decoder, struct span head)
{
    size_t unit = has_mark(head, "\xff\xfe\0\0", "\0\0\xfe\xff", 4) ? 4
                  : has_mark(head, "\xff\xfe", "\xfe\xff", 2)       ? 2
                                                                    : 1;
    const char *encoding = unit == 4 ? "UTF-32" : unit == 2 ? "UTF-16" : "UTF-8";
    *decoder = (struct decoder){.converter = iconv_open("UTF-8", encoding), .unit = unit};
    return (intptr_t)decoder->converter != -1;
}

/* Has no early exit, so that the compiler vectorises it. */
static bool is_ascii(const char *bytes, size_t size)
{
    uint8_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= (uint8_t)bytes[i];
    return bits < 0x80;
}

/* Takes each `unwanted` out of the text, and returns the length that is left. */
static size_t drop(char *text, size_t size, const char *unwanted)
{
    char *to = text, *from = text, *end = text + size;
    for (char *found; (found = memmem(from, (size_t)(end - from), unwanted, strlen(unwanted)));
         from = found + strlen(unwanted))
        to = (char *)memmove(to, from, (size_t)(found - from)) + (found - from);
    memmove(to, from, (size_t)(end - from));
    return (size_t)(to - text + (end - from));
}

/* CR LF and a lone CR both become LF. */
static size_t unify_line_ends(struct decoder *decoder, char *text, size_t size)
{
    char *to = text;
    for (struct span rest = {text, size}; rest.length > 0;) {
        rest = span_after(rest, decoder->after_return && *rest.start == '\n');
        size_t before = rest.length;
        struct span part = span_cut(&rest, '\r');
        to = (char *)memmove(to, part.start, part.length) + part.length;
        decoder->after_return = part.length < before;
        if (decoder->after_return)
            *to++ = '\n';
    }
    return (size_t)(to - text);
}

size_t decode(struct decoder *decoder, char *raw, size_t *size, bool last, char *text)
{
    char *from = raw, *to = text;
    size_t room = *size * DECODE_GROWTH;
    /* iconv would only copy it, and far more slowly. */
    if (decoder->unit == 1 && is_ascii(raw, *size)) {
        to = mempcpy(text, raw, *size);
        *size = 0;
    }
    while (iconv(decoder->converter, &from, size, &to, &room) == (size_t)-1 &&
           (errno != EINVAL || last)) {
        size_t faulty = *size < decoder->unit ? *size : decoder->unit;
        from += faulty;
        *size -= faulty;
        to = mempcpy(to, REPLACEMENT_CHARACTER, 3);
        room -= 3;
    }
    memmove(raw, from, *size);
    /* Marks are dropped wherever they stand, since files get joined with cat. */
    size_t length = drop(text, drop(text, (size_t)(to - text), BYTE_ORDER_MARK), END_OF_DOS_FILE);
    return unify_line_ends(decoder, text, length);
}
