/* Decoding and numbers. */
#include <math.h>

#include "checks.h"
#include "maps/built_in/random.h"
#include "maps/text/decode.h"
#include "maps/text/number.h"

/* Feeds the bytes in pieces of every size, as a pipe might. */
static void expect_decoded(struct span bytes, const char *expected)
{
    for (size_t piece = 1; piece <= bytes.length; piece++) {
        char text[256];
        size_t length = 0;
        struct decoder decoder;
        assert_true(decoder_open(&decoder, bytes));
        char raw[64];
        for (size_t given = 0, held = 0; given < bytes.length;) {
            size_t more = bytes.length - given < piece ? bytes.length - given : piece;
            memcpy(raw + held, bytes.start + given, more);
            given += more;
            held += more;
            length += decode(&decoder, raw, &held, given == bytes.length, text + length);
        }
        iconv_close(decoder.converter);
        text[length] = '\0';
        assert_string_equal(text, expected);
    }
}

TEST(every_encoding_becomes_utf8)
{
    const char *text = "a\xc3\xa9\n\xf0\x9f\x98\x80";
    expect_decoded(BYTES("\xef\xbb\xbf\x61\xc3\xa9\r\n\xf0\x9f\x98\x80"), text);
    expect_decoded(BYTES("\xff\xfe\x61\0\xe9\0\r\0\n\0\x3d\xd8\0\xde"), text);
    expect_decoded(BYTES("\xfe\xff\0a\0\xe9\0\n\xd8\x3d\xde\0"), text);
    expect_decoded(BYTES("\xff\xfe\0\0a\0\0\0\xe9\0\0\0\n\0\0\0\0\xf6\x01\0"), text);
    expect_decoded(BYTES("\x80 \xe9\r\r\n\xc3"),
                   REPLACEMENT_CHARACTER " " REPLACEMENT_CHARACTER "\n\n" REPLACEMENT_CHARACTER);
    expect_decoded(BYTES("\xff\xfe\x3d\xd8\x61\0b"), "\xef\xbf\xbd\x61\xef\xbf\xbd");
}

TEST(numbers_are_rounded_as_strtod_rounds_them)
{
    struct random random = {1};
    for (int i = 0; i < 100000; i++) {
        double number = ldexp((double)(int64_t)random_bits(&random), -63), value;
        number *= pow(10, random_below(&random, 6000) / 100.0 - 30);
        int digits = (int)random_below(&random, 20);
        struct span text = formatted(i % 2 ? "%.*e" : "%.*f", digits, number);
        assert_true(number_parse(text, '.', &value));
        assert_true(value == strtod(text.start, NULL));
    }
}

TEST(extremes_and_words_are_numbers)
{
    double value;
    assert_true(number_parse(span_of("1e99999999999999999999"), '.', &value) && isinf(value));
    assert_true(number_parse(span_of("1,5e\xe2\x88\x92\x34\x30"), ',', &value) && value == 1.5e-40);
    assert_true(number_parse(span_of("-Infinity"), '.', &value) && value == -INFINITY);
    assert_true(number_parse(span_of("NaN"), '.', &value) && isnan(value));
}

TEST(a_number_with_no_mark_is_right_before_the_table_has_shown_one)
{
    static const char *const texts[] = {"1e30", "1e-30", "-205e23", "10000000000000000000"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        struct number_style style = {.separator = ','};
        struct error error;
        double value;
        assert_true(number_read(&style, span_of(texts[i]), &value, &error));
        assert_true(value == strtod(texts[i], NULL));
    }
}

TEST(near_misses_are_not_numbers)
{
    static const char *const texts[] = {"",    "-",    ".",     "e5",   "1e",     "1.2.3", "0x10",
                                        "1 2", "12px", "nano",  "--1",  "1,23,4", "5%",    "(1)",
                                        "1-",  "1f",   "1 000", "1'00", "1/2"};
    for (size_t i = 0; i < COUNT(texts); i++)
        assert_false(is_number(span_of(texts[i])));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_becomes_utf8),
        cmocka_unit_test(numbers_are_rounded_as_strtod_rounds_them),
        cmocka_unit_test(extremes_and_words_are_numbers),
        cmocka_unit_test(a_number_with_no_mark_is_right_before_the_table_has_shown_one),
        cmocka_unit_test(near_misses_are_not_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
