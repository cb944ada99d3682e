#include "maps/text/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool within_limit(const struct input *input, uint64_t size, struct error *error)
{
    return input->limit_gib == INPUT_NO_LIMIT || size <= (uint64_t)input->limit_gib << 30 ||
           fail(error, "the file is over the limit of %u GiB", input->limit_gib);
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

static bool fail_to_open(struct input *input, struct error *error)
{
    error_prefix(error, "%s", input->name);
    input_close(input);
    return false;
}

bool input_open_memory(struct input *input, struct span bytes, const char *name, unsigned limit_gib,
                       struct error *error)
{
    *input = (struct input){
        .name = name,
        .descriptor = -1,
        .memory = bytes,
        .limit_gib = limit_gib,
        .buffer = malloc(INPUT_BLOCK),
        .capacity = INPUT_BLOCK,
        .raw = malloc(2 * INPUT_BLOCK), /* for all that input_begin_text may find buffered */
    };
    input->out_of_memory = !input->buffer || !input->raw;
    bool has_memory = !input->out_of_memory || fail_memory(error);
    return (has_memory && within_limit(input, bytes.length, error)) || fail_to_open(input, error);
}

bool input_open(struct input *input, const char *path, unsigned limit_gib, struct error *error)
{
    bool is_file = strcmp(path, "-") != 0;
    if (!input_open_memory(input, span_of(""), is_file ? path : "standard input", limit_gib, error))
        return false;
    input->owns_descriptor = is_file;
    input->descriptor = is_file ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    return check_file(input, error) || fail_to_open(input, error);
}

void input_close(struct input *input)
{
    if (input->owns_descriptor && input->descriptor >= 0)
        close(input->descriptor);
    if (input->is_text)
        iconv_close(input->decoder.converter);
    free(input->buffer);
    free(input->raw);
    *input = (struct input){.out_of_memory = input->out_of_memory};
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

static ssize_t read_some(struct input *input, char *bytes, size_t room)
{
    ssize_t count = (ssize_t)(input->memory.length < room ? input->memory.length : room);
    if (count > 0) {
        memcpy(bytes, input->memory.start, (size_t)count);
        input->memory = span_after(input->memory, (size_t)count);
    } else if (input->descriptor >= 0) {
        do
            count = read(input->descriptor, bytes, room);
        while (count < 0 && errno == EINTR);
    }
    return count;
}

/* Reads only once, so that a pipe's rows are answered as they come. */
static bool read_raw(struct input *input)
{
    if (!prepare_to_wait(input))
        return false;
    ssize_t count = read_some(input, input->raw + input->raw_size, INPUT_BLOCK - input->raw_size);
    if (count < 0)
        return fail(&input->failure, "%s", strerror(errno));
    input->ended = count == 0;
    input->raw_size += (size_t)count;
    input->bytes_read += (size_t)count;
    return within_limit(input, input->bytes_read, &input->failure);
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
        input->out_of_memory = true;
        return fail_memory(&input->failure);
    }
    input->buffer = buffer;
    input->capacity = capacity;
    return true;
}

static void take_raw(struct input *input)
{
    if (!make_room(input, input->raw_size * DECODE_GROWTH))
        return;
    char *end = input->buffer + input->end;
    if (input->is_text) {
        input->end += decode(&input->decoder, input->raw, &input->raw_size, input->ended, end);
    } else {
        memcpy(end, input->raw, input->raw_size);
        input->end += input->raw_size;
        input->raw_size = 0;
    }
}

struct span input_peek(struct input *input, size_t wanted)
{
    while (input->end - input->start < wanted && !input->ended) {
        if (!read_raw(input))
            give_up(input);
        take_raw(input);
    }
    return (struct span){input->buffer + input->start, input->end - input->start};
}

void input_begin_text(struct input *input)
{
    struct span head = input_peek(input, 4);
    if (!decoder_open(&input->decoder, head)) {
        input->out_of_memory = errno == ENOMEM;
        error_set(&input->failure, "the text cannot be decoded: %s", strerror(errno));
        give_up(input);
        return;
    }
    input->is_text = true;
    memcpy(input->raw, head.start, head.length);
    input->raw_size = head.length;
    input->end = 0;
    take_raw(input);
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

/* Finds the line that starts `from` bytes into what is unread, and sets *next to where the one
 * after it starts. False if the text ends there. */
static bool find_line(struct input *input, size_t from, size_t *next, struct span *line)
{
    for (size_t searched = from;;) {
        struct span text = input_peek(input, searched + 1);
        const char *end = memchr(text.start + searched, '\n', text.length - searched);
        size_t length = end ? (size_t)(end - text.start) : text.length;
        if (length > INPUT_MAX_LINE) {
            error_set(&input->failure, "the line is over the limit of %d MiB",
                      INPUT_MAX_LINE >> 20);
            give_up(input);
            input->line = input->lines_read + 1;
        }
        *line = (struct span){text.start + from, length - from};
        *next = length + (end != NULL);
        if (input->failed || end || text.length == searched)
            return !input->failed && text.length > from;
        searched = text.length;
    }
}

bool input_line(struct input *input, struct span *line)
{
    size_t size;
    if (!find_line(input, 0, &size, line))
        return false;
    input_skip(input, size);
    input->line = ++input->lines_read;
    return true;
}

bool input_look_ahead(struct input *input, struct span *last, size_t *offset, struct span *line)
{
    /* The last line is put back meanwhile, so that the buffer keeps it. */
    size_t taken = (size_t)(input->buffer + input->start - last->start), next = taken + *offset;
    input->start -= taken;
    bool found = *offset < INPUT_MAX_AHEAD && find_line(input, next, &next, line);
    last->start = input->buffer + input->start;
    input_skip(input, taken);
    *offset = next - taken;
    return found;
}

bool input_extend_line(struct input *input, struct span *line)
{
    struct span next;
    size_t size = 0;
    if (!input_look_ahead(input, line, &size, &next))
        return false;
    line->length = (size_t)(next.start - line->start) + next.length;
    input_skip(input, size);
    input->lines_read++;
    return true;
}

void input_explain(const struct input *input, struct error *error)
{
    if (input->failed)
        *error = input->failure;
    error_place(error, input->name, input->line);
}
