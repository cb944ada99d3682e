/* Text grids and Moving AI maps. */
#include "checks.h"

TEST(every_layout_gives_the_same_grid)
{
    static const char *const layouts[] = {
        ".#.\n##.",
        "010\n790\n",
        "  010  \n  110\n",
        "\"010\"\n\"110\"\n",
        "0,1,0\r\n1,1,0\r\n\x1a",
        "0,1,0\r1,1,0\r",
        "\xef\xbb\xbf\x30,1,0,\n1,1,0,\n",
        "sep=;\n0;1,5;0,0\n;;\n2;1;0;;\n",
        "0\t1\t0\n\n1\t1\t0\n",
        " 0  12 0\n255 1  0.0\n",
        "\"0\", \"1\", \"0\"\n\"1\", \"1\", \"-0\"\n",
        ". # .\n# # .\n",
        "FALSE,TRUE,FALSE\nTRUE,TRUE,FALSE\n",
        "0.0e+00 1.0e+00 0.0e+00\n1.0e+00 1.0e-03 0.0e+00\n",
        "```\n.#.\n##.\n```\n",
        "[[0,1,0],[1,1,0]]",
        "[\n  [0, 1, 0,],\n  [1, 1, 0],\n]\n",
        "[[0. 1. 0.]\n [1. 1. 0.]]",
        "[0,1,0],\n[1,1,0]",
        "[[false,true,false],[\"1\",'#','.']]",
        "// level\nint level[2][3] = {{0,1,0}, // top\n{1,1,0}};",
    };
    for (size_t i = 0; i < COUNT(layouts); i++) {
        expect_map(span_of(layouts[i]), ".#./##.");
        assert_string_equal(warnings, "");
    }
}

TEST(a_title_is_skipped_aloud)
{
    static const char *const titles[] = {"Level 1", "[Level 1]", "A,B,C", "Resolution: 5 cm",
                                         "Caf\xe9,,\nExported,2024,"};
    for (size_t i = 0; i < COUNT(titles); i++) {
        expect_map(formatted("%s\n0,1,0\n1,1,0\n", titles[i]), ".#./##.");
        expect_text(warnings, "is taken as a title");
    }
}

TEST(a_faulty_first_row_is_no_title)
{
    expect_refusal(BYTES("0,l,0\n1,1,0\n"), "map:1: cell 2: \"l\" is not a number");
    expect_refusal(BYTES("O,1,0\n1,1,0\n"), "map:1: \"O,1,0\" has a cell that is not");
    expect_refusal(BYTES("#@.#\n####\n"), "map:1: \"#@.#\" has a cell that is not");
    expect_refusal(BYTES(",1,0\n0,1,0\n"), "map:1: cell 1: the cell is empty");
    expect_refusal(BYTES("XXXX\n#..#\n"), "map:1: \"XXXX\" has a cell that is not");
}

TEST(faults_name_their_line)
{
    expect_refusal(BYTES("0,1,0\n\n0,1\n"), "map:3: the rows are ragged: this has 2 cells");
    expect_refusal(BYTES("##\n###\n"), "map:2: the rows are ragged");
    expect_refusal(BYTES("0,1,0\n0,,1\n"), "map:2: cell 2: the cell is empty");
    expect_refusal(BYTES("0,1\n0,wall\n"), "map:2: cell 2: \"wall\" is not a number");
    expect_refusal(BYTES("0,1\n0,nan\n"), "map:2: cell 2: \"nan\" is not a number");
    expect_refusal(BYTES("###\n#\xe2\x96\x88#\n"),
                   "map:2: cell 2: \"\xe2\x96\x88\" is not a digit");
    expect_refusal(BYTES(" 11\n11 \n"), "map:2: the row is not indented as the first is");
    expect_refusal(BYTES("[[0,1],\n[0]]"), "map:2: the rows are ragged");
    expect_refusal(BYTES("[[0,1],\n[0,1"), "map:2: the file is cut off");
    expect_refusal(BYTES("[[0,1],\n[0,1]"), "map:2: the file is cut off");
    expect_refusal(BYTES("[[0,,1]]"), "map:1: cell 2: the cell is empty");
    expect_refusal(BYTES("[[0,1],2]"), "\"2]\" stands where a row");
    expect_refusal(BYTES("[[0,1]]\n[[1,1]]"), "map:2: \"[[1,1]]\" stands where the end");
    expect_refusal(BYTES("[0,1,\n1,0]"), "a flat array does not say how wide");
    expect_refusal(BYTES("[[[0,1]]]"), "the nesting is too deep");
    expect_refusal(BYTES("[]"), "the grid has no rows");
    expect_refusal(BYTES("[[]]"), "is empty");
}

TEST(free_names_the_free_values)
{
    expect_refusal(BYTES("0,5\n-1,0"), "map:2: cell 1: the negative value -1 is ambiguous");
    options.free_values = "-1";
    expect_map(BYTES("-1,0,5"), ".##");
    options.free_values = "1, 2";
    expect_map(BYTES("0123.#"), "#..#.#");
    options.free_values = "0,grass";
    expect_refusal(BYTES("0,1"), "--free takes numbers");
}

#define HEADER "type octile\nheight 2\nwidth 3\nmap\n"

TEST(moving_ai_takes_height_and_width_by_name)
{
    expect_map(BYTES(HEADER ".GS\nTO@"), ".../###");
    expect_map(BYTES("Type octile\r\nWidth 3\r\nHeight 1\r\nMap\r\n.@. \r\n\r\n"), ".#.");
}

TEST(moving_ai_must_match_its_header)
{
    expect_refusal(BYTES(HEADER "...\n..\n"), "map:6: the row has 2 cells, but the width is 3");
    expect_refusal(BYTES(HEADER "...\n"), "cut off after 1 of its 2 rows");
    expect_refusal(BYTES(HEADER "...\n...\n...\n"), "map:7: there are more rows");
    expect_refusal(BYTES("type octile\nheight two\n"), "map:2: the height \"two\" is not a whole");
    expect_refusal(BYTES("type octile\nheight 1\nmap\n.\n"), "map:3: the header has no width");
    expect_refusal(BYTES("type octile\ndepth 1\n"), "map:2: \"depth\" stands where");
}

TEST(free_takes_ranges)
{
    options.free_values = "-2:0, 3:4,7";
    expect_map(BYTES("-3,-2,0,1,3,3.5,4,5,7"), "#..#...#.");
    options.free_values = "4:3";
    expect_refusal(BYTES("0,1"), "\"4:3\" is neither");
}

TEST(comments_may_stand_above_and_below_the_rows)
{
    static const char *const comments[] = {"# level 1", "# LEVEL 1", "#cave", "// 3 x 2", "; 1"};
    for (size_t i = 0; i < COUNT(comments); i++) {
        expect_map(formatted("%s\n0 1 0\n1 1 0\n%s\n", comments[i], comments[i]), ".#./##.");
        expect_text(warnings, "map:4: ");
        expect_text(warnings, "is taken as a comment");
        options.walls = "#";
        expect_map(formatted("%s\n.#\n##P\n%s\n", comments[i], comments[i]), ".#./##.");
    }
    expect_refusal(BYTES("01\n# level two\n10\n"), "map:3: there are more rows after the comment");
    expect_refusal(BYTES("######\n#.Go.#\n"), "map:2: cell 3: \"G\" is not a digit");
    options.walls = "#";
    expect_map(BYTES("# Go #\n######"), "#....#/######");
}

TEST(walls_names_the_solid_characters)
{
    options.walls = "%X";
    expect_map(BYTES("\n%%%\nP X%\n\n %\n\n"), "###./..##/..../.#..");
    options.walls = "\xe2\x96\x88";
    expect_map(BYTES("\xe2\x96\x88\xe2\x96\x91\xe2\x96\x88\n\xc3\xa9\xe2\x96\x88"), "#.#/.#.");
    options.walls = "#\xc2\xa7";
    expect_refusal(BYTES("#\xa7.\n"), "map:1: cell 2 is not UTF-8");
    options.walls = "<>[";
    expect_map(BYTES("<.>\n[[1"), "#.#/##.");
    expect_refusal(BYTES("111\n1P1\n"), "name the solid ones with --walls");
    expect_refusal(BYTES("%%%\n%P%\n"), "name the solid ones with --walls");
    expect_refusal(BYTES("# # #\n# P #\n"), "name the solid ones with --walls");
}

TEST(spaces_are_cells_only_where_they_cannot_be_separators)
{
    expect_map(BYTES("###\n# #\n#\n"), "###/#.#/#..");
    expect_map(BYTES(" ##\n## \n"), ".##/##.");
    assert_string_equal(warnings, "");
    expect_map(BYTES("###\n#  \n"), "###/#..");
    expect_map(BYTES("#   #\n# # #\n"), "#...#/#.#.#");
    expect_map(BYTES("#   #\n#   .\n"), "##/#.");
    expect_refusal(BYTES("# . #\n# #\n"), "the rows are ragged");
}

TEST(moving_ai_with_corners_is_refused_by_name)
{
    expect_refusal(BYTES("type octile-corner\nheight 1\nwidth 1\nmap\n.\n"),
                   "map:1: this Moving AI map is of the type octile-corner");
}

/* `data` is of `size` bytes. */
static struct span array_file(const char *type, const char *shape, const char *data, size_t size)
{
    static char file[256];
    int length = snprintf(
        file, sizeof file, "\x93NUMPY\1%c%c%c%-100s", 0, 100, 0,
        formatted("{'descr': %s, 'fortran_order': False, 'shape': (%s), }", type, shape).start);
    memcpy(file + length, data, size);
    return (struct span){file, (size_t)length + size};
}

TEST(numpy_values_mean_what_they_do_in_a_grid)
{
    expect_refusal(array_file("'>i2'", "1, 2", "\0\0\xff\xfe", 4),
                   "at [0, 1]: the negative value -2");
    options.free_values = "-2";
    expect_map(array_file("'>i2'", "1L, 2L", "\0\0\xff\xfe", 4), "#.");
    options.free_values = "0.2";
    expect_map(array_file("'<f4'", "1, 2", "\xcd\xcc\x4c\x3e\0\0\0\0", 8), ".#");
    options.free_values = "1.5";
    expect_map(array_file("'<f2'", "2, 1", "\0\x3e\0\x3c", 4), "./#");
    expect_refusal(array_file("'<f2'", "1, 1", "\0\x7e", 2), "\"nan\" is not a number");
    expect_refusal(array_file("'|u1'", "2,", "\0\0", 2), "shape is (2,), and a map has two");
    expect_refusal(array_file("'|u1'", "1, 1, 3", "\0\0", 3), "shape is (1, 1, 3)");
    expect_refusal(array_file("'|O'", "1, 1", "", 1), "the type \"|O\" is not");
    expect_refusal(array_file("[('x', '<f4')]", "1, 1", "", 1), "has named fields");
    expect_refusal(array_file("'|u1'", "40000, 1", "", 1), "over the limit of 32768 a side");
}

TEST(moving_ai_letters_are_not_guessed)
{
    expect_map(BYTES(HEADER ".E.\nWE@"), ".../#.#");
    expect_refusal(BYTES(HEADER "...\n.X@"), "map:6: cell 2: \"X\" is neither solid");
    options.walls = "@X";
    expect_map(BYTES(HEADER "T Y\n.X@"), ".../.##");
    assert_string_equal(warnings, "");
}

TEST(free_values_are_compared_in_the_arrays_type)
{
    /* The float16 nearest to 0.3 is above it, and then comes the next one. */
    options.free_values = "0:0.3";
    expect_map(array_file("'<f2'", "1, 2", "\xcd\x34\xce\x34", 4), ".#");
    options.free_values = "1e-7,2049";
    expect_map(array_file("'<f2'", "1, 4", "\2\0\1\0\0\x68\1\x68", 8), ".#.#");
    options.free_values = "1";
    expect_map(array_file("'|b1'", "1, 3", "\xff\1\0", 3), "..#");
}

static void expect_numbers(struct span content, const char *expected)
{
    hm_map map = load(scratch_write("map", content));
    char text[256] = "";
    for (size_t i = 0; i < map.number_count; i++)
        sprintf(text + strlen(text), "%g%c%zu ", map.numbers[i].value, ".#"[map.numbers[i].solid],
                map.numbers[i].cells);
    assert_string_equal(text, expected);
    hm_map_free(&map);
}

TEST(each_number_of_a_grid_is_counted)
{
    expect_numbers(BYTES("1121\n10#1\n"), "0.1 1#5 2#1 ");
    expect_numbers(BYTES("10,2.0,2\n-0,0,0.5\n"), "0.2 0.5#1 2#2 10#1 ");
    options.free_values = "7";
    expect_numbers(array_file("'|u1'", "1, 3", "\7\0\7", 3), "0#1 7.2 ");
    char row[2048] = "";
    for (int number = 300; number > 10; number--)
        sprintf(row + strlen(row), "%d,", number);
    hm_map map = load(scratch_write("map", span_of(row)));
    assert_int_equal(map.number_count, HM_MAP_MAX_NUMBERS);
    assert_int_equal(map.unlisted_cells, 290 - HM_MAP_MAX_NUMBERS);
    hm_map_free(&map);
}

#define WIDE ".#../##.#"

TEST(labels_of_columns_and_rows_are_no_part_of_the_map)
{
    static const char *const certain[] = {
        ",0,1,2,3\n0,0,1,0,0\n1,1,1,0,1\n", /* pandas' to_csv */
        "\t0\t1\t2\t3\n7\t0\t1\t0\t0\n8\t1\t1\t0\t1\n",
        "   0  1  2  3\n0  0  1  0  0\n1  1  1  0  1\n", /* and its print */
        "index;1;2;3;4\n1;0;1;0;0\n2;1;1;0;1\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,1,0,0\n\"2\",1,1,0,1\n", /* R's write.csv */
        "\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 0 1 0 0\n\"2\" 1 1 0 1\n",      /* and write.table */
        ",a,b,c,d\n0.05,0,1,0,0\n0.1,1,1,0,1\n",
    };
    for (size_t i = 0; i < COUNT(certain); i++) {
        expect_map(span_of(certain[i]), WIDE);
        assert_string_equal(warnings, "");
    }
    expect_numbers(span_of(certain[0]), "0.4 1#4 ");
    expect_map(BYTES("0,1,2,3\n0,1,0,0\n1,1,0,1\n"), WIDE);
    expect_text(warnings, "map:1: the first row numbers the columns");
    expect_map(BYTES("0,1,2,3\n0.0,0.1,0.0,0.0\n0.2,0.3,0.0,0.4\n"), WIDE);
    expect_map(BYTES("0,0\n1,1\n2,0\n3,1\n4,1\n5,1\n6,0\n7,0\n"), "./#/./#/#/#/./.");
    expect_text(warnings, "map:1: the first column numbers the rows");
}

TEST(what_may_be_labels_or_tiles_is_refused)
{
    expect_refusal(BYTES("0,1,2,3\n4,5,6,7\n"), "map:1: the first row counts up");
    expect_refusal(BYTES("0,1,2\n0,1,0\n"), "map:1: the first row counts up");
    expect_refusal(BYTES("0,5\n1,6\n2,7\n"), "map:1: the first column counts up");
    expect_refusal(BYTES("0,0,0\n1,0,0\n2,0,0\n3,5,5\n"), "map:1: the first column counts up");
    expect_refusal(BYTES("0,1,2,3\n0,1\n"), "map:2: the rows are ragged");
    expect_map(BYTES("0.0,1,2,3\n4,5,6,7\n"), ".###/####");
    expect_map(BYTES("0,1,2,3\n"), ".###");
    expect_map(BYTES("1,2,3\n2,0,0\n3,0,0\n"), "###/#../#..");
    expect_map(BYTES("1,2,3,4\n0,0,0,0\n0,0,5,0\n"), "####/..../..#.");
    expect_map(BYTES("1,2,3,4,5\n11,0,0,0,15\n"), "#####/#...#");
    expect_map(BYTES("1,9\n2,0\n3,0\n4,8\n"), "##/#./#./##");
}

TEST(a_grid_settles_its_decimal_mark_or_is_refused)
{
    expect_refusal(BYTES("0\t1,234\n0\t0\n"), "map:1: cell 2: \"1,234\" is ambiguous");
    expect_numbers(BYTES("0\t1,234\n0\t0.5\n"), "0.2 0.5#1 1234#1 ");
    expect_numbers(BYTES("0|1,234\n0|0,5\n"), "0.2 0.5#1 1.234#1 ");
}

TEST(what_surrounds_a_typed_level_is_no_part_of_it)
{
    static const char *const same[] = {"Cellar\n#####\n#P o#\n",   "LEVEL 1\n\n#####\n#P o#\n",
                                       "my cave\n#####\n#P o#\n",  "#####\n#P o#\nAuthor: Ann\n",
                                       "#####  \n#P o#\t\n",       "##### \n#P o# \n",
                                       "  \n#####\n#P o#\n    \n", "'Sokoban #1'\n#####\n#P o#\n"};
    for (size_t i = 0; i < COUNT(same); i++) {
        options.walls = "#";
        expect_map(span_of(same[i]), "#####/#...#");
    }
    static const char *const cases[][2] = {
        {"Po..\n####\n", "..../####"},
        {"ggds\ng##g\nsdgg", "..../.##./...."},
        {"    \n #  \n", "..../.#.."},
        {"Poc   E\n#######\n", "......./#######"},
        {"  Poc  \n#######\n", "......./#######"},
        {"  BMB CQB\n###\n", "........./###......"},
        {"Sabc..\n.##...\n", "....../.##..."},
        {"Tgggsa\ng##ggg\n", "....../.##..."},
        {"Sabqpo\nabc##x\n", "....../...##."},
        {"Tg..\n#####\n", "...../#####"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        options.walls = "#";
        expect_map(span_of(cases[i][0]), cases[i][1]);
        assert_string_equal(warnings, "");
    }
    expect_map(BYTES("  #\n\n###\n"), "..#/.../###");
    expect_text(warnings, "map:2: a blank line is read as a row");
    expect_map(BYTES("###  \n# #  \n"), "###/#.#");
    expect_text(warnings, "left out, so the map is 3 cells wide");
}

TEST(a_typed_level_that_can_be_read_two_ways_is_refused)
{
    static const char *const cases[][2] = {
        {"Level #1\n###\n", "map:1: this may be a title or a row"},
        {"Poc E\n#####\n", "map:1: this may be a title or a row"},
        {"  Poc\n#######\n", "map:1: this may be a title or a row"},
        {"###\n\t#\n", "map:2: cell 1 is a tab"},
        {"###\n# #\n\n####\n", "map:3: a blank line stands between rows"},
        {" #\n\n# #\n\n###\n", "map:2: a blank line stands between rows"},
        {"###\nSecond level\n###\n", "map:3: there are more rows after the comment on line 2"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        options.walls = "#";
        expect_refusal(span_of(cases[i][0]), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_same_grid),
        cmocka_unit_test(a_title_is_skipped_aloud),
        cmocka_unit_test(a_faulty_first_row_is_no_title),
        cmocka_unit_test(faults_name_their_line),
        cmocka_unit_test(free_names_the_free_values),
        cmocka_unit_test(moving_ai_takes_height_and_width_by_name),
        cmocka_unit_test(moving_ai_must_match_its_header),
        cmocka_unit_test(free_takes_ranges),
        cmocka_unit_test(comments_may_stand_above_and_below_the_rows),
        cmocka_unit_test(walls_names_the_solid_characters),
        cmocka_unit_test(spaces_are_cells_only_where_they_cannot_be_separators),
        cmocka_unit_test(moving_ai_with_corners_is_refused_by_name),
        cmocka_unit_test(numpy_values_mean_what_they_do_in_a_grid),
        cmocka_unit_test(moving_ai_letters_are_not_guessed),
        cmocka_unit_test(free_values_are_compared_in_the_arrays_type),
        cmocka_unit_test(each_number_of_a_grid_is_counted),
        cmocka_unit_test(labels_of_columns_and_rows_are_no_part_of_the_map),
        cmocka_unit_test(what_may_be_labels_or_tiles_is_refused),
        cmocka_unit_test(a_grid_settles_its_decimal_mark_or_is_refused),
        cmocka_unit_test(what_surrounds_a_typed_level_is_no_part_of_it),
        cmocka_unit_test(a_typed_level_that_can_be_read_two_ways_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
