/* A file, a pipe or a stretch of memory, read once in bounded memory: as bytes, or as decoded text.
 */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "maps/text/decode.h"
#include "maps/text/error.h"
#include "maps/text/span.h"

#define INPUT_BLOCK 65536
#define INPUT_MAX_LINE (4 << 20)
#define INPUT_MAX_AHEAD (1 << 20)
#define INPUT_NO_LIMIT 0
#define MAX_NESTING 64

static inline bool check_nesting(int depth, struct error *error)
{
    return depth <= MAX_NESTING ||
           fail(error, "the nesting is over the limit of %d deep", MAX_NESTING);
}

/* Called when a pipe or terminal has nothing to read yet. False ends the input as failed. */
struct before_wait {
    bool (*call)(void *context, struct error *error); /* or NULL */
    void *context;
};

/* A failure to read looks like the end of the file, and is kept for input_explain. */
struct input {
    const char *name; /* for messages */
    size_t line;      /* the line, from 1, that a message should name; 0 for none */
    bool failed;
    bool out_of_memory; /* in it or its parser; this stays set if opening it fails */
    struct before_wait before_wait;

    /* The rest is private. */
    struct error failure;
    int descriptor;     /* -1 for memory */
    struct span memory; /* what is left of it */
    bool owns_descriptor, ended, is_text;
    unsigned limit_gib;
    uint64_t bytes_read;
    size_t lines_read;
    char *buffer;
    size_t start, end, capacity;
    struct decoder decoder;
    char *raw;
    size_t raw_size;
};

/* "-" is standard input. A file of more than `limit_gib` GiB is refused. `path` must outlive
 * the input. On failure the message names the file and there is nothing to close. */
bool input_open(struct input *input, const char *path, unsigned limit_gib, struct error *error);
bool input_open_memory(struct input *input, struct span bytes, const char *name, unsigned limit_gib,
                       struct error *error);
void input_close(struct input *input);

/* From here on, gives what decode.h makes of the bytes. Call it before anything is consumed, and
 * before more than INPUT_BLOCK bytes are wanted. */
void input_begin_text(struct input *input);

/* All that is buffered, which is at least `wanted` bytes unless the file ends first. Like every
 * span from an input, it lasts until the next call. */
struct span input_peek(struct input *input, size_t wanted);

/* Consumes bytes that input_peek has shown. */
static inline void input_skip(struct input *input, size_t count)
{
    input->start += count;
}

/* The next byte or EOF, left in place. */
static inline int input_peek_byte(struct input *input)
{
    if (input->start == input->end && input_peek(input, 1).length == 0)
        return EOF;
    return (unsigned char)input->buffer[input->start];
}

/* Copies up to `size` bytes, and returns how many there were. */
size_t input_read(struct input *input, void *bytes, size_t size);

/* The next line without its end; false after the last. Sets input->line. */
bool input_line(struct input *input, struct span *line);

/* Shows the lines after `last`, the last one read, and leaves them unread. *offset starts at 0.
 * `last` may move, but stays good. False at the end, or past INPUT_MAX_AHEAD bytes. */
bool input_look_ahead(struct input *input, struct span *last, size_t *offset, struct span *line);

/* Adds the following line to `line`, the last one read. False, with `line` still good, if there is
 * none. */
bool input_extend_line(struct input *input, struct span *line);

/* Puts "name:line: " before the cause in `error`. If reading failed, that becomes the cause. */
void input_explain(const struct input *input, struct error *error);
