/* LDtk projects. */
#include <sys/stat.h>

#include "checks.h"

/* Single quotes stand for double ones. */
static struct span json(const char *text)
{
    struct span copy = formatted("%s", text);
    for (char *c = (char *)copy.start; *c; c++)
        if (*c == '\'')
            *c = '"';
    return copy;
}

#define GRID(name, cells, more)                                           \
    "{'__identifier': '" name                                             \
    "', '__type': 'IntGrid', '__cWid': 3, '__cHei': 1, '__gridSize': 2, " \
    "'intGridCsv': [" cells "]" more "}"
#define LEVEL(name, layers) \
    "{'identifier': '" name "', 'pxWid': 6, 'pxHei': 2, 'layerInstances': [" layers "]}"
#define ENTITIES "{'__identifier': 'Entities', '__type': 'Entities', 'intGridCsv': []}"
#define TOP LEVEL("Top", ENTITIES "," GRID("Walls", "1,2,0", ""))
#define CELLAR      \
    LEVEL("Cellar", \
          GRID("Walls", "1,0,0", "") "," GRID("Doors", "0,0,1", ", '__pxTotalOffsetX': 1"))
#define PROJECT "{'levels': [" TOP "," CELLAR "]}"

TEST(level_and_layer_choose_a_grid)
{
    expect_refusal(json(PROJECT), "2 levels; choose one with --level: \"Top\", \"Cellar\"");
    options.level = "Top";
    expect_map(json(PROJECT), "##.");
    assert_string_equal(warnings, "");
    options.level = "Top";
    options.free_values = "0,2";
    expect_map(json(PROJECT), "#..");
    options.level = "Cellar";
    expect_refusal(json(PROJECT),
                   "2 IntGrid layers; choose one or more with --layer: \"Walls\", \"Doors\"");
    options.level = "Cellar";
    options.layer = "Doors";
    expect_map(json(PROJECT), "..#");
    expect_text(warnings, "offset of (1, 0) px is left out");
}

TEST(shapes_draws_the_level_in_its_pixels)
{
    options.shapes = true;
    options.layer = "Walls,Doors";
    expect_map(json(CELLAR), "##...##/##...##");
}

TEST(where_takes_the_name_of_a_value)
{
    options.where = "water";
    expect_map(
        json("{'levels': [" TOP "], 'defs': {'layers': [{'identifier': 'Walls', 'intGridValues': "
             "[{'value': 1, 'identifier': 'rock'}, {'value': 2, 'identifier': 'water'}]}]}}"),
        ".#.");
}

TEST(levels_may_be_in_worlds_and_in_files_of_their_own)
{
#define IN_FILE(path) \
    "{'levels': [{'identifier': 'Top', 'layerInstances': null, 'externalRelPath': '" path "'}]}"
#define WORLDS                                        \
    "{'worlds': [{'identifier': 'A', 'levels': [" TOP \
    "]}, {'identifier': 'B', 'levels': [" LEVEL("Top", GRID("Walls", "0,1,0", "")) "]}]}"
    scratch_write("top.ldtkl", json(TOP));
    expect_map(json(IN_FILE("top.ldtkl")), "##.");
    expect_refusal(json(IN_FILE("gone.ldtkl")), "/gone.ldtkl: No such file");
    expect_refusal(json(IN_FILE("map")), "has no IntGrid layer");
    options.level = "Top";
    expect_refusal(json(WORLDS), "give --level a path: \"/A/Top\", \"/B/Top\"");
    options.level = "B/Top";
    expect_map(json(WORLDS), ".#.");
}

TEST(faults_are_named)
{
    expect_refusal(json("{'levels': []}"), "the map has no level");
    expect_refusal(json(LEVEL("Top", ENTITIES)), "level \"Top\": the map has no IntGrid layer");
    expect_refusal(json(LEVEL("Top", GRID("Walls", "1,0", ""))),
                   "layer \"Walls\": it has 2 values for 3 x 1 cells");
    expect_refusal(json(LEVEL("Top", GRID("Walls", "1,0,null", ""))), "cell 3 is not a number");
}

#define NAMES                                                                            \
    "'defs': {'layers': [{'identifier': 'Walls', 'intGridValuesGroups': [{'uid': 4, "    \
    "'identifier': 'hard'}], "                                                           \
    "'intGridValues': [{'value': 1, 'identifier': 'dirt', 'groupUid': 4}, {'value': 2, " \
    "'identifier': null, 'groupUid': 4}, "                                               \
    "{'value': 3, 'identifier': 'ladder', 'groupUid': 0}]}]}"
#define NAMED(cells) "{" NAMES ", 'levels': [" LEVEL("Top", GRID("Walls", cells, "")) "]}"

TEST(named_values_are_not_all_taken_for_walls)
{
    expect_refusal(json(NAMED("1,3,0")), "1 is \"dirt\" in \"hard\", 3 is \"ladder\"");
    options.shapes = true;
    expect_refusal(json(NAMED("1,3,0")), "2 values that have names");
    expect_map(json(NAMED("1,1,0")), "##.");
    options.where = "hard";
    expect_map(json(NAMED("1,3,2")), "#.#");
    options.free_values = "0";
    expect_map(json(NAMED("1,3,0")), "##.");
}

TEST(a_levels_own_file_has_its_projects_names)
{
    assert_int_equal(mkdir(formatted("%s/game", scratch_folder()).start, 0700), 0);
    scratch_write("game.ldtk", json("{" NAMES ", 'levels': []}"));
    const char *path =
        scratch_write("game/Top.ldtkl", json(LEVEL("Top", GRID("Walls", "1,3,0", ""))));
    expect_load_fails(path, "ladder");
    options.where = "ladder";
    expect_drawing(path, ".#.");
}

TEST(several_layers_are_joined_if_their_cells_agree)
{
    options.layer = "Walls,Doors";
    expect_map(json(LEVEL("Top", GRID("Walls", "1,0,0", "") "," GRID("Doors", "0,0,1", ""))),
               "#.#");
    options.layer = "Walls,Fine";
    expect_refusal(json(LEVEL("Top", GRID("Walls", "1,0,0",
                                          "") ", {'__identifier': 'Fine', '__type': 'IntGrid', "
                                              "'__cWid': 1, '__cHei': 1, 'intGridCsv': [1]}")),
                   "--shapes draws them together");
}

TEST(every_choice_of_layers_has_one_size_and_place)
{
    options.shapes = true;
    options.layer = "Walls";
    expect_map(json(CELLAR), "##...../##.....");
    options.layer = "Walls,Doors";
    expect_refusal(json(CELLAR), "offsets differ; --shapes");
}

TEST(where_can_leave_a_value_out)
{
    options.where = "name!=water";
    expect_map(json("{'levels': [" TOP
                    "], 'defs': {'layers': [{'identifier': 'Walls', 'intGridValues': "
                    "[{'value': 2, 'identifier': 'water'}]}]}}"),
               "#..");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_and_layer_choose_a_grid),
        cmocka_unit_test(shapes_draws_the_level_in_its_pixels),
        cmocka_unit_test(where_takes_the_name_of_a_value),
        cmocka_unit_test(levels_may_be_in_worlds_and_in_files_of_their_own),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(named_values_are_not_all_taken_for_walls),
        cmocka_unit_test(a_levels_own_file_has_its_projects_names),
        cmocka_unit_test(several_layers_are_joined_if_their_cells_agree),
        cmocka_unit_test(every_choice_of_layers_has_one_size_and_place),
        cmocka_unit_test(where_can_leave_a_value_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
