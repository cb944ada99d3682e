/* NumPy's .npy files: a Python dictionary that describes the array, and then its bytes. */
#include <float.h>
#include <math.h>

#include "maps/grids/cell_values.h"
#include "maps/text/number.h"

enum { MAX_HEADER = 65536 };

struct array {
    char kind; /* 'b', 'i', 'u' or 'f' */
    size_t item_size;
    bool big_endian, by_columns;
    long long height, width;
};

/* What follows "'key':" in the dictionary; empty if the key is absent. */
static struct span value_of(struct span dictionary, const char *key)
{
    const char *found = memmem(dictionary.start, dictionary.length, key, strlen(key));
    struct span rest =
        span_after(dictionary, found ? (size_t)(found - dictionary.start) : dictionary.length);
    span_cut(&rest, ':');
    return span_trim(rest);
}

static void read_type(struct reader *reader, struct span value, struct array *array)
{
    static const char *const plain[] = {"b1", "i1", "i2", "i4", "i8", "u1",
                                        "u2", "u4", "u8", "f2", "f4", "f8"};
    if (value.length == 0 || !is_one_of(value.start[0], "'\""))
        reader_fail(reader, "the array's type is missing, or has named fields");
    struct span rest = span_after(value, 1), type = span_cut(&rest, value.start[0]);
    for (size_t i = 0; type.length == 3 && i < COUNT_OF(plain); i++) {
        if (is_one_of(type.start[0], "<>|") && memcmp(type.start + 1, plain[i], 2) == 0) {
            array->big_endian = type.start[0] == '>';
            array->kind = plain[i][0];
            array->item_size = (size_t)(plain[i][1] - '0');
            return;
        }
    }
    reader_fail(reader,
                "the type \"%.*s\" is not a boolean, an integer or a float of up to 64 bits; "
                "save the array with astype(float)",
                SPAN_SHOWN(type));
}

/* Python 2 wrote an L after each side. */
static bool read_side(struct span *sides, long long *side)
{
    struct span text = span_trim(span_cut(sides, ','));
    return number_parse_whole(span_cut(&text, 'L'), side);
}

static void read_shape(struct reader *reader, struct span value, struct array *array)
{
    span_cut(&value, '(');
    struct span shape = span_cut(&value, ')'), sides = shape;
    if (!read_side(&sides, &array->height) || !read_side(&sides, &array->width) ||
        span_trim(sides).length > 0)
        reader_fail(reader, "the array's shape is (%.*s), and a map has two dimensions",
                    SPAN_SHOWN(shape));
}

static void read_header(struct reader *reader, struct array *array)
{
    uint8_t start[8], length[4] = {0};
    if (input_read(reader->input, start, sizeof start) != sizeof start)
        reader_fail(reader, "the file is cut off in its header");
    int version = start[6];
    if (version < 1 || version > 3)
        reader_fail(reader, "version %d of the NumPy format is not supported", version);
    input_read(reader->input, length, version == 1 ? 2 : 4);
    size_t size = little_endian(length, 4);
    if (size > MAX_HEADER)
        reader_fail(reader, "the header is over the limit of %d bytes", MAX_HEADER);
    struct span dictionary = input_peek(reader->input, size);
    if (dictionary.length < size)
        reader_fail(reader, "the file is cut off in its header");
    dictionary.length = size;
    input_skip(reader->input, size);
    struct span order = value_of(dictionary, "fortran_order");
    array->by_columns = span_starts(order, "True");
    if (!array->by_columns && !span_starts(order, "False"))
        reader_fail(reader, "the header is damaged: it has no fortran_order");
    read_type(reader, value_of(dictionary, "descr"), array);
    read_shape(reader, value_of(dictionary, "shape"), array);
}

static double half_float(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023);
    double size = exponent == 31  ? (double)(fraction > 0 ? NAN : INFINITY)
                  : exponent == 0 ? ldexp(fraction, -24)
                                  : ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 ? -size : size;
}

static double item_value(const struct array *array, const uint8_t *bytes)
{
    size_t size = array->item_size;
    uint64_t bits = number_in(bytes, size, array->big_endian);
    if (array->kind == 'i' && bits >> (8 * size - 1))
        return -(double)(~bits & UINT64_MAX >> (64 - 8 * size)) - 1;
    if (array->kind != 'f')
        return array->kind == 'b' ? bits != 0 : (double)bits;
    float single;
    double full;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&full, &bits, sizeof full);
    return size == 2 ? half_float(bits) : size == 4 ? (double)single : full;
}

/* A line is a row, or in Fortran's order a column. */
static void read_line(struct cell_values *values, const struct array *array, size_t line)
{
    struct reader *reader = values->reader;
    size_t count = (size_t)(array->by_columns ? array->height : array->width);
    struct span bytes = input_peek(reader->input, count * array->item_size);
    if (bytes.length < count * array->item_size)
        reader_fail(reader, "the file is cut off in %s %zu", array->by_columns ? "column" : "row",
                    line);
    const uint8_t *items = (const uint8_t *)bytes.start;
    size_t size = array->item_size, step = array->by_columns ? (size_t)array->width : 1;
    /* Maps are mostly runs of one value, and a run is judged and counted once. */
    for (size_t first = 0, i = 0; first < count; first = i) {
        size_t x = array->by_columns ? line : first, y = array->by_columns ? first : line;
        double value = item_value(array, items + first * size);
        uint8_t solid, *to = map_row(reader->map, (int32_t)y) + x;
        if (!cell_values_judge(values, value, &solid))
            reader_fail_in(reader, "at [%zu, %zu]", y, x);
        for (; i < count && item_value(array, items + i * size) == value; i++)
            to[(i - first) * step] = solid;
        cell_values_count(values, value, solid, i - first);
    }
    input_skip(reader->input, count * array->item_size);
}

/* The nearest float16 or float32, with ties to even. */
static double narrowed(double value, size_t item_size)
{
    bool is_half = item_size == 2;
    int digits = is_half ? 11 : FLT_MANT_DIG, least = is_half ? -13 : FLT_MIN_EXP, exponent;
    if (isinf(value))
        return value;
    frexp(value, &exponent);
    double step = ldexp(1, (exponent > least ? exponent : least) - digits);
    value -= remainder(value, step);
    return fabs(value) > (is_half ? 65504 : (double)FLT_MAX) ? value * HUGE_VAL : value;
}

/* 0.2 in a narrow float is not the double that `free_values` 0.2 spells. NumPy compares in the
 * array's type too. */
static void round_free_values(struct cell_values *values, size_t item_size)
{
    for (size_t i = 0; i < values->free_count; i++) {
        values->free[i].least = narrowed(values->free[i].least, item_size);
        values->free[i].most = narrowed(values->free[i].most, item_size);
    }
}

void read_npy(struct reader *reader)
{
    struct cell_values values;
    struct array array;
    cell_values_begin(&values, reader);
    read_header(reader, &array);
    reader_allocate(reader, array.width, array.height);
    if (array.kind == 'f' && array.item_size < 8)
        round_free_values(&values, array.item_size);
    for (size_t line = 0; line < (size_t)(array.by_columns ? array.width : array.height); line++)
        read_line(&values, &array, line);
    if (input_peek_byte(reader->input) != EOF)
        reader_warn(reader, "only the first array in the file is used");
    reader_rule(reader, "%s", values.words);
}
