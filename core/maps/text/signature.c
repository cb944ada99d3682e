#include "maps/text/signature.h"

#include "maps/list.h"

/* clang-format off */
#define AT(offset, bytes) offset, {bytes, sizeof(bytes) - 1}
#define PICTURE(what) {what, "save it as PNG", true}
#define PACKED(what) {what, "unpack it first", false}
#define TABLE(what) {what, "save it as CSV", false}
/* clang-format on */

static const struct {
    size_t offset;
    struct span bytes;
    struct signature signature;
} known[] = {
    {AT(0, PNG_SIGNATURE), PICTURE("a PNG picture")},
    {AT(0, JPEG_SIGNATURE), PICTURE("a JPEG picture")},
    {AT(0, "GIF87a"), PICTURE("a GIF picture")},
    {AT(0, "GIF89a"), PICTURE("a GIF picture")},
    {AT(0, "II*\0"), PICTURE("a TIFF picture")},
    {AT(0, "MM\0*"), PICTURE("a TIFF picture")},
    {AT(8, "WEBPVP8"), PICTURE("a WebP picture")},
    {AT(4, "ftypavif"), PICTURE("an AVIF picture")},
    {AT(4, "ftypheic"), PICTURE("a HEIC picture")},
    {AT(0, "qoif"), PICTURE("a QOI picture")},
    {AT(0, "DDS |"), PICTURE("a DDS texture")},
    {AT(0, "v/1\x01"), PICTURE("an OpenEXR picture")},
    {AT(0, "P7\n"), PICTURE("a PAM (P7) picture")},
    {AT(0, "8BPS"), PICTURE("a Photoshop document")},
    {AT(0, "gimp xcf"), PICTURE("a GIMP document")},
    {AT(0, "%PDF-"), {"a PDF document", "save a map as PNG, or a table as CSV", false}},
    {AT(0, "PK\x03\x04"),
     {"a ZIP archive or a workbook (.xlsx, .ods)", "unpack it, or save the sheet as CSV", false}},
    {AT(0, "\xd0\xcf\x11\xe0"), TABLE("an Excel workbook (.xls)")},
    {AT(0, NUMPY_SIGNATURE), TABLE("a NumPy array")},
    {AT(0, "PAR1\x15"), TABLE("a Parquet table")},
    {AT(0, "\x1f\x8b"), PACKED("a gzip file")},
    {AT(0, "\x28\xb5\x2f\xfd"), PACKED("a Zstandard file")},
    {AT(0, "\3757zXZ"), PACKED("an xz file")},
    {AT(4, "1AY&SY"), PACKED("a bzip2 file")},
    {AT(0, "7z\xbc\xaf"), PACKED("a 7-Zip archive")},
    {AT(0, "version https://git-lfs"), {"a Git LFS pointer", "run git lfs pull", false}},
};

static bool has_at(struct span head, size_t offset, struct span bytes)
{
    return head.length >= offset + bytes.length &&
           memcmp(head.start + offset, bytes.start, bytes.length) == 0;
}

/* A title may start with "BM" too, but has no reserved zeros after it. */
bool has_bmp_signature(struct span head)
{
    return has_at(head, 0, span_of("BM")) && has_at(head, 6, (struct span){"\0\0\0", 4});
}

struct signature signature_of(struct span head)
{
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (has_at(head, known[i].offset, known[i].bytes))
            return known[i].signature;
    if (has_bmp_signature(head))
        return (struct signature)PICTURE("a BMP picture");
    return (struct signature){0};
}
