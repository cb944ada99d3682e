#include "input/text/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/memory.h"
#include "support/words.h"

static bool within_limit(const struct input *input, uint64_t size, struct error *error)
{
    if (input->limit_gib != INPUT_NO_LIMIT && size > (uint64_t)input->limit_gib << 30)
        return fail(error, "the file is over the limit of %u GiB", input->limit_gib);
    return true;
}

static bool check_file(const struct input *input, struct error *error)
{
    struct stat status;
    if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0)
        return fail(error, "%s", strerror(errno));
    if (S_ISDIR(status.st_mode))
        return fail(error, "this is a folder, where a file is needed");
    return within_limit(input, (uint64_t)status.st_size, error);
}

bool input_open(struct input *input, const char *path, unsigned limit_gib, struct error *error)
{
    bool is_file = strcmp(path, "-") != 0;
    *input = (struct input){
        .name = input_name(path),
        .owns_descriptor = is_file,
        .limit_gib = limit_gib,
        .buffer = allocate(INPUT_BLOCK, 1),
        .capacity = INPUT_BLOCK,
        .raw = allocate(INPUT_BLOCK, 1),
    };
    input->descriptor = is_file ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (check_file(input, error))
        return true;
    input_close(input);
    return fail_in(error, "%s", input_name(path));
}

void input_close(struct input *input)
{
    if (input->owns_descriptor && input->descriptor >= 0)
        close(input->descriptor);
    free(input->buffer);
    free(input->raw);
    *input = (struct input){0};
}

/* Stops the input, for the reason in input->failure. */
static void give_up(struct input *input)
{
    input->failed = input->ended = true;
    input->raw_size = 0;
}

static bool prepare_to_wait(struct input *input)
{
    const struct before_wait *hook = &input->before_wait;
    struct pollfd readable = {.fd = input->descriptor, .events = POLLIN};
    return !hook->call || poll(&readable, 1, 0) > 0 || hook->call(hook->context, &input->failure);
}

/* Reads only once, so that a pipe's rows are answered as they come. */
static void read_raw(struct input *input)
{
    if (!prepare_to_wait(input)) {
        give_up(input);
        return;
    }
    ssize_t count;
    do
        count =
            read(input->descriptor, input->raw + input->raw_size, INPUT_BLOCK - input->raw_size);
    while (count < 0 && errno == EINTR);
    if (count < 0) {
        error_set(&input->failure, "%s", strerror(errno));
        give_up(input);
        return;
    }
    input->ended = count == 0;
    input->raw_size += (size_t)count;
    input->bytes_read += (size_t)count;
    if (!within_limit(input, input->bytes_read, &input->failure))
        give_up(input);
}

static bool make_room(struct input *input, size_t room)
{
    if (input->start > 0) {
        input->end -= input->start;
        memmove(input->buffer, input->buffer + input->start, input->end);
        input->start = 0;
    }
    if (input->capacity - input->end >= room)
        return true;
    size_t capacity = 2 * input->end + room;
    char *buffer = realloc(input->buffer, capacity);
    if (!buffer) {
        give_up(input);
        return fail_memory(&input->failure);
    }
    input->buffer = buffer;
    input->capacity = capacity;
    return true;
}

static void take_raw(struct input *input, struct span raw)
{
    if (!make_room(input, raw.length * DECODE_GROWTH))
        return;
    if (input->is_text) {
        input->end += decode(&input->decoder, &raw, input->ended, input->buffer + input->end);
    } else {
        memcpy(input->buffer + input->end, raw.start, raw.length);
        input->end += raw.length;
        raw.length = 0;
    }
    memmove(input->raw, raw.start, raw.length);
    input->raw_size = raw.length;
}

struct span input_peek(struct input *input, size_t wanted)
{
    while (input->end - input->start < wanted && !input->ended) {
        read_raw(input);
        take_raw(input, (struct span){input->raw, input->raw_size});
    }
    return (struct span){input->buffer + input->start, input->end - input->start};
}

void input_begin_text(struct input *input)
{
    struct span head = input_peek(input, 4);
    char *bytes = input->buffer;
    input->decoder = decoder_for(head);
    input->is_text = true;
    input->buffer = NULL;
    input->start = input->end = input->capacity = 0;
    if (make_room(input, INPUT_BLOCK)) {
        take_raw(input, head);
        free(bytes);
    } else {
        input->buffer = bytes;
    }
}

size_t input_read(struct input *input, void *bytes, size_t size)
{
    size_t done = 0;
    while (done < size) {
        struct span ready = input_peek(input, 1);
        if (ready.length == 0)
            break;
        size_t count = ready.length < size - done ? ready.length : size - done;
        memcpy((char *)bytes + done, ready.start, count);
        input_skip(input, count);
        done += count;
    }
    return done;
}

/* Consumes up to the first line end at or after offset `from`; false if the text ends there. */
static bool take_line(struct input *input, size_t from, struct span *line)
{
    for (size_t searched = from;;) {
        struct span text = input_peek(input, searched + 1);
        const char *end = memchr(text.start + searched, '\n', text.length - searched);
        *line = (struct span){text.start, end ? (size_t)(end - text.start) : text.length};
        if (line->length > INPUT_MAX_LINE) {
            error_set(&input->failure, "the line is over the limit of %d MiB",
                      INPUT_MAX_LINE >> 20);
            give_up(input);
            input->line = input->lines_read + 1;
        }
        if (input->failed || text.length == from)
            return false;
        if (end || text.length == searched) {
            input_skip(input, line->length + (end != NULL));
            input->lines_read++;
            return true;
        }
        searched = text.length;
    }
}

bool input_line(struct input *input, struct span *line)
{
    if (!take_line(input, 0, line))
        return false;
    input->line = input->lines_read;
    return true;
}

bool input_extend_line(struct input *input, struct span *line)
{
    size_t length = line->length, consumed = (size_t)(input->buffer + input->start - line->start);
    input->start -= consumed;
    if (take_line(input, consumed, line))
        return true;
    line->length = length;
    input_skip(input, consumed);
    return false;
}

void input_explain(const struct input *input, struct error *error)
{
    if (input->failed)
        *error = input->failure;
    if (input->line > 0)
        error_prefix(error, "%s:%zu", input->name, input->line);
    else
        error_prefix(error, "%s", input->name);
}
