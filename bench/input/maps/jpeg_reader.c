#include <setjmp.h>
#include <stdlib.h>

#include "input/maps/picture.h"

/* These need <stdio.h> first. */
#include <jpeglib.h>

#include <jerror.h>

/* Each scan of a progressive picture goes over every pixel, and may take a few bytes to ask for.
 * Encoders write about ten. */
enum { MAX_SCANS = 100 };

struct jpeg_reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_source_mgr source;
    struct jpeg_progress_mgr progress;
    struct picture *picture;
    jmp_buf failure;
    uint8_t *rgba;
    JOCTET block[4096];
};

static _Noreturn void give_up(struct jpeg_reader *self, const char *cause)
{
    error_set(self->picture->reader->error, "%s", cause);
    longjmp(self->failure, 1);
}

static void on_error(j_common_ptr jpeg)
{
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    give_up(jpeg->client_data, cause);
}

/* After most warnings libjpeg makes up the pixels that it could not read. */
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    struct jpeg_reader *self = jpeg->client_data;
    if (self->jpeg.input_scan_number > MAX_SCANS)
        give_up(self, internf("it is over the limit of %d scans", MAX_SCANS));
}

static boolean fill_block(j_decompress_ptr jpeg)
{
    struct jpeg_reader *self = jpeg->client_data;
    self->source.next_input_byte = self->block;
    self->source.bytes_in_buffer =
        input_read(self->picture->reader->input, self->block, sizeof self->block);
    if (self->source.bytes_in_buffer == 0)
        give_up(self, "the file is cut off");
    return TRUE;
}

static void skip_bytes(j_decompress_ptr jpeg, long count)
{
    struct jpeg_source_mgr *source = jpeg->src;
    size_t left = count > 0 ? (size_t)count : 0;
    for (; left > source->bytes_in_buffer; fill_block(jpeg))
        left -= source->bytes_in_buffer;
    source->next_input_byte += left;
    source->bytes_in_buffer -= left;
}

static void do_nothing(j_decompress_ptr jpeg)
{
    (void)jpeg;
}

/* Whether Exif data has an orientation other than 1, "upright". That is an entry with tag 0x112
 * and one 16-bit number, in either byte order. */
static bool asks_to_be_turned(struct span exif)
{
    const char *entry = memmem(exif.start, exif.length, "\x12\1\3\0\1\0\0\0", 8);
    if (!entry)
        entry = memmem(exif.start, exif.length, "\1\x12\0\3\0\0\0\1", 8);
    return span_starts(exif, "Exif") && entry && exif.start + exif.length - entry >= 10 &&
           (entry[8] | entry[9]) > 1;
}

static bool read_pixels(struct jpeg_reader *self)
{
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    struct reader *reader = self->picture->reader;
    jpeg_create_decompress(jpeg);
    jpeg->src = &self->source;
    jpeg->progress = &self->progress;
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 256);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->jpeg_color_space == JCS_CMYK || jpeg->jpeg_color_space == JCS_YCCK)
        return fail(reader->error, "this JPEG is in CMYK, for print; save it in RGB, or as PNG");
    if (!reader_allocate(reader, jpeg->image_width, jpeg->image_height))
        return false;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (asks_to_be_turned((struct span){(const char *)marker->data, marker->data_length}))
            warning("%s: the picture is read as it is stored, though its Exif data has viewers "
                    "turn or mirror it; to read what they show, save it as PNG",
                    reader->input->name);
    self->rgba = allocate(jpeg->image_width, 4);
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    for (int32_t y = 0; y < reader->map->height; y++) {
        jpeg_read_scanlines(jpeg, &self->rgba, 1);
        picture_store(self->picture, self->rgba, jpeg->image_width, map_row(reader->map, y), 1);
    }
    return true;
}

static bool try_read_pixels(struct jpeg_reader *self)
{
    if (setjmp(self->failure))
        return fail_in(self->picture->reader->error, "the JPEG cannot be read");
    return read_pixels(self);
}

bool decode_jpeg(struct picture *picture)
{
    struct jpeg_reader self = {
        .picture = picture,
        .source = {.init_source = do_nothing,
                   .fill_input_buffer = fill_block,
                   .skip_input_data = skip_bytes,
                   .resync_to_restart = jpeg_resync_to_restart,
                   .term_source = do_nothing},
        .progress.progress_monitor = on_progress,
    };
    self.jpeg.client_data = &self;
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = on_error;
    self.errors.emit_message = on_message;
    bool done = try_read_pixels(&self);
    jpeg_destroy_decompress(&self.jpeg);
    free(self.rgba);
    return done;
}
