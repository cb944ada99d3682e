#include "support/memory.h"

#include <search.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void exit_out_of_memory(void)
{
    fputs("hitmask: out of memory\n", stderr);
    fflush(stdout);
    _Exit(2);
}

void *or_exit(void *allocated)
{
    if (!allocated)
        exit_out_of_memory();
    return allocated;
}

void *allocate(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size));
}

void free_block_at(const void *pointer)
{
    free(*(void *const *)pointer);
}

void close_file_at(FILE **file)
{
    if (*file)
        fclose(*file);
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(left, right);
}

const char *intern(const char *text)
{
    static void *kept;
    const char *const *found = text ? tfind(text, &kept, compare_texts) : &text;
    if (!found)
        found = or_exit(tsearch(or_exit(strdup(text)), &kept, compare_texts));
    return *found;
}

static struct ITEMS_OF(void *) scratch;

void *scratch_adopt(void *block)
{
    APPEND_OWNED(&scratch, block);
    return block;
}

/* A scratch list knows its place among the blocks, so that it can move as it grows. */
struct scratch_list {
    size_t place;
    max_align_t items[];
};

void *scratch_make_room(void *items, size_t count, size_t size)
{
    if (items && count & (count - 1))
        return items;
    const size_t head = offsetof(struct scratch_list, items);
    size_t place = items ? ((struct scratch_list *)((char *)items - head))->place : scratch.count;
    if (!items)
        scratch_adopt(NULL);
    struct scratch_list *list =
        or_exit(realloc(scratch.items[place], head + (2 * count + 1) * size));
    list->place = place;
    scratch.items[place] = list;
    return list->items;
}

const char *textf(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return scratch_adopt(or_exit(length < 0 ? NULL : text));
}

size_t scratch_mark(void)
{
    return scratch.count;
}

void scratch_release(size_t mark)
{
    while (scratch.count > mark)
        free(scratch.items[--scratch.count]);
}

const char *intern_latest(const char *text)
{
    text = intern(text);
    scratch_release(scratch.count - 1);
    return text;
}

bool same_text(const char *a, const char *b)
{
    return a == b || (a && b && !strcmp(a, b));
}

bool texts_has(const struct texts *texts, const char *text)
{
    FOR_EACH (item, texts)
        if (same_text(*item, text))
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
