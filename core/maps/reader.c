#include "maps/reader.h"

void reader_check_size(struct reader *reader, long long width, long long height)
{
    if (width < 1 || height < 1)
        reader_fail(reader, "a map of %lld x %lld pixels is empty", width, height);
    int scale = reader->options->scale;
    if (width <= HM_MAX_SIDE / scale && height <= HM_MAX_SIDE / scale &&
        width * scale * height * scale <= HM_MAX_PIXELS)
        return;
    char number[16], scaled[OPTION_ROOM + 4] = "";
    snprintf(number, sizeof number, "%d", scale);
    if (scale > 1)
        snprintf(scaled, sizeof scaled, " at %s", SPELLED(reader, "scale", number));
    if (width > HM_MAX_SIDE / scale || height > HM_MAX_SIDE / scale)
        reader_fail(reader, "%lld x %lld pixels%s is over the limit of %d a side", width, height,
                    scaled, HM_MAX_SIDE);
    reader_fail(reader, "%lld x %lld pixels%s is over the limit of %d (2^28) in all", width, height,
                scaled, HM_MAX_PIXELS);
}

void reader_allocate(struct reader *reader, long long width, long long height)
{
    reader_check_size(reader, width, height);
    hm_map *map = reader->map;
    map->width = (int32_t)width;
    map->height = (int32_t)height;
    map->pixels = calloc(map_area(map), 1);
    reader_need_memory(reader, map->pixels);
}

void reader_read(struct reader *reader, struct input *input, reader_step *step, void *argument)
{
    struct input *outer = reader->input;
    reader->input = input;
    bool done = reader_try(reader, step, argument) && !input->failed;
    if (!done)
        input_explain(input, &reader->error);
    reader->out_of_memory |= input->out_of_memory;
    reader->input = outer;
    input_close(input);
    reader_require(reader, done);
}
