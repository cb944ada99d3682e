#include "engines/arena.h"

void *arena_take(struct arena *arena, size_t count, size_t size)
{
    void *array = count ? calloc(count, size) : NULL;
    APPEND_OWNED(arena, array);
    arena->bytes += count * size;
    arena->failed |= count && !array;
    return array;
}

struct batch arena_batch(struct arena *arena, const struct kind *kind, size_t count)
{
    struct batch batch = {kind, .count = count};
    for (size_t c = 0; c < kind->answer_count; c++)
        batch.answer[c] = arena_take(arena, count, column_bytes(&kind->answers[c]));
    return batch;
}

bool arena_check(const struct arena *arena, struct error *error)
{
    return !arena->failed || fail_memory(error);
}

void arena_free(void *owner)
{
    struct arena *arena = owner;
    FOR_EACH (array, arena)
        free(*array);
    free(arena->items);
    *arena = (struct arena){0};
}
