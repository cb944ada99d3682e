#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "unit.h"

#include "support/random.h"
#include "support/statistics.h"
#include "support/words.h"
#include "views/table.h"

TEST(floats_read_back_to_the_same_bits)
{
    char text[NUMBER_ROOM];
    struct random random = {7};
    for (int k = 0; k < 20000; k++) {
        uint32_t bits = (uint32_t)random_bits(&random);
        float value;
        memcpy(&value, &bits, sizeof value);
        assert_true(!isfinite(value) || strtof(spell_float(value, text), NULL) == value);
    }
    assert_string_equal(spell_float(0.1f, text), "0.1");
    assert_string_equal(spell_float(16000000, text), "16000000");
}

TEST(ordinary_floats_are_spelled_as_printf_spells_them)
{
    char text[NUMBER_ROOM], expected[320];
    struct random random = {8};
    for (int k = 0; k < 20000; k++) {
        double size = pow(10, random_between(&random, -4.2, 5.99));
        float value = (float)(k % 2 ? size : -round(size * 100) / 100);
        int digits = 6;
        do
            snprintf(expected, sizeof expected, "%.*g", digits++, (double)value);
        while (strtof(expected, NULL) != value);
        assert_string_equal(spell_float(value, text), expected);
    }
}

TEST(figures_are_spelled_for_people)
{
    assert_string_equal(spell_count(1234567), "1,234,567");
    assert_string_equal(spell_figure(0), "0");
    assert_string_equal(spell_figure(99.96), "100");
    assert_string_equal(spell_percent(0.291), "29.1%");
    assert_string_equal(spell_seconds(0.00123), "1.23 ms");
    assert_string_equal(spell_bytes(3 << 20), "3.00 MiB");
}

TEST(users_text_is_made_safe)
{
    assert_string_equal(printable("a\033[2J\xc2\x9b\xc3\xa9"), "a?[2J?\xc3\xa9");
    assert_string_equal(printable("\xef\xbf\xbe\xef\xbf\xbf"), "??");
    assert_string_equal(valid_utf8("caf\xe9\n"), "caf\xef\xbf\xbd\n");
    assert_string_equal(valid_utf8("\xc0\x80"), "\xef\xbf\xbd\xef\xbf\xbd");
    assert_string_equal(shell_word("--map=caves:64"), "--map=caves:64");
    assert_string_equal(shell_word("it's $HOME"), "'it'\\''s $HOME'");
    assert_string_equal(shell_word(""), "''");
    assert_string_equal(html_text("\"&'"), "&quot;&amp;&#39;");
}

TEST(statistics_match_worked_examples)
{
    double values[] = {10, 11, 9, 100, 10}, hundred[100];
    assert_true(median_of(values, 5) == 10 && median_of(values, 4) == 10.5);
    assert_true(spread_of(values, 5) == 0.1);
    for (int k = 0; k < 100; k++)
        hundred[k] = k + 1;
    assert_true(percentile_of(hundred, 100, 0.99) == 99);
    assert_true(percentile_of(hundred, 1, 0.99) == 1);
    assert_float_equal(rate_upper_bound(0, 100), 0.03699, 1e-5);
    assert_float_equal(rate_upper_bound(10, 100), 0.17437, 1e-5);
    assert_true(rate_upper_bound(0, 0) == 1);
}

static void assert_table_shows(enum view_style style, const char *expected)
{
    struct table table = {0};
    table_row(&table);
    table_text(&table, "name", "a|<b>");
    table_text(&table, "unused", NULL);
    table_figure(&table, "ns\t1", "±5");
    table_row(&table);
    table_text(&table, "name", "c");
    table_figure(&table, "ns\t2", "100");
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    view_table(&(struct view){.file = file, .style = style}, &table);
    fclose(file);
    assert_string_equal(text, expected);
    free(text);
}

TEST(a_table_has_three_views)
{
    assert_table_shows(
        VIEW_HTML,
        "<div class=\"scroll\" tabindex=\"0\"><table>\n"
        "<tr><th>name</th><th class=\"figure\">ns</th><th class=\"figure\">ns</th></tr>\n"
        "<tr><td>a|&lt;b&gt;</td><td class=\"figure\">±5</td><td class=\"figure\"></td></tr>\n"
        "<tr><td>c</td><td class=\"figure\"></td><td class=\"figure\">100</td></tr>\n"
        "</table></div>\n");
    assert_table_shows(VIEW_TERMINAL, "name   ns   ns\na|<b>  ±5\nc          100\n");
    assert_table_shows(VIEW_MARKDOWN, "| name | ns | ns |\n|---|--:|--:|\n"
                                      "| a\\|&lt;b&gt; | ±5 |  |\n| c |  | 100 |\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_read_back_to_the_same_bits),
        cmocka_unit_test(ordinary_floats_are_spelled_as_printf_spells_them),
        cmocka_unit_test(figures_are_spelled_for_people),
        cmocka_unit_test(users_text_is_made_safe),
        cmocka_unit_test(statistics_match_worked_examples),
        cmocka_unit_test(a_table_has_three_views),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
