#include "support/memory.h"

#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *or_exit(void *allocated)
{
    if (!allocated) {
        fputs("hitmask: out of memory\n", stderr);
        fflush(stdout);
        _Exit(2);
    }
    return allocated;
}

void *allocate(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size));
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(left, right);
}

static const char *keep(char *text)
{
    static void *kept;
    const char *const *found = or_exit(tsearch(text, &kept, compare_texts));
    if (*found != text)
        free(text);
    return *found;
}

const char *intern(const char *text)
{
    return text ? keep(or_exit(strdup(text))) : NULL;
}

const char *internf(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return keep(or_exit(length < 0 ? NULL : text));
}

bool texts_has(const struct texts *texts, const char *text)
{
    for (size_t k = 0; k < texts->count; k++)
        if (texts->items[k] == text)
            return true;
    return false;
}

bool texts_add_new(struct texts *texts, const char *text)
{
    bool is_new = !texts_has(texts, text);
    if (is_new)
        APPEND(texts, text);
    return is_new;
}
