/* How a reader leaves at a failure, and what it then has to release. */
#include "maps/reader.h"

bool reader_try(struct reader *reader, reader_step *step, void *argument)
{
    jmp_buf exit, *outer_exit = reader->exit;
    size_t outer = strlen(reader->context);
    reader->exit = &exit;
    if (setjmp(exit) == 0) {
        step(reader, argument);
        reader->exit = outer_exit;
        return true;
    }
    reader->exit = outer_exit;
    struct error cause = reader->error;
    error_set(&reader->error, "%s%s", reader->context + outer, cause.message);
    reader_leave(reader, outer);
    return false;
}

void reader_stop(struct reader *reader)
{
    longjmp(*reader->exit, 1);
}

size_t reader_enter(struct reader *reader, const char *format, ...)
{
    size_t outer = strlen(reader->context);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->context + outer, sizeof reader->context - outer, format, arguments);
    va_end(arguments);
    return outer;
}

void *reader_own(struct reader *reader, void *thing, void (*release)(void *thing))
{
    bool is_listed = thing && LIST_ADD(&reader->owned, ((struct owned){thing, release}));
    if (thing && !is_listed)
        release(thing);
    reader_need_memory(reader, is_listed);
    return thing;
}

/* The search starts at the newest, since the others are seldom asked for. */
static struct owned *entry_of(const struct reader *reader, const void *thing)
{
    struct owned *entry = &reader->owned.items[reader->owned.count - 1];
    while (entry->thing != thing)
        entry--;
    return entry;
}

void *reader_disown(struct reader *reader, void *thing)
{
    if (thing) {
        struct owned *entry = entry_of(reader, thing);
        const struct owned *last = &reader->owned.items[--reader->owned.count];
        memmove(entry, entry + 1, (size_t)(last - entry) * sizeof *entry);
    }
    return thing;
}

void reader_release(struct reader *reader)
{
    while (reader->owned.count > 0) {
        struct owned entry = reader->owned.items[--reader->owned.count];
        entry.release(entry.thing);
    }
    free(reader->owned.items);
    reader->owned.items = NULL;
}

/* The room starts at four items. As in list.h, it then doubles each time that the count reaches a
 * power of two. */
void *reader_make_room(struct reader *reader, void *items, size_t count, size_t size)
{
    if (!items)
        return reader_memory(reader, 4 * size);
    if (count < 4 || count & (count - 1))
        return items;
    struct owned *entry = entry_of(reader, items);
    items = realloc(items, 2 * count * size);
    reader_need_memory(reader, items);
    return entry->thing = items;
}
