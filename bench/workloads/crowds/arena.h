/* Arrays that grow with a map or a crowd, and are freed together. */
#pragma once

#include "model/batch.h"
#include "support/memory.h"

/* Starts as zeros. */
struct arena {
    void **items;
    size_t count, bytes;
    bool failed; /* some array could not be had */
};

/* Zeroed. NULL if it would be empty, or there is no memory. */
static inline void *arena_take(struct arena *arena, size_t count, size_t size)
{
    void *array = count ? calloc(count, size) : NULL;
    APPEND(arena, array);
    arena->bytes += count * size;
    arena->failed |= count && !array;
    return array;
}

#define TAKE(arena, array, count) ((array) = arena_take(arena, count, sizeof *(array)))

/* A batch that has its answer columns, and no inputs. */
static inline struct batch arena_batch(struct arena *arena, const struct kind *kind, size_t count)
{
    struct batch batch = {kind, .count = count};
    for (size_t c = 0; c < kind->answer_count; c++)
        batch.answer[c] = arena_take(arena, count, column_bytes(&kind->answers[c]));
    return batch;
}

static inline bool arena_check(const struct arena *arena, struct error *error)
{
    return !arena->failed || fail_memory(error);
}

/* Takes an arena, or a struct that starts with one. */
static inline void arena_free(void *owner)
{
    struct arena *arena = owner;
    FOR_EACH (array, arena)
        free(*array);
    free(arena->items);
}
