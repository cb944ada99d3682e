/* PBM, PGM and PPM, plain (P1 to P3) and raw (P4 to P6). */
#include <stdlib.h>

#include "maps/pictures/picture.h"
#include "maps/text/number.h"

struct netpbm {
    struct input *input;
    struct error *error;
    bool plain, bitmap;
    size_t width, channels;
    long long maximum;
    bool saw_return;   /* the header's lines end in CR LF */
    uint16_t *samples; /* one row */
    uint8_t *scaled;
};

/* Passes white space and comments, and returns the next byte. */
static int skip_space(struct netpbm *self)
{
    for (bool in_comment = false;; input_skip(self->input, 1)) {
        int c = input_peek_byte(self->input);
        in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
        if (c == EOF || (!in_comment && !is_space(c)))
            return c;
        self->input->line += c == '\n';
        self->saw_return |= c == '\r';
    }
}

static bool read_number(struct netpbm *self, const char *what, size_t most_digits, long long *value)
{
    if (skip_space(self) == EOF)
        return fail(self->error, "the file is cut off where %s belongs", what);
    struct span text = input_peek(self->input, most_digits), word = {text.start, 0};
    while (word.length < text.length && word.length < most_digits &&
           !is_space(text.start[word.length]) && text.start[word.length] != '#')
        word.length++;
    input_skip(self->input, word.length);
    return number_parse_whole(word, value) ||
           fail(self->error, "\"%.*s\" is not a whole number, where %s belongs", SPAN_SHOWN(word),
                what);
}

/* One byte of white space comes before raw samples, which may look like more of it. */
static void end_raw_header(struct netpbm *self)
{
    char c = 0;
    input_read(self->input, &c, 1);
    if (c == '#')
        while (c != '\n' && c != '\r' && input_read(self->input, &c, 1) == 1)
            continue;
    if (c == '\r' && self->saw_return && input_peek_byte(self->input) == '\n')
        input_skip(self->input, 1);
    self->input->line = 0;
}

static bool read_header(struct netpbm *self, struct reader *reader)
{
    char magic[2] = "";
    long long width, height;
    self->input->line = 1;
    skip_space(self);
    input_read(self->input, magic, 2);
    if (magic[0] != 'P' || magic[1] < '1' || magic[1] > '6')
        return fail(self->error, "a Netpbm file must start with P1 to P6");
    self->plain = magic[1] <= '3';
    self->bitmap = magic[1] == '1' || magic[1] == '4';
    self->channels = magic[1] == '3' || magic[1] == '6' ? 3 : 1;
    self->maximum = 1;
    if (!read_number(self, "the width", 64, &width) ||
        !read_number(self, "the height", 64, &height) || !reader_allocate(reader, width, height) ||
        (!self->bitmap && !read_number(self, "the maximum value", 64, &self->maximum)))
        return false;
    if (self->maximum < 1 || self->maximum > UINT16_MAX)
        return fail(self->error, "the maximum value must be from 1 to 65535, not %lld",
                    self->maximum);
    self->width = (size_t)width;
    if (!self->plain)
        end_raw_header(self);
    return true;
}

static bool check_sample(const struct netpbm *self, long long sample)
{
    return sample <= self->maximum ||
           fail(self->error, "a sample is %lld, over the maximum value of %lld", sample,
                self->maximum);
}

static bool read_plain_row(struct netpbm *self)
{
    for (size_t i = 0; i < self->width * self->channels; i++) {
        long long sample;
        if (!read_number(self, "a sample", self->bitmap ? 1 : 64, &sample) ||
            !check_sample(self, sample))
            return false;
        self->samples[i] = (uint16_t)sample;
    }
    return true;
}

static bool read_raw_row(struct netpbm *self, int32_t y)
{
    size_t count = self->width * self->channels;
    bool wide = self->maximum > 255;
    size_t size = self->bitmap ? (count + 7) / 8 : wide ? 2 * count : count;
    struct span row = input_peek(self->input, size);
    if (row.length < size)
        return fail(self->error, "the file is cut off in row %d", y + 1);
    const uint8_t *bytes = (const uint8_t *)row.start;
    uint16_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        uint16_t sample = (uint16_t)(self->bitmap ? bytes[i / 8] >> (7 - i % 8) & 1
                                     : wide       ? bytes[2 * i] << 8 | bytes[2 * i + 1]
                                                  : bytes[i]);
        self->samples[i] = sample;
        largest = sample > largest ? sample : largest;
    }
    input_skip(self->input, size);
    return check_sample(self, largest);
}

static void colour_row(const struct netpbm *self, uint8_t *row)
{
    const uint16_t *sample = self->samples;
    const uint8_t *scaled = self->scaled;
    size_t channels = self->channels, next = channels / 3;
    for (uint8_t *to = row, *end = to + 4 * self->width; to < end; to += 4) {
        const uint8_t rgba[] = {scaled[sample[0]], scaled[sample[next]], scaled[sample[2 * next]],
                                255};
        memcpy(to, rgba, 4);
        sample += channels;
    }
}

/* Another picture may follow, or after a plain one, text. Anything else means that the size is
 * wrong. */
static bool check_end(struct netpbm *self, struct reader *reader)
{
    const hm_map *map = reader->map;
    int c = skip_space(self);
    if (!self->plain)
        self->input->line = 0;
    bool is_text = self->plain && c != EOF && !is_digit(c);
    if (c == 'P' || is_text)
        reader_warn(reader, "only the first picture in the file is used, and not what follows it");
    return c == EOF || c == 'P' || is_text ||
           fail(self->error, "there is more data than %d x %d pixels", map->width, map->height);
}

static bool read_pixels(struct netpbm *self, struct picture *picture)
{
    const hm_map *map = picture->reader->map;
    self->samples = calloc(self->width * self->channels, sizeof *self->samples);
    self->scaled = calloc((size_t)self->maximum + 1, 1);
    if (!self->samples || !self->scaled)
        return fail_memory(self->error);
    for (long long i = 0; i <= self->maximum; i++)
        self->scaled[self->bitmap ? 1 - i : i] =
            (uint8_t)((i * 255 + self->maximum / 2) / self->maximum);
    for (int32_t y = 0; y < map->height; y++) {
        if (self->plain ? !read_plain_row(self) : !read_raw_row(self, y))
            return false;
        colour_row(self, picture->row);
        picture_store(picture, picture->row, self->width, map_row(map, y), 1);
    }
    return check_end(self, picture->reader);
}

bool decode_netpbm(struct picture *picture)
{
    struct netpbm self = {.input = picture->reader->input, .error = picture->reader->error};
    bool done = read_header(&self, picture->reader) && read_pixels(&self, picture);
    free(self.samples);
    free(self.scaled);
    return done;
}
