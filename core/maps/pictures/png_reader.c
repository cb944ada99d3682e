#include <png.h>

#include "maps/pictures/picture.h"

enum { MAX_SURPLUS = 16384 };

struct png_reader {
    struct picture *picture;
    png_structp png;
    png_infop info;
    size_t allowance; /* bytes that libpng may still read */
};

static void on_png_error(png_structp png, png_const_charp message)
{
    struct reader *reader = png_get_error_ptr(png);
    reader_fail(reader, "the PNG is damaged: %s", message);
}

/* A damaged optional chunk is dropped, but without tRNS the mask would be another. So it might
 * without a chunk for which there was no memory. */
static void on_png_warning(png_structp png, png_const_charp message)
{
    if ((strstr(message, "tRNS") && strstr(message, "CRC")) || strstr(message, "memory"))
        png_error(png, message);
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size)
{
    struct png_reader *self = png_get_io_ptr(png);
    if (size > self->allowance)
        png_error(png, "it unpacks to far more than its size needs");
    self->allowance -= size;
    if (input_read(self->picture->reader->input, bytes, size) != size)
        png_error(png, "the file is cut off");
}

/* libpng calls this when it has a row. After the last one it goes on to inflate whatever data is
 * left, which in an honest file is a few bytes. */
static void limit_surplus(png_structp png, png_row_infop row, png_bytep pixels)
{
    struct png_reader *self = png_get_io_ptr(png);
    (void)row, (void)pixels;
    self->allowance = MAX_SURPLUS;
}

/* Each pass of an interlaced picture is a small picture of its own. */
static void read_pass(struct png_reader *self, int left, int top, int step_x, int step_y)
{
    const hm_map *map = self->picture->reader->map;
    int32_t count = (map->width - left + step_x - 1) / step_x;
    for (int32_t y = top; y < map->height && count > 0; y += step_y) {
        png_read_row(self->png, self->picture->row, NULL);
        self->allowance = SIZE_MAX;
        picture_store(self->picture, self->picture->row, (size_t)count, map_row(map, y) + left,
                      (size_t)step_x);
    }
}

static void close_png(void *context)
{
    struct png_reader *self = context;
    png_destroy_read_struct(&self->png, &self->info, NULL);
}

void decode_png(struct picture *picture)
{
    struct reader *reader = picture->reader;
    struct png_reader *self = reader_own(reader, reader_memory(reader, sizeof *self), close_png);
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, reader, on_png_error, on_png_warning);
    *self = (struct png_reader){picture, png, png_create_info_struct(png), .allowance = SIZE_MAX};
    reader_need_memory(reader, self->info);
    png_set_read_fn(png, self, read_bytes);
    /* Our own limits come with a better message. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Skips every optional chunk but tRNS and eXIf, without unpacking any. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_WARN_DISCARD);
    png_read_info(png, self->info);
    png_uint_32 width = png_get_image_width(png, self->info);
    reader_allocate(reader, width, png_get_image_height(png, self->info));

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    png_set_read_user_transform_fn(png, limit_surplus);
    png_read_update_info(png, self->info);
    if (png_get_interlace_type(png, self->info) == PNG_INTERLACE_NONE)
        read_pass(self, 0, 0, 1, 1);
    else
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
            read_pass(self, PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass),
                      PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass));
    png_read_end(png, self->info);
    png_uint_32 size;
    png_bytep exif;
    if (png_get_eXIf_1(png, self->info, &size, &exif))
        picture_note_exif(picture, (struct span){(const char *)exif, size});
}
