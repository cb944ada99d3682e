#include "maps/pictures/picture.h"

/* These need <stdio.h> first. */
#include <jpeglib.h>

#include <jerror.h>

/* Each scan of a progressive picture goes over every pixel, and may take a few bytes to ask for.
 * Encoders write about ten. */
enum { MAX_SCANS = 100 };

struct jpeg_reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    struct picture *picture;
    bool has_ended; /* the file has, so any fault is that it is cut off */
};

static void on_error(j_common_ptr jpeg)
{
    struct jpeg_reader *self = jpeg->client_data;
    char cause[JMSG_LENGTH_MAX] = "the file is cut off";
    if (!self->has_ended)
        jpeg->err->format_message(jpeg, cause);
    reader_fail(self->picture->reader, "the JPEG cannot be read: %s", cause);
}

/* Whether a warning is of a slip that cameras and phones make, and that costs no pixel. */
static bool is_harmless(const struct jpeg_reader *self)
{
    const struct jpeg_decompress_struct *jpeg = &self->jpeg;
    switch (self->errors.msg_code) {
    case JWRN_JFIF_MAJOR:
    case JWRN_ADOBE_XFORM:
    case JWRN_NOT_SEQUENTIAL:
        return true;
    case JWRN_EXTRANEOUS_DATA: /* among the scans, it shows that one was misread */
        return jpeg->input_scan_number == 0 || self->errors.msg_parm.i[1] == JPEG_EOI;
    case JWRN_JPEG_EOF: /* if the only scan lacks data too, another warning follows */
        return jpeg->comps_in_scan == jpeg->num_components && !jpeg->progressive_mode &&
               !jpeg->arith_code;
    default:
        return false;
    }
}

/* After any other warning, libjpeg makes up the pixels that it could not read. */
static void on_message(j_common_ptr jpeg, int level)
{
    struct jpeg_reader *self = jpeg->client_data;
    self->has_ended |= jpeg->err->msg_code == JWRN_JPEG_EOF;
    if (level < 0 && !is_harmless(self))
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    struct jpeg_reader *self = jpeg->client_data;
    if (self->jpeg.input_scan_number > MAX_SCANS)
        reader_fail(self->picture->reader,
                    "the JPEG cannot be read: it is over the limit of %d scans", MAX_SCANS);
}

/* An APP1 segment may hold Exif data. Its length counts its own two bytes. */
static boolean read_app1(j_decompress_ptr jpeg)
{
    static const char mark[6] = "Exif";
    struct jpeg_reader *self = jpeg->client_data;
    const uint8_t *bytes = jpeg->src->next_input_byte;
    size_t length = jpeg->src->bytes_in_buffer < 2 ? 0 : number_in(bytes, 2, true),
           start = 2 + sizeof mark;
    if (length > start && length <= jpeg->src->bytes_in_buffer &&
        memcmp(bytes + 2, mark, sizeof mark) == 0)
        picture_note_exif(self->picture,
                          (struct span){(const char *)bytes + start, length - start});
    jpeg->src->skip_input_data(jpeg, length > 2 ? (long)length : 2);
    return TRUE;
}

/* Adobe's programs, and the others after them, store how much of each ink is absent. */
static void cmyk_to_rgba(uint8_t *pixels, size_t count)
{
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (int i = 0; i < 3; i++)
            pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

static void close_jpeg(void *jpeg)
{
    jpeg_destroy_decompress(jpeg);
}

void decode_jpeg(struct picture *picture)
{
    struct reader *reader = picture->reader;
    struct jpeg_reader *self = reader_memory(reader, sizeof *self);
    struct jpeg_decompress_struct *jpeg = reader_own(reader, &self->jpeg, close_jpeg);
    struct span file = input_peek(reader->input, SIZE_MAX);
    self->picture = picture;
    jpeg->client_data = self;
    jpeg->err = jpeg_std_error(&self->errors);
    self->errors.error_exit = on_error;
    self->errors.emit_message = on_message;
    self->progress.progress_monitor = on_progress;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, (const uint8_t *)file.start, file.length);
    jpeg->progress = &self->progress;
    jpeg_set_marker_processor(jpeg, JPEG_APP0 + 1, read_app1);

    jpeg_read_header(jpeg, TRUE);
    reader_allocate(reader, jpeg->image_width, jpeg->image_height);
    if (jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    for (int32_t y = 0; y < reader->map->height; y++) {
        jpeg_read_scanlines(jpeg, &(JSAMPROW){picture->row}, 1);
        if (jpeg->out_color_space == JCS_CMYK)
            cmyk_to_rgba(picture->row, jpeg->image_width);
        picture_store(picture, picture->row, jpeg->image_width, map_row(reader->map, y), 1);
    }
    jpeg_abort_decompress(jpeg); /* which frees a progressive picture's scans */
}
