/* Tables of queries. */
#include <unistd.h>

#include "input/text/rows.h"
#include "program_checks.h"

static const char *const names[] = {"x", "y", "r"};
static const struct rows_columns usual = {names, 3, 2, .offers_radius = false};
static struct rows_columns columns = {names, 3, 2, .offers_radius = false};

/* The rows as "1 2;3 4;", and then the message if there is one. */
static const char *transcript(const char *path)
{
    static char text[4096];
    struct error error;
    double values[ROWS_MAX_COLUMNS];
    enum rows_result result = ROWS_FAILED;
    text[0] = '\0';
    FILE *out = fmemopen(text, sizeof text, "w");
    begin_capture();
    struct rows *rows = rows_open(path, NULL, columns, &error);
    if (rows)
        rows_give_radius(rows, 9);
    while (rows && (result = rows_next(rows, values, &error)) == ROWS_ROW)
        for (size_t i = 0, count = rows->header.column_count; i < count; i++)
            fprintf(out, "%.9g%c", values[i], i + 1 < count ? ' ' : ';');
    rows_close(rows);
    end_capture();
    columns = usual;
    if (result == ROWS_FAILED)
        fputs(error.message, out);
    fclose(out);
    return text;
}

static const char *rows_of(const char *content)
{
    return transcript(scratch_write("rows", span_of(content)));
}

TEST(every_layout_gives_the_same_rows)
{
    static const char *const layouts[] = {
        "x,y\n1.5,2\n-3,4000\n",
        "1.5,2\n-3,4e3",
        "1,5;2\r-3;4000\r",
        "1,5 2\n-3 4000\n",
        "\xef\xbb\xbfY , X\r\n 2 , 1.5 \r\n\r\n,\r\n4000,-3,\r\n",
        "\"x\",\"y\"\n\"1,5\",\"2\"\n\"-3\",\"4.000,0\"\n",
        "x,y\n1.5,2\n-3,\"4,000.00\"\n",
        "x;y\n1,5;2\n-3;4\xc2\xa0\x30\x30\x30\n",
        "x (px)\ty [px]\n1.5\t2\n-3\t4000\n",
        "x | y\n1.5 | 2\n-3 | 4000\n",
        "  x     y\n 1.5    2\n-3   4000\n",
        "Points by x and y\n\nx,y\n1.5,2\n-3,4000\n",
        "Probes\nExported,2024\n7\n,x,y\n0,1.5,2\n1,-3,4000\n",
        "# from the editor\n1.5,2\n# the second\n-3,4000\n",
        "id,\"long\nname\",x,y,note\n#1,\"a,\n\"\"b\"\"\",1.5,2,5\" pipe\n#2,,-3,4000\n",
        "```csv\nx,y\n1.5,2\n-3,4000\n```\n",
    };
    for (size_t i = 0; i < COUNT(layouts); i++) {
        assert_string_equal(rows_of(layouts[i]), "1.5 2;-3 4000;");
        assert_string_equal(warnings, "");
    }
}

TEST(the_seeds_give_the_same_rows)
{
    static const char *const seeds[] = {"excel.csv", "utf-16.txt", "numpy.txt", "no-header.csv"};
    for (size_t i = 0; i < COUNT(seeds); i++)
        assert_string_equal(transcript(formatted(QUERY_SEEDS "/%s", seeds[i]).start),
                            "1000.5 2.25 3;0.5 -4 10;");
}

TEST(a_header_alone_has_no_rows_and_nan_is_a_number)
{
    assert_string_equal(rows_of("x,y"), "");
    assert_string_equal(rows_of("x,y\nnan,-inf"), "nan -inf;");
}

TEST(faults_name_their_line_and_keep_the_rows_before)
{
    static const char *const cases[][2] = {
        {"", "rows: there is no header and no row"},
        {"Title\nx,z\n1,2\n",
         "rows:2: no column is named y in \"x,z\"; the columns needed are x, y"},
        {"Title\n1,2\n", "rows:1: no column is named x in \"Title\""},
        {"1,two\n3,4\n", "x, y (with no header, the first line must be all numbers)"},
        {"x,y,X\n", "rows:1: two columns are named x"},
        {"1\n", "rows:1: the row has 1 of the 2 columns"},
        {"1,5,2,5\n", "rows:1: the row has 4 columns, and no header says which of them are x, y"},
        {"x_m,y_m,r (px)\n1,2,3\n", "rows:1: some columns are in m and some in px"},
        {"x,y\n1,2\n\n3,two\n", "rows:4: column y: \"two\" is not a number"},
        {"x,y\n#N/A,2\n", "rows:2: column x: \"#N/A\" is not a number"},
        {"x,y,r\n1,,3\n", "rows:2: column y: the cell is empty"},
        {"x,y,r\n1,2\n", "rows:2: the row has no value for column r"},
        {"x,y\n1,5,2,5\n", "rows:2: the row has 4 cells, but the header has 2; a comma"},
        {"1,2\n1,2,3\n", "rows:2: the row has 3 cells, but the first row has 2"},
        {"n x y m\n1 2 3 4\n1 2 3\n", "rows:3: the row has 3 cells, but the header has 4"},
        {"x,y,n\n1,2,\"a\nb\"\n3,4,\"c\n", "rows:4: a quote opens here and never closes"},
        {"x,y\n\"1,234\",2\n", "rows:2: column x: \"1,234\" is ambiguous"},
        {"x\ty\n1,234\t5\n2,345\t6\n", "rows:2: column x: \"1,234\" is ambiguous"},
        {"x|y|version\n1,234|5|1.5\n# 1.5|2\n", "rows:2: column x: \"1,234\" is ambiguous"},
        {"x\ty\n1.200\t2\n400\t5\n", "rows:2: column x is ambiguous: its '.'"},
        {"x;y\n40;5\n1,200;2\n", "rows:3: column x is ambiguous: its ','"},
        {"1 2\n1,234 5\n", "rows:2: column x: \"1,234\" is ambiguous"},
        {"x;y\n1.234;5\n", "rows:2: column x: \"1.234\" is ambiguous"},
        {"n,x,y\nSubtotal,1,2\nb,3,4\n", "rows:3: there are more rows after the sums on line 2"},
        {"x;y\n1.5;0,5\n", "\"0,5\" has ',' as its decimal mark, but earlier numbers have '.'"},
        {"PK\x03\x04", "rows: this is a ZIP archive or a workbook"},
        {"\x89PNG\r\n", "rows: this is a PNG picture, not CSV"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        expect_text(rows_of(cases[i][0]), cases[i][1]);
    expect_text(rows_of("x,y\n1,2\n3,?\n"), "1 2;/");
    expect_text(transcript("no/such.csv"), "no/such.csv: No such file");
}

TEST(the_file_settles_whether_a_mark_groups_thousands)
{
    static const char *const cases[][2] = {
        {"x\ty\n1,234\t0,5\n", "1.234 0.5;"},
        {"x\ty\n1,234\t5\n\n6\t0,5\n", "1.234 5;6 0.5;"},
        {"x|y\n1,234|5\n6|0.5", "1234 5;6 0.5;"},
        {"0.5 2\n1,234 5\n", "0.5 2;1234 5;"},
        {"x y\n1,234 1.234\n1,234,567 2\n", "1234 1.234;1234567 2;"},
        {"x,y\n\"1,234\",2\n3,4.5\n", "1234 2;3 4.5;"},
        {"x;y\n1.234;0,5\n", "1234 0.5;"},
        {"x;y\n1.234;5\n0.25;1\n", "1.234 5;0.25 1;"},
        {"x;y\n1,234;5\n", "1.234 5;"},
        {"x y\n1.200 5\n4.000 6\n", "1.2 5;4 6;"},
        {"x y\n1.200 5\n4 0.5\n", "1.2 5;4 0.5;"},
        {"x\ty\n1.234\t5\n", "1.234 5;"},
        {"x\ty\n0\t0\n1.500\t2.250\n2\t3\n", "0 0;1.5 2.25;2 3;"},
        {"x\ty\n100\t100\n1.500\t250.125\n", "100 100;1.5 250.125;"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_string_equal(rows_of(cases[i][0]), cases[i][1]);
        assert_string_equal(warnings, "");
    }
    struct span far = repeated("x y\n1,234 5\n", "\n", 3 * INPUT_BLOCK, "6 0.5\n7 ?");
    expect_text(rows_of(far.start), "1234 5;6 0.5;");
    expect_text(rows_of(far.start), "rows:196612: column y");
    free_span(far);
}

TEST(sums_below_the_rows_are_no_queries)
{
    assert_string_equal(rows_of("n,x,y\na,1,2\nTotal,1,2\nMean,1,2\n"), "1 2;");
    expect_text(warnings, "rows:3: this row is taken to sum up");
    assert_string_equal(rows_of("x,y\n1,2\nTotal,2\n"), "1 2;");
    assert_string_equal(rows_of("n,x,y\na,1,2\nb,2,2\nc,2,3\nMean,1.67,2\n"), "1 2;2 2;2 3;");
    assert_string_equal(rows_of("n,x,y\na,1,2\nb,2,2\nSum,3,4\nAverage,,\n"), "1 2;2 2;");
}

TEST(a_row_named_mean_is_a_query_unless_it_is_the_mean)
{
    assert_string_equal(rows_of("n,x,y\nmean,3,4\n"), "3 4;");
    assert_string_equal(rows_of("n,x,y\nmin,1,2\nmean,3,4\nmax,5,6\nsum,7,8\n"),
                        "1 2;3 4;5 6;7 8;");
    assert_string_equal(warnings, "");
}

static const char *const ray[] = {"x", "y", "dx", "dy"}, *const cast[] = {"x", "y", "r", "dx",
                                                                          "dy"};
static const char *const pose[] = {"x", "y", "angle"};

TEST(a_comment_above_the_rows_is_their_header)
{
    static const char *const layouts[] = {
        "# y,x\n2,1",
        "# y x\n2,1",
        "# y,x\n2 1",
        "#y,x\n2,1",
        "# x,y\n# y,x\n\n2,1",
        "# y,x\n# in pixels\n2,1",
        "Title\n# y,x\n2,1",
        "# name,y,x\ndoor,2,1",
        "# x, y, and the rest\ny,x\n2,1",
        "# first y and x\n1,2",
        "# s_m; x_m; y_m; w_tr_right_m\n0;1;2;3",
        "\"# y\",\"x\"\n2,1",
        "pos_y,x_px\n2,1",
        "# t x y\n0.1 1 2",
        "# t [s] x [m] y [m]\n0.1 1 2",
        "# ground truth\n# timestamp tx ty tz qx qy qz qw\n0.1 1 2 0 0 0 0 1",
        "x_m,x,y,y_m\n7,1,2,7",
    };
    for (size_t i = 0; i < COUNT(layouts); i++) {
        assert_string_equal(rows_of(layouts[i]), "1 2;");
        assert_string_equal(warnings, "");
    }
    expect_text(rows_of("# x,y\n1,two\n3,4"), "rows:2: column y: \"two\" is not a number");
    expect_text(rows_of("x_m,x_px,y\n"), "rows:1: two columns are named x");
}

TEST(a_comment_that_lacks_a_name_gives_the_order_unless_that_misreads_one)
{
    columns.required = 3;
    assert_string_equal(rows_of("# x, y, size\n1,2,3"), "1 2 3;");
    expect_text(warnings, "rows:1: no column is named r");
    columns.required = 3;
    expect_text(rows_of("# x,y,yaw\n1,2,3"),
                "rows:1: no column is named r, and \"yaw\" cannot be read as r");
    static const char *const misread[] = {"# t x y\n1 2 3", "# n x y\n1 2 3", "# y,x,size\n1,2,3",
                                          "# x y t\n1 2 3", "# n,x_m,y_m\n1,2,3"};
    for (size_t i = 0; i < COUNT(misread); i++) {
        columns.required = 3;
        expect_text(rows_of(misread[i]), "cannot be read as");
    }
    assert_string_equal(rows_of("# x,y,yaw\n1,2,3"), "1 2;");
}

TEST(an_angle_has_other_names_and_stands_for_a_direction)
{
    columns = (struct rows_columns){pose, 3, 3, .offers_radius = false};
    assert_string_equal(rows_of("theta,x,y\n3,1,2"), "1 2 3;");
    columns = (struct rows_columns){pose, 3, 3, .offers_radius = false};
    assert_string_equal(rows_of("x,y,yaw (deg)\n1,2,180"), "1 2 3.14159265;");
    columns = (struct rows_columns){pose, 3, .required = 3};
    assert_string_equal(rows_of("x,y,yaw (\xb0)\n1,2,180"), "1 2 3.14159265;"); /* Windows-1252 */
    columns = (struct rows_columns){pose, 3, .required = 3};
    assert_string_equal(rows_of("# x,y,yaw_deg\n1,2,180"), "1 2 3.14159265;");
    columns = (struct rows_columns){pose, 3, .required = 3};
    expect_text(rows_of("# x,y,heading (deg)\n1,2,180"), "cannot be read as angle");
    columns = (struct rows_columns){ray, 4, 4, .offers_radius = false};
    assert_string_equal(rows_of("# x,y,psi_rad\n1,2,1"), "1 2 0.540302306 0.841470985;");
    columns = (struct rows_columns){ray, 4, 4, .offers_radius = false};
    assert_string_equal(rows_of("x,y,yaw,dx,dy\n1,2,1,3,4"), "1 2 3 4;");
    columns = (struct rows_columns){ray, 4, 4, .offers_radius = false};
    expect_text(rows_of("x,y,yaw,dx\n1,2,1,3"), "no column is named dy");
}

TEST(a_quaternion_stands_for_an_angle)
{
    static const char *const cases[][2] = {
        {"# t tx ty tz qx qy qz qw\n9 1 2 0 0 0 1 1", "1 2 1.57079633;"},
        {"qw,qx,qy,qz,x,y\n0.5,0.5,0.5,-0.5,1,2", "1 2 nan;"},   /* it points straight down */
        {"x,y,qx,qy,qz,qw\n1,2,0.6,0.8,0,0", "1 2 1.85459044;"}, /* it is upside down */
        {"x,y,qx,qy,qz,qw,yaw\n1,2,0,0,0,1,3", "1 2 3;"},
        {"x,y,qx,qy,qz,qw\n1,2,0,0,0,0", "1 2 nan;"},
        {"x,y,qx,qy,qz,qw\n1,2,0,0,1", "rows:2: the row has no value for column qw"},
        {"x,y,qz,qw\n1,2,0,1", "no column is named angle"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        columns = (struct rows_columns){pose, 3, .required = 3};
        expect_text(rows_of(cases[i][0]), cases[i][1]);
    }
    columns = (struct rows_columns){ray, 4, .required = 4};
    assert_string_equal(rows_of("x,y,qx,qy,qz,qw\n1,2,0,0,1,2"), "1 2 0.6 0.8;");
}

TEST(a_table_is_a_log_only_if_the_line_that_heads_it_says_so)
{
    static const char *const poses[] = {"x1", "y1", "angle1", "x2", "y2", "angle2"};
    columns = (struct rows_columns){poses, 6, 6, .takes_log = true};
    expect_text(rows_of("# x2,y2,angle2,x1,y1,angle1\n1,2,3\n4,5,6"),
                "rows:2: the row has no value for column x1");

    struct error error;
    double values[ROWS_MAX_COLUMNS] = {0};
    const char *path =
        scratch_write("rows", BYTES("# x,y,angle,t\n# made from x1 and y1\n1,2,3,0\n4,5,6,1"));
    struct rows *rows =
        rows_open(path, NULL, (struct rows_columns){poses, 6, 6, .takes_log = true}, &error);
    assert_int_equal(rows_next(rows, values, &error), ROWS_ROW);
    assert_memory_equal(values, ((double[]){1, 2, 3, 4, 5, 6}), 6 * sizeof *values);
    rows_close(rows);
}

TEST(a_given_radius_stands_only_for_one_that_is_needed_and_missing)
{
    static const char *const cases[][2] = {
        {"x,y,dx,dy\n1,2,3,4", "1 2 9 3 4;"},
        {"x,y,dx,dy,Radius\n1,2,3,4,5", "1 2 5 3 4;"},
        {"1,2,3,4", "1 2 9 3 4;"},
        {"1,2,3,4,5", "1 2 3 4 5;"},
        {"# x,y,yaw\n1,2,0", "1 2 9 1 0;"},
        {"x,y,dx,dy,r\n1,2,3,4,5", "1 2 5 3 4;"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        columns = (struct rows_columns){cast, 5, 5, .offers_radius = true};
        assert_string_equal(rows_of(cases[i][0]), cases[i][1]);
    }
    columns.offers_radius = true;
    assert_string_equal(rows_of("x,y\n1,2"), "1 2;");
}

TEST(a_runaway_row_is_refused)
{
    struct span content = repeated("x,y\n1,2\n", "1", 5 << 20, "");
    expect_text(rows_of(content.start), "rows:3: the line is over the limit of 4 MiB");
    free_span(content);
    content = repeated("x,y\n\"", "1,2\n", 1000, "");
    expect_text(rows_of(content.start), "rows:2: a quote opens here and does not close within");
    free_span(content);
}

TEST(rows_cross_block_boundaries)
{
    enum { ROWS = 50000 };
    struct span content = repeated("n,x,y\r\n", "\"\xc3\xa9\r\n\",1.5,-2\r\n", ROWS, "");
    struct error error;
    double values[3];
    struct rows *rows = rows_open(scratch_write("rows", content), NULL, columns, &error);
    for (size_t i = 0; i < ROWS; i++) {
        assert_int_equal(rows_next(rows, values, &error), ROWS_ROW);
        assert_true(values[0] == 1.5 && values[1] == -2);
        assert_int_equal(rows->input.line, 2 + 2 * i);
    }
    assert_int_equal(rows_next(rows, values, &error), ROWS_END);
    rows_close(rows);
    free_span(content);
}

/* The pipe stays open, so a reader that waited for more would never return. */
TEST(a_row_from_a_pipe_comes_at_once)
{
    int ends[2];
    struct error error;
    double values[3];
    assert_int_equal(pipe(ends), 0);
    dup2(ends[0], STDIN_FILENO);
    assert_int_equal(write(ends[1], "x,y\n1,2\n", 8), 8);
    struct rows *rows = rows_open("-", NULL, columns, &error);
    assert_int_equal(rows_next(rows, values, &error), ROWS_ROW);
    assert_string_equal(rows->input.name, "standard input");
    close(ends[1]);
    assert_int_equal(rows_next(rows, values, &error), ROWS_END);
    rows_close(rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_same_rows),
        cmocka_unit_test(the_seeds_give_the_same_rows),
        cmocka_unit_test(a_header_alone_has_no_rows_and_nan_is_a_number),
        cmocka_unit_test(faults_name_their_line_and_keep_the_rows_before),
        cmocka_unit_test(the_file_settles_whether_a_mark_groups_thousands),
        cmocka_unit_test(sums_below_the_rows_are_no_queries),
        cmocka_unit_test(a_row_named_mean_is_a_query_unless_it_is_the_mean),
        cmocka_unit_test(a_comment_above_the_rows_is_their_header),
        cmocka_unit_test(a_comment_that_lacks_a_name_gives_the_order_unless_that_misreads_one),
        cmocka_unit_test(an_angle_has_other_names_and_stands_for_a_direction),
        cmocka_unit_test(a_quaternion_stands_for_an_angle),
        cmocka_unit_test(a_table_is_a_log_only_if_the_line_that_heads_it_says_so),
        cmocka_unit_test(a_given_radius_stands_only_for_one_that_is_needed_and_missing),
        cmocka_unit_test(a_runaway_row_is_refused),
        cmocka_unit_test(rows_cross_block_boundaries),
        cmocka_unit_test(a_row_from_a_pipe_comes_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
