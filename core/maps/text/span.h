/* A stretch of someone else's text, with no terminator. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

struct span {
    const char *start;
    size_t length;
};

static inline struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

/* What follows the first `count` bytes. */
static inline struct span span_after(struct span span, size_t count)
{
    return (struct span){span.start + count, span.length - count};
}

/* The first UTF-8 character of a span that is not empty. */
static inline struct span span_first_character(struct span text)
{
    size_t length = 1;
    while (length < text.length && (text.start[length] & 0xc0) == 0x80)
        length++;
    return (struct span){text.start, length};
}

/* These two ignore the case of ASCII letters. */
static inline bool span_starts(struct span span, const char *prefix)
{
    return span.length >= strlen(prefix) && strncasecmp(span.start, prefix, strlen(prefix)) == 0;
}

static inline bool span_is(struct span span, const char *word)
{
    return span.length == strlen(word) && span_starts(span, word);
}

static inline bool span_has(struct span span, const char *text)
{
    return memmem(span.start, span.length, text, strlen(text)) != NULL;
}

static inline bool is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(int c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_one_of(int c, const char *set)
{
    return c > 0 && strchr(set, c) != NULL;
}

/* Without the white space at either end, no-break spaces included. */
static inline struct span span_trim(struct span span)
{
    for (;;) {
        const char *end = span.start + span.length;
        if (span.length > 0 && is_space(span.start[0]))
            span = span_after(span, 1);
        else if (span.length > 0 && is_space(end[-1]))
            span.length--;
        else if (span.length > 1 && memcmp(span.start, "\xc2\xa0", 2) == 0)
            span = span_after(span, 2);
        else if (span.length > 1 && memcmp(end - 2, "\xc2\xa0", 2) == 0)
            span.length -= 2;
        else
            return span;
    }
}

/* Takes what comes before the first `mark` off `rest`, and drops the mark. */
static inline struct span span_cut(struct span *rest, char mark)
{
    const char *end = memchr(rest->start, mark, rest->length);
    struct span part = {rest->start, end ? (size_t)(end - rest->start) : rest->length};
    *rest = span_after(*rest, part.length + (end != NULL));
    return part;
}

/* How much of a span a message quotes: up to 60 bytes, in whole UTF-8 characters. */
static inline int span_shown(struct span span)
{
    size_t length = span.length < 60 ? span.length : 60;
    while (length > 0 && length < span.length && (span.start[length] & 0xc0) == 0x80)
        length--;
    return (int)length;
}

/* The arguments of a "%.*s". */
#define SPAN_SHOWN(span) span_shown(span), (span).start
