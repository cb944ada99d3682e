/* Small allocations, whose failure ends the program with a message and exit status 2. Whatever
 * grows with a map or a batch uses malloc and reports its own failure. */
#pragma once

#include <stdio.h>

#include "maps/list.h"
#include "support/error.h"

void exit_out_of_memory(void) __attribute__((noreturn));

/* Returns `allocated`, which came from an allocation, unless it is NULL. */
void *or_exit(void *allocated) __attribute__((returns_nonnull));

/* Zeroed, and freed with free. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/* Before a local variable. As it goes out of scope, `release` gets its address, so it must be set
 * by then. The other two are for a pointer from malloc and for a FILE, and either may be NULL. */
#define SCOPED(release) __attribute__((cleanup(release)))
#define SCOPED_BLOCK SCOPED(free_block_at)
#define SCOPED_FILE SCOPED(close_file_at)
void free_block_at(const void *pointer);
void close_file_at(FILE **file);

/* As LIST_ADD, for a list whose owner frees its items or keeps them for good. */
#define APPEND_OWNED(list, value) (LIST_ADD(list, value) ? (void)0 : exit_out_of_memory())

/* The program's one lasting copy of a text: equal texts give the same pointer, and none is freed.
 * That lets cases and results be plain values. For the main thread only. NULL gives NULL. */
const char *intern(const char *text);

/* Formats a name or a key, and interns it. Words for a reader are made with textf(). */
#define internf(...) intern_latest(textf(__VA_ARGS__))
const char *intern_latest(const char *text) __attribute__((returns_nonnull));

/* Formats a scratch text, which lasts until a mark from before it is released. For the main thread
 * only. */
const char *textf(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));
size_t scratch_mark(void);
void scratch_release(size_t mark);

/* Has any block from malloc, or NULL, freed as a scratch text is, and returns it. */
void *scratch_adopt(void *block);

/* Adds to a *scratch list*, as most lists are. It starts as zeros, and is freed as a scratch text
 * would be that was made with its first item. */
#define APPEND(list, value)                                                                   \
    ((list)->items =                                                                          \
         scratch_make_room((list)->items, (list)->count, sizeof(__typeof__(*(list)->items))), \
     (list)->items[(list)->count] = (value), (void)(list)->count++)
void *scratch_make_room(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* Whether two texts are equal, or both NULL. */
bool same_text(const char *a, const char *b);

/* A file that support/embed has built into the program. The last of a list has a NULL name. */
struct embedded_file {
    const char *name, *text; /* the name has no folder, and no .json */
};

/* A list of texts that it does not own. */
struct texts ITEMS_OF(const char *);

/* Whether the list has this text. */
bool texts_has(const struct texts *texts, const char *text);

/* Adds a text to a scratch list, unless that has it. True if it was new. */
bool texts_add_new(struct texts *texts, const char *text);
