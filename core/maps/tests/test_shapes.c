/* Tiled maps under --shapes and --where, and what is said without them. */
#include <sys/stat.h>

#include "checks.h"

#define TILESET(attributes, tiles) \
    "<tileset firstgid='1' tilewidth='4' tileheight='4' " attributes ">" tiles "</tileset>"
#define SHAPES(objects) "<objectgroup>" objects "</objectgroup>"
#define OBJECTS(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"
#define BOX(x, more) "<object x='" #x "' width='1' height='1' " more "/>"
#define PROPERTY(name, value) \
    "<properties><property name='" name "' value='" value "'/></properties>"
#define LAYER(tiles) \
    "<layer name='t' width='1' height='1'><data encoding='csv'>" tiles "</data></layer>"

/* No flip or turn of it looks like another. */
#define HOOK                                                                                    \
    "<tile id='0'>" SHAPES("<object><polygon points='0,0 3,0 3,1 1,1 1,2 0,2'/></object>") "</" \
                                                                                           "tile>"
#define HOOK_DRAWING "###./#.../..../...."

/* A map of one cell of 4 x 4 pixels. */
static struct span level(const char *parts)
{
    char copy[4096];
    snprintf(copy, sizeof copy, "%s", parts);
    return formatted("<map width='1' height='1' tilewidth='4' tileheight='4'>%s</map>", copy);
}

static void expect_shapes(const char *parts, const char *drawing)
{
    options.shapes = true;
    expect_map(level(parts), drawing);
}

static void expect_shapes_refused(const char *parts, const char *message)
{
    options.shapes = true;
    expect_refusal(level(parts), message);
}

TEST(a_tile_is_transposed_and_then_flipped)
{
    static const char *const drawings[] = {
        HOOK_DRAWING,          "##../#.../#.../....", "..../..../#.../###.", "..../#.../#.../##..",
        ".###/...#/..../....", "..##/...#/...#/....", "..../..../...#/.###", "..../...#/...#/..##"};
    for (unsigned flips = 0; flips < 8; flips++)
        expect_shapes(formatted(TILESET("", HOOK) LAYER("%u"), flips << 29 | 1).start,
                      drawings[flips]);
}

TEST(a_tile_of_another_size_stands_on_the_lower_left_corner)
{
#define SMALL "<tile id='0'><image width='3' height='1'/></tile>"
    expect_shapes(TILESET("", SMALL) LAYER("1"), "..../..../..../###.");
    expect_shapes(TILESET("", SMALL) LAYER("536870913"), "..../#.../#.../#...");
    expect_shapes(TILESET("", "<tileoffset x='1' y='-2'/>" SMALL) LAYER("1"),
                  "..../.###/..../....");
    expect_shapes(TILESET("tilerendersize='grid'", SMALL) LAYER("1"), "####/####/####/####");
    expect_shapes(TILESET("tilerendersize='grid' fillmode='preserve-aspect-fit'", SMALL) LAYER("1"),
                  "..../####/####/....");
}

TEST(each_kind_of_object_is_drawn_by_pixel_centres)
{
    static const char *const cases[][2] = {
        {"<object x='0.6' y='0.4' width='2' height='1'/>", ".##./..../..../...."},
        {"<object x='2' y='1' width='3' height='1' rotation='90'/>", "..../.#../.#../.#.."},
        {"<object width='4' height='4'><ellipse/></object>", ".##./####/####/.##."},
        {"<object x='0.586' y='-0.121' width='5' height='1' rotation='45'><ellipse/></object>",
         "#.../.#../..#./...#"},
        {"<object width='8' height='4'><capsule/></object>", ".######./########/########/.######."},
        {"<object y='4'><polygon points='0,0 4,0 4,-2'/></object>", "..../..../...#/.###"},
        {"<object><polyline points='0,0 3,3 3,1'/></object>", "#.../.#.#/..##/...#"},
        {BOX(0, "") "<object x='2'><point/></object><object width='4' "
                    "height='4'><text>a</text></object>",
         "#.../..../..../...."},
        {"<object gid='1' y='4' width='8' height='4'/>", "######/##..../....../......"},
        {"<object gid='2147483649' rotation='90'/>", "..../...#/...#/..##"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        expect_shapes(formatted(TILESET("", HOOK) OBJECTS("o", "%s"), cases[i][0]).start,
                      cases[i][1]);
    expect_shapes(TILESET("objectalignment='center'", HOOK)
                      OBJECTS("o", "<object gid='1' x='2' y='2'/>"),
                  HOOK_DRAWING);
}

/* Floods the free pixels from one, through edges alone, as a ray passes from pixel to pixel. */
static void flood(hm_map *map, int x, int y)
{
    if (x < 0 || y < 0 || x >= map->width || y >= map->height || map->pixels[y * map->width + x])
        return;
    map->pixels[y * map->width + x] = 2;
    for (int k = 0; k < 4; k++)
        flood(map, x + (k == 0) - (k == 1), y + (k == 2) - (k == 3));
}

TEST(a_closed_polyline_does_not_leak_at_any_angle)
{
    for (int degrees = 0; degrees < 360; degrees += 3) {
        options.shapes = true;
        hm_map map = load(scratch_write(
            "map", formatted("<map width='1' height='1' tilewidth='40' tileheight='40'>" OBJECTS(
                                 "o", "<object x='20.%d' y='20' rotation='%d'><polyline "
                                      "points='-9,-9 12,-7 0,14 -9,-9'/></object>") "</map>",
                             degrees % 10, degrees)));
        assert_in_range(map.solid, 40, 70);
        flood(&map, 0, 0);
        assert_int_equal(map.pixels[20 * 40 + 20], 0);
        hm_map_free(&map);
    }
}

TEST(the_mask_covers_what_is_drawn_beyond_the_map)
{
    options.shapes = true;
    options.scale = 2;
    hm_map map = load(scratch_write(
        "map", level("<group offsetx='-2' offsety='-1'><objectgroup offsetx='-1'>" BOX(
                   0, "") "</objectgroup></group>")));
    assert_true(map.left == -6 && map.top == -2 && map.width == 14 && map.height == 10);
    assert_true(map.solid == 4 && map.pixels[0]);
    hm_map_free(&map);
}

TEST(a_faulty_layer_that_is_not_chosen_does_no_harm_whatever_its_message_says)
{
    options.layer = "a";
    expect_shapes("<tileset firstgid='1' source='out of memory.tsx'/>" LAYER("1")
                      OBJECTS("a", BOX(0, "")),
                  "#.../..../..../....");
}

TEST(layers_are_chosen_by_a_list)
{
#define THREE OBJECTS("a", BOX(0, "")) OBJECTS("b", BOX(1, "")) OBJECTS("c,d", BOX(2, ""))
    options.layer = "c,d,a";
    expect_shapes(THREE, "#.#./..../..../....");
    options.layer = "a,c";
    expect_shapes_refused(THREE, "no layer is named \"c\"");
    expect_shapes_refused(LAYER("0") THREE,
                          "choose one or more with --layer: \"t\", \"a\" (objects)");
    expect_shapes(LAYER("1") OBJECTS("spawn", "<object x='1'/>"), "####/####/####/####");
    options.layer = "a";
    expect_refusal(level(LAYER("0") THREE), "\"a\" is an object layer, which needs --shapes");
    expect_refusal(level(THREE), "--shapes draws its object layers: \"a\", \"b\"");
}

TEST(where_keeps_what_has_the_property_or_class)
{
#define SORTED                                                                       \
    OBJECTS("a", BOX(0, "type='wall'") BOX(1, "class='door'"))                       \
    OBJECTS("b", "<object x='2' width='1' height='1'>" PROPERTY(                     \
                     "wall", "true") "</object>"                                     \
                                     "<object x='3' width='1' height='1'>" PROPERTY( \
                                         "wall", "2") "</object>")
    static const char *const cases[][2] = {{"wall", "#.#."},
                                           {"door", ".#.."},
                                           {"class=wall", "#..."},
                                           {"wall=2.0", "...#"},
                                           {"wall=false", "...."}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char drawing[32];
        snprintf(drawing, sizeof drawing, "%s/..../..../....", cases[i][1]);
        options.where = cases[i][0];
        expect_shapes(SORTED, drawing);
    }
    /* A shape's own word counts before that of its tile, and so does an object's. */
#define MIXED                                                                                     \
    TILESET("",                                                                                   \
            "<tile id='0'>" PROPERTY("wall", "true") SHAPES(                                      \
                BOX(0, "") BOX(2, "type='spike'") "<object x='1' width='1' height='1'>" PROPERTY( \
                    "wall", "false") "</object>") "</tile>")
    options.where = "wall";
    expect_shapes(MIXED LAYER("1"), "#.#./..../..../....");
    options.where = "spike";
    expect_shapes(MIXED LAYER("1"), "..#./..../..../....");
    options.where = "wall";
    expect_shapes(
        MIXED OBJECTS("o", "<object gid='1' y='4'>" PROPERTY("wall", "false") "</object>"),
        "..../..../..../....");
}

TEST(where_works_at_a_pixel_a_tile_and_on_old_json)
{
    const struct span map = BYTES(
        "{\"tilesets\": [{\"firstgid\": 1, \"tileproperties\": {\"1\": {\"solid\": \"True\"}}}], "
        "\"layers\": [{\"type\": \"tilelayer\", \"width\": 3, \"height\": 1, \"data\": [1, 2, "
        "0]}]}");
    expect_map(map, "##.");
    expect_text(warnings, "try --where solid");
    options.where = "solid";
    expect_map(map, ".#.");
    assert_string_equal(warnings, "");
}

TEST(json_gives_the_same_shapes_as_tmx)
{
    hm_map maps[2];
    for (size_t i = 0; i < 2; i++) {
        options.shapes = true;
        options.layer = "ground,things";
        maps[i] = load(seed_path(i ? "shapes/level.tmj" : "shapes/level.tmx"));
    }
    assert_true(maps[0].solid > 100 && maps[0].left < 0);
    assert_int_equal(maps[0].left, maps[1].left);
    assert_int_equal(checksum(&maps[0]), checksum(&maps[1]));
    hm_map_free(&maps[0]);
    hm_map_free(&maps[1]);
}

TEST(templates_and_tilesets_come_from_other_files)
{
    scratch_write("hook.tsx", BYTES(TILESET("", HOOK)));
    scratch_write("hook.tx", BYTES("<template><tileset firstgid='7' source='hook.tsx'/><object "
                                   "gid='7' type='wall'/></template>"));
    scratch_write("box.tj", BYTES("{\"object\": {\"width\": 1, \"height\": 2}}"));
    expect_shapes(
        "<tileset firstgid='1' source='gone.tsx'/><tileset firstgid='5' source='hook.tsx'/>" LAYER(
            "5"),
        HOOK_DRAWING);
    options.where = "wall";
    expect_shapes(OBJECTS("o", "<object template='hook.tx' y='4'/>"), HOOK_DRAWING);
    expect_shapes(OBJECTS("o", "<object template='box.tj' x='1' width='3'/>"),
                  ".###/.###/..../....");
}

TEST(a_bad_path_or_a_cycle_is_named)
{
#define USING(name) "<tileset firstgid='1' source='" name "'/>" LAYER("1")
    assert_int_equal(mkfifo(formatted("%s/pipe", scratch_folder()).start, 0600), 0);
    scratch_write("self.tsx", BYTES("<tileset source='self.tsx' tilewidth='4'/>"));
    scratch_write("self.tx", BYTES("<template><object template='self.tx'/></template>"));
    scratch_write(
        "round.tsx",
        BYTES(TILESET("", "<tile id='0'>" SHAPES("<object template='round.tx'/>") "</tile>")));
    scratch_write(
        "round.tx",
        BYTES("<template><tileset firstgid='1' source='round.tsx'/><object gid='1'/></template>"));
    scratch_write("cut.tsx", BYTES("\n<tileset"));
    expect_shapes_refused(USING("gone.tsx"), "/gone.tsx: No such file");
    expect_shapes_refused(USING("pipe"), "/pipe: this is not a file");
    expect_shapes_refused(USING("map"), "/map is not a tileset");
    expect_shapes_refused(USING("self.tsx"), "/self.tsx is not a tileset");
    expect_shapes_refused(USING("round.tsx"), "is a tile itself");
    expect_shapes_refused(USING("cut.tsx"), "/cut.tsx:2: not valid XML");
    expect_shapes_refused(OBJECTS("o", "<object id='9' template='self.tx'/>"),
                          "layer \"o\": object 9: the template");
    expect_map(level(USING("pipe")), "#");
    expect_map(level(USING("round.tsx")), "#");
}

TEST(a_faulty_shape_is_refused_only_where_it_is_drawn)
{
#define FAULTY OBJECTS("o", "<object id='3'><polygon points='0,0 1;1'/></object>")
    expect_shapes_refused(FAULTY, "object 3: the corner \"1;1\" is not X,Y");
    expect_shapes_refused(OBJECTS("o", "<object width='1,5' height='1'/>"),
                          "\"width\" is not a number");
    expect_map(level(LAYER("1") FAULTY), "#");
    options.shapes = true;
    expect_refusal(BYTES("<map>" LAYER("1") "</map>"), "needs the map's tilewidth");
}

TEST(drawing_has_limits)
{
    expect_shapes_refused(OBJECTS("o", BOX(1e30, "")), "beyond the limit of 2^24 pixels");
    expect_shapes_refused(OBJECTS("o", BOX(40000, "")), "over the limit of 32768 a side");
    struct span map =
        repeated("<map tilewidth='1' tileheight='1'><objectgroup>",
                 "<object width='16000' height='16000'/>", 20, "</objectgroup></map>");
    options.shapes = true;
    expect_refusal(map, "over the limit of 2^28 steps");
    free_span(map);
    expect_shapes_refused("<layer width='9000' height='9000'><data/></layer>",
                          "limit of 2^26 tiles");
}

TEST(what_is_left_out_is_said)
{
    expect_map(level(TILESET("", HOOK) LAYER("1") OBJECTS("walls", BOX(0, ""))), "#");
    expect_text(warnings, "collision shapes are left out; --shapes");
    expect_text(warnings, "the objects in \"walls\" are left out");
    expect_map(level("<group offsetx='2'>" LAYER("1") "</group>"), "#");
    expect_text(warnings, "offset of (2, 0) px is left out");
    expect_map(level(TILESET("", HOOK) LAYER("2") OBJECTS("spawn", "<object/>")), "#");
    assert_null(strstr(warnings, "left out"));
}

TEST(an_objects_own_class_and_form_replace_what_it_inherits)
{
    scratch_write("wall.tx",
                  BYTES("<template><object type='wall' width='1' height='1'/></template>"));
    scratch_write(
        "square.tx",
        BYTES("<template><object><polygon points='0,0 3,0 3,3 0,3'/></object></template>"));
    scratch_write("point.tx", BYTES("<template><object><point/></object></template>"));
    options.where = "wall";
    expect_shapes(
        TILESET("", "<tile id='0' type='wall'/><tile id='1'>" PROPERTY("wall", "true") "</tile>")
            OBJECTS(
                "o",
                "<object template='wall.tx'/><object template='wall.tx' type='door' x='1'/>" BOX(
                    2, "gid='1' y='1' type='decor'") BOX(3, "gid='2' y='1' type='decor'")),
        "#..#/..../..../....");
    expect_shapes(
        OBJECTS("o", "<object template='square.tx'><polyline points='0,0 3,0 3,3'/></object>"),
        "####/...#/...#/...#");
    expect_shapes(
        OBJECTS("o", "<object template='point.tx' width='4' height='4'><ellipse/></object>"),
        ".##./####/####/.##.");
}

TEST(a_set_of_flags_has_each_of_them)
{
#define BLOCKS(x, more)                                                                 \
    "<object x='" #x "' width='1' height='1'><properties><property name='blocks' " more \
    "/></properties></object>"
#define FLAGGED                                                           \
    OBJECTS("o", BLOCKS(0, "propertytype='B' value='Player'")             \
                     BLOCKS(1, "propertytype='B' value='Bullets,Player'") \
                         BLOCKS(2, "propertytype='B' value='Players'")    \
                             BLOCKS(3, "value='Bullets,Player'"))
    options.where = "blocks=Player";
    expect_shapes(FLAGGED, "##../..../..../....");
    options.where = "blocks=Player,Bullets";
    expect_shapes(FLAGGED, ".#../..../..../....");
}

TEST(an_isometric_grid_lays_shapes_on_its_diamond)
{
#define ISOMETRIC(object)                                                                         \
    "<tileset firstgid='1' tilewidth='8' tileheight='6'><grid orientation='isometric' width='8' " \
    "height='4'/>"                                                                                \
    "<tile id='0'>" SHAPES(object) "</tile></tileset>" LAYER("1")
    expect_shapes(ISOMETRIC("<object width='4' height='4'/>"),
                  "...##.../.######./.######./...##...");
    /* Turned about the diamond's top, after it is projected. */
    expect_shapes(ISOMETRIC("<object width='4' height='2' rotation='180'/>"),
                  ".##.../.####./...##./....../....../....../......");
}

#define REST "/..../..../...."

TEST(where_takes_names_members_and_opposites)
{
    static const char *const cases[][2] = {{"name=gate", "#..." REST},
                                           {"name!=gate", ".###" REST},
                                           {"gate", "...." REST},
                                           {"class!=platform", "#.##" REST},
                                           {"body.solid", "..#." REST},
                                           {"body.solid!=true", "##.#" REST},
                                           {"body.mass.kg=2", "..#." REST},
                                           {"a.b", "...#" REST},
                                           {"class != platform", "#.##" REST}};
    static const char objects[] =
        "<objectgroup><object width='1' height='1' name='gate'/>"
        "<object x='1' width='1' height='1' type='platform'/>"
        "<object x='2' width='1' height='1'><properties><property name='body' type='class'>"
        "<properties><property name='solid' value='true'/><property name='mass' type='class'>"
        "<properties><property name='kg' value='2'/></properties></property></properties>"
        "</property></properties></object>"
        "<object x='3' width='1' height='1'><properties><property name='a.b' value='True'/>"
        "</properties></object></objectgroup>";
    for (size_t i = 0; i < COUNT(cases); i++) {
        options.where = cases[i][0];
        expect_shapes(objects, cases[i][1]);
    }
    options.where = "body.solid";
    expect_map(
        BYTES("{\"tilesets\": [{\"tiles\": [{\"id\": 1, \"properties\": [{\"name\": \"body\", "
              "\"value\": {\"solid\": true}}]}]}], \"layers\": [{\"type\": \"tilelayer\", "
              "\"width\": 3, \"height\": 1, \"data\": [1, 2, 0]}]}"),
        ".#.");
}

TEST(an_opposite_does_not_make_walls_of_every_layer)
{
    static const char parts[] = LAYER("1") OBJECTS("o", BOX(0, "") BOX(1, "type='platform'"));
    options.where = "class=platform";
    expect_shapes(parts, ".#.." REST);
    options.where = "class!=platform";
    expect_shapes_refused(parts, "choose one or more with --layer");
    options.where = "class!=platform";
    options.layer = "o";
    expect_shapes(parts, "#..." REST);
}

TEST(a_project_gives_defaults_and_the_names_of_numbers)
{
    assert_int_equal(mkdir(formatted("%s/game", scratch_folder()).start, 0700), 0);
    assert_int_equal(mkdir(formatted("%s/game/maps", scratch_folder()).start, 0700), 0);
    scratch_write(
        "game/game.tiled-project",
        BYTES("{\"propertyTypes\": ["
              "{\"name\": \"Wall\", \"members\": [{\"name\": \"collides\", \"value\": true},"
              "{\"name\": \"body\", \"propertyType\": \"Body\", \"value\": {\"hard\": false}}]},"
              "{\"name\": \"Body\", \"members\": [{\"name\": \"hard\", \"value\": true},"
              "{\"name\": \"stops\", \"propertyType\": \"Who\", \"value\": 2}]},"
              "{\"name\": \"Who\", \"storageType\": \"int\", \"valuesAsFlags\": true, \"values\": "
              "[\"Player\", \"Bullets\"]}]}"));
    static const char map[] =
        "<map><tileset firstgid='1'><tile id='0' type='Wall'/>"
        "<tile id='1' type='Wall'><properties><property name='collides' "
        "value='false'/></properties></tile>"
        "<tile id='2'><properties><property name='body' type='class' "
        "propertytype='Body'/></properties></tile>"
        "<tile id='3'><properties><property name='stops' propertytype='Who' "
        "value='1'/></properties></tile>"
        "</tileset><layer width='5' height='1'><data encoding='csv'>1,2,3,4,0</data></layer></map>";
    static const char *const cases[][2] = {
        {"collides", "#...."},     {"collides!=true", ".###."}, {"body.hard", "..#.."},
        {"stops=Player", "...#."}, {"stops=Bullets", "....."},  {"body.stops=Bullets", "###.."},
        {"Wall", "##..."}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        options.where = cases[i][0];
        expect_drawing(scratch_write("game/maps/map", span_of(map)), cases[i][1]);
    }
    options.where = "collides";
    expect_drawing(scratch_write("game/maps/map",
                                 level(TILESET("", "<tile id='0' type='Wall'>" SHAPES(BOX(
                                                       0, "type='Slope'")) "</tile>") LAYER("1"))),
                   "#");
    scratch_write("game/other.tiled-project", BYTES("{\"propertyTypes\": [{\"name\": \"Wall\"}]}"));
    options.where = "collides";
    expect_load_fails(scratch_write("game/maps/map", span_of(map)), "define \"Wall\" differently");
}

TEST(every_choice_of_layers_has_one_size_and_place)
{
    static const char parts[] =
        "<tileset firstgid='1' source='gone.tsx'/>"
        "<objectgroup name='a'><object x='-1' width='1' height='1' type='wall'/></objectgroup>"
        "<objectgroup name='b'><object x='4' width='1' height='1'/></objectgroup>"
        "<objectgroup name='lost'><object x='9' width='1' height='1'/><object "
        "gid='1'/></objectgroup>";
    options.layer = "a";
    expect_shapes(parts, "#...../....../....../......");
    options.layer = "b";
    expect_shapes(parts, ".....#/....../....../......");
    options.layer = "a,b";
    options.where = "class!=wall";
    expect_shapes(parts, ".....#/....../....../......");
    options.layer = "lost";
    expect_shapes_refused(parts, "gone.tsx: No such file");
    options.layer = "o";
    expect_shapes("<group offsety='1'>" LAYER("1") "</group>" OBJECTS("o", BOX(0, "")),
                  "#.../...." REST);
}

TEST(tiles_at_different_offsets_are_not_laid_on_each_other)
{
    options.layer = "t";
    expect_refusal(level(LAYER("1") "<group offsetx='4'>" LAYER("1") "</group>"),
                   "offsets differ; --shapes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_is_transposed_and_then_flipped),
        cmocka_unit_test(a_tile_of_another_size_stands_on_the_lower_left_corner),
        cmocka_unit_test(each_kind_of_object_is_drawn_by_pixel_centres),
        cmocka_unit_test(a_closed_polyline_does_not_leak_at_any_angle),
        cmocka_unit_test(the_mask_covers_what_is_drawn_beyond_the_map),
        cmocka_unit_test(a_faulty_layer_that_is_not_chosen_does_no_harm_whatever_its_message_says),
        cmocka_unit_test(layers_are_chosen_by_a_list),
        cmocka_unit_test(where_keeps_what_has_the_property_or_class),
        cmocka_unit_test(where_works_at_a_pixel_a_tile_and_on_old_json),
        cmocka_unit_test(json_gives_the_same_shapes_as_tmx),
        cmocka_unit_test(templates_and_tilesets_come_from_other_files),
        cmocka_unit_test(a_bad_path_or_a_cycle_is_named),
        cmocka_unit_test(a_faulty_shape_is_refused_only_where_it_is_drawn),
        cmocka_unit_test(drawing_has_limits),
        cmocka_unit_test(what_is_left_out_is_said),
        cmocka_unit_test(an_objects_own_class_and_form_replace_what_it_inherits),
        cmocka_unit_test(a_set_of_flags_has_each_of_them),
        cmocka_unit_test(an_isometric_grid_lays_shapes_on_its_diamond),
        cmocka_unit_test(where_takes_names_members_and_opposites),
        cmocka_unit_test(an_opposite_does_not_make_walls_of_every_layer),
        cmocka_unit_test(a_project_gives_defaults_and_the_names_of_numbers),
        cmocka_unit_test(every_choice_of_layers_has_one_size_and_place),
        cmocka_unit_test(tiles_at_different_offsets_are_not_laid_on_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
