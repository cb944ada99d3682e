#include "support/words.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Writes whole / 10^decimals. */
static void write_decimal(uint32_t whole, int decimals, char *text)
{
    char digits[NUMBER_ROOM], *end = digits + NUMBER_ROOM, *first = end;
    *--first = 0;
    for (int place = 0; whole || place <= decimals; place++, whole /= 10) {
        if (place && place == decimals)
            *--first = '.';
        *--first = (char)('0' + whole % 10);
    }
    memcpy(text, first, (size_t)(end - first));
}

/* What printf would give, ten times as quickly, for the sizes that most answers have. A float
 * times a power of ten up to 10^12 is exact in a double, so rint rounds as printf does. */
static void spell_ordinary_float(float size, char *text)
{
    int decimals = 0;
    double scale = 1;
    for (; (float)(rint((double)size * scale) / scale) != size; decimals++)
        scale *= 10;
    write_decimal((uint32_t)rint((double)size * scale), decimals, text);
}

char *spell_float(float value, char text[NUMBER_ROOM])
{
    const float size = fabsf(value);
    if (size == 0 || (size > 1e-4f && size < 1e6f)) {
        *text = '-';
        spell_ordinary_float(size, text + (signbit(value) ? 1 : 0));
        return text;
    }
    /* Nine digits always suffice, and keep large whole numbers free of an exponent. */
    for (int digits = size < 1e6f ? 6 : 9; digits <= 9; digits++) {
        snprintf(text, NUMBER_ROOM, "%.*g", digits, (double)value);
        if (strtof(text, NULL) == value)
            break;
    }
    return text;
}

char *spell_double(double value, char text[NUMBER_ROOM])
{
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, NUMBER_ROOM, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    return text;
}

const char *spell_count(double count)
{
    if (!(count >= 0 && count < 1e15))
        return textf("%.3g", count);
    char digits[NUMBER_ROOM], text[NUMBER_ROOM], *end = text;
    int length = snprintf(digits, sizeof digits, "%.0f", count);
    for (int k = 0; k < length; k++) {
        if (k && (length - k) % 3 == 0)
            *end++ = ',';
        *end++ = digits[k];
    }
    *end = 0;
    return textf("%s", text);
}

const char *spell_figure(double value)
{
    if (!(value >= 1e-3))
        return textf("%.2g", value);
    if (value >= 99.95)
        return spell_count(value);
    return textf("%#.3g", value);
}

const char *spell_percent(double share)
{
    return textf("%s%%", spell_figure(100 * share));
}

static const char *with_unit(double value, double step, const char *const units[4])
{
    int unit = 0;
    for (; unit < 3 && value >= 999.5; unit++)
        value /= step;
    return textf("%s %s", spell_figure(value), units[unit]);
}

const char *spell_seconds(double seconds)
{
    return with_unit(seconds * 1e9, 1000, (const char *const[]){"ns", "us", "ms", "s"});
}

const char *spell_bytes(double bytes)
{
    if (bytes < 1000)
        return textf("%.0f B", bytes);
    return with_unit(bytes, 1024, (const char *const[]){"B", "KiB", "MiB", "GiB"});
}

/* The bytes of the UTF-8 character at `at`, or 0 if there is none. */
static size_t character_length(const unsigned char *at, unsigned *code)
{
    static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = *at;
    if (*at < 0x80)
        return 1;
    if (*at < 0xc0 || *at > 0xf4)
        return 0;
    size_t length = *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
    *code &= 0xffu >> (length + 1);
    for (size_t k = 1; k < length; k++) {
        if ((at[k] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (at[k] & 0x3fu);
    }
    bool surrogate = *code >= 0xd800 && *code < 0xe000;
    return *code < least[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

#define REPLACEMENT "\xef\xbf\xbd" /* U+FFFD */

/* With the two characters that XML forbids. */
static bool is_control(unsigned code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0xfffe || code == 0xffff;
}

enum cleaning { REPLACE_BYTES, SPELL_BYTES, REPLACE_BYTES_AND_CONTROLS };

static const char *clean(const char *text, enum cleaning how)
{
    size_t growth = how == SPELL_BYTES ? strlen(REPLACEMENT "{ff}") : strlen(REPLACEMENT);
    char *copy = allocate(growth * strlen(text) + 1, 1), *end = copy;
    while (*text) {
        unsigned code;
        size_t length = character_length((const unsigned char *)text, &code);
        if (!length && how == SPELL_BYTES)
            end += sprintf(end, REPLACEMENT "{%02x}", (unsigned char)*text);
        else if (!length)
            end = stpcpy(end, REPLACEMENT);
        else if (how == REPLACE_BYTES_AND_CONTROLS && is_control(code))
            *end++ = '?';
        else
            end = mempcpy(end, text, length);
        text += length ? length : 1;
    }
    return scratch_adopt(copy);
}

const char *valid_utf8(const char *text)
{
    return clean(text, REPLACE_BYTES);
}

const char *escape_bytes(const char *text)
{
    return clean(text, SPELL_BYTES);
}

const char *unescape_bytes(const char *text)
{
    static const char opening[] = REPLACEMENT "{";
    const size_t digits = strlen(opening);
    char *copy = allocate(strlen(text) + 1, 1), *end = copy;
    while (*text) {
        bool escaped = !strncmp(text, opening, digits) && text[digits] >= '8' &&
                       strspn(text + digits, "0123456789abcdef") == 2 && text[digits + 2] == '}';
        *end++ = (char)(escaped ? strtol(text + digits, NULL, 16) : *text);
        text += escaped ? digits + 3 : 1;
    }
    return scratch_adopt(copy);
}

const char *printable(const char *text)
{
    return clean(text, REPLACE_BYTES_AND_CONTROLS);
}

/* Turns the characters in `entities` into entities, and puts a backslash before those in `marks`.
 */
static const char *escape(const char *text, const char *entities, const char *marks)
{
    static const char *const names[] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;", ['\''] = "&#39;"};
    text = printable(text);
    char *escaped = allocate(6 * strlen(text) + 1, 1), *end = escaped;
    for (; *text; text++) {
        if (strchr(marks, *text))
            *end++ = '\\';
        end = strchr(entities, *text) ? stpcpy(end, names[(size_t)*text]) : mempcpy(end, text, 1);
    }
    return scratch_adopt(escaped);
}

const char *html_text(const char *text)
{
    return escape(text, "<>&\"'", "");
}

const char *markdown_text(const char *text)
{
    return escape(text, "<>&", "\\`*_[]|#~$!@");
}

const char *join_words(const char *list, const char *separator, const char *word)
{
    return list ? textf("%s%s%s", list, separator, word) : intern(word);
}

struct texts split(const char *text, const char *separators)
{
    struct texts parts = {0};
    for (char *rest = text ? scratch_adopt(or_exit(strdup(text))) : NULL; rest;)
        APPEND(&parts, intern(strsep(&rest, separators)));
    return parts;
}

const char *fill_in(const char *text, const char *word)
{
    const char *gap = strstr(text, "{}");
    return gap ? textf("%.*s%s%s", (int)(gap - text), text, word, gap + 2) : text;
}

const char *capitalised(const char *text)
{
    return textf("%c%s", toupper((unsigned char)*text), text + 1);
}

const char *input_name(const char *path)
{
    return intern(strcmp(path, "-") != 0 ? path : "standard input");
}

const char *shell_word(const char *text)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,:/@%";
    if (*text && !text[strspn(text, plain)])
        return text;
    char *escaped = scratch_adopt(allocate(4 * strlen(text) + 1, 1)), *end = escaped;
    for (; *text; text++)
        end = *text == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, text, 1);
    return textf("'%s'", escaped);
}
