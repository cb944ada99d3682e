/* PBM, PGM and PPM, plain (P1 to P3) and raw (P4 to P6). */
#include "maps/pictures/picture.h"
#include "maps/text/number.h"

struct netpbm {
    struct input *input;
    struct reader *reader;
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

static long long read_number(struct netpbm *self, const char *what, size_t most_digits)
{
    if (skip_space(self) == EOF)
        reader_fail(self->reader, "the file is cut off where %s belongs", what);
    struct span text = input_peek(self->input, most_digits), word = {text.start, 0};
    while (word.length < text.length && word.length < most_digits &&
           !is_space(text.start[word.length]) && text.start[word.length] != '#')
        word.length++;
    input_skip(self->input, word.length);
    long long value;
    if (!number_parse_whole(word, &value))
        reader_fail(self->reader, "\"%.*s\" is not a whole number, where %s belongs",
                    SPAN_SHOWN(word), what);
    return value;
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

static void read_header(struct netpbm *self)
{
    char magic[2] = "";
    self->input->line = 1;
    skip_space(self);
    input_read(self->input, magic, 2);
    if (magic[0] != 'P' || magic[1] < '1' || magic[1] > '6')
        reader_fail(self->reader, "a Netpbm file must start with P1 to P6");
    self->plain = magic[1] <= '3';
    self->bitmap = magic[1] == '1' || magic[1] == '4';
    self->channels = magic[1] == '3' || magic[1] == '6' ? 3 : 1;
    long long width = read_number(self, "the width", 64);
    reader_allocate(self->reader, width, read_number(self, "the height", 64));
    self->maximum = self->bitmap ? 1 : read_number(self, "the maximum value", 64);
    if (self->maximum < 1 || self->maximum > UINT16_MAX)
        reader_fail(self->reader, "the maximum value must be from 1 to 65535, not %lld",
                    self->maximum);
    self->width = (size_t)width;
    if (!self->plain)
        end_raw_header(self);
}

static void check_sample(const struct netpbm *self, long long sample)
{
    if (sample > self->maximum)
        reader_fail(self->reader, "a sample is %lld, over the maximum value of %lld", sample,
                    self->maximum);
}

static void read_plain_row(struct netpbm *self)
{
    for (size_t i = 0; i < self->width * self->channels; i++) {
        long long sample = read_number(self, "a sample", self->bitmap ? 1 : 64);
        check_sample(self, sample);
        self->samples[i] = (uint16_t)sample;
    }
}

static void read_raw_row(struct netpbm *self, int32_t y)
{
    size_t count = self->width * self->channels;
    bool wide = self->maximum > 255;
    size_t size = self->bitmap ? (count + 7) / 8 : wide ? 2 * count : count;
    struct span row = input_peek(self->input, size);
    if (row.length < size)
        reader_fail(self->reader, "the file is cut off in row %d", y + 1);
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
    check_sample(self, largest);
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
static void check_end(struct netpbm *self)
{
    struct reader *reader = self->reader;
    int c = skip_space(self);
    if (!self->plain)
        self->input->line = 0;
    bool is_text = self->plain && c != EOF && !is_digit(c);
    if (c == 'P' || is_text)
        reader_warn(reader, "only the first picture in the file is used, and not what follows it");
    else if (c != EOF)
        reader_fail(reader, "there is more data than %d x %d pixels", reader->map->width,
                    reader->map->height);
}

void decode_netpbm(struct picture *picture)
{
    struct reader *reader = picture->reader;
    struct netpbm self = {.input = reader->input, .reader = reader};
    read_header(&self);
    self.samples = reader_memory(reader, self.width * self.channels * sizeof *self.samples);
    self.scaled = reader_memory(reader, (size_t)self.maximum + 1);
    for (long long i = 0; i <= self.maximum; i++)
        self.scaled[self.bitmap ? 1 - i : i] =
            (uint8_t)((i * 255 + self.maximum / 2) / self.maximum);
    for (int32_t y = 0; y < reader->map->height; y++) {
        if (self.plain)
            read_plain_row(&self);
        else
            read_raw_row(&self, y);
        colour_row(&self, picture->row);
        picture_store(picture, picture->row, self.width, map_row(reader->map, y), 1);
    }
    check_end(&self);
}
