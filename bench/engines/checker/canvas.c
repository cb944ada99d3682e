/* Random maps for `verify`, which favour edge cases. */
#include "engines/checker/scenario.h"
#include "model/picture.h"

struct canvas canvas_create(int32_t width, int32_t height)
{
    return (struct canvas){width, height, allocate((size_t)width, (size_t)height)};
}

bool canvas_fill(struct canvas *canvas, hm_box box, uint8_t value)
{
    hm_edit edit = {HM_EDIT_BOX, value ? HM_SOLID : HM_FREE, .box = box};
    return picture_edit(canvas_picture(canvas), canvas->pixels, &edit);
}

/* Often at an end of the side, or next to a multiple of a byte, block or word. */
static int32_t place_on(int32_t side, struct random *random)
{
    static const int32_t blocks[] = {8, 32, 64};
    if (one_in(random, 8))
        return one_in(random, 2) ? 0 : side - 1;
    int32_t place = whole_between(random, 0, side - 1);
    if (one_in(random, 2))
        return place;
    place -= place % ONE_OF(random, blocks);
    return place - (place > 0 && one_in(random, 2));
}

static hm_box box_on(const struct canvas *canvas, int32_t largest, struct random *random)
{
    hm_box box;
    box.x = place_on(canvas->width, random);
    box.y = place_on(canvas->height, random);
    box.width = whole_between(random, 1, largest);
    box.height = whole_between(random, 1, largest);
    return box;
}

static void paint_noise(struct canvas *canvas, struct random *random)
{
    static const uint32_t odds[] = {2, 3, 8, 30, 200, 1000};
    uint32_t one_of = ONE_OF(random, odds);
    for (size_t n = canvas_area(canvas) / one_of + 1; n > 0; n--)
        canvas->pixels[random_below(random, (uint32_t)canvas_area(canvas))] = 1;
}

static void paint_checks(struct canvas *canvas, struct random *random)
{
    int32_t side = one_in(random, 2) ? 1 : whole_between(random, 2, 9);
    int32_t phase = one_in(random, 2);
    for (int32_t y = 0; y * side < canvas->height; y++)
        for (int32_t x = (y + phase) & 1; x * side < canvas->width; x += 2)
            canvas_fill(canvas, (hm_box){x * side, y * side, side, side}, 1);
}

/* Evenly spaced posts make many exact ties. */
static void paint_posts(struct canvas *canvas, struct random *random)
{
    int32_t pitch = whole_between(random, 2, one_in(random, 2) ? 12 : 140);
    for (int32_t y = whole_between(random, 0, pitch); y < canvas->height; y += pitch)
        for (int32_t x = 0; x < canvas->width; x += pitch)
            canvas->pixels[y * canvas->width + x] = 1;
}

static void paint_specks(struct canvas *canvas, struct random *random)
{
    for (int32_t n = whole_between(random, 1, one_in(random, 2) ? 3 : 24); n > 0; n--)
        canvas_fill(canvas, box_on(canvas, 1, random), 1);
}

static void paint_blocks(struct canvas *canvas, struct random *random)
{
    int32_t largest = (canvas->width < canvas->height ? canvas->width : canvas->height) / 3 + 2;
    for (int32_t n = whole_between(random, 1, 10); n > 0; n--) {
        uint8_t value = !one_in(random, 4);
        canvas_fill(canvas, box_on(canvas, largest, random), value);
    }
}

/* One pixel thick, so that slanted ones touch only at corners. */
static void paint_walls(struct canvas *canvas, struct random *random)
{
    static const double slopes[] = {0, 0, 1, -1, 1, -1, 0.5, -0.1, 0.02, -0.7};
    for (int32_t n = whole_between(random, 1, 6); n > 0; n--) {
        hm_box from = box_on(canvas, 1, random);
        double slope = ONE_OF(random, slopes);
        bool steep = one_in(random, 2);
        int32_t length = steep ? canvas->height : canvas->width;
        length = one_in(random, 2) ? length : whole_between(random, 1, length);
        for (int32_t k = -length; k <= length; k++) {
            int32_t aside = (int32_t)(k * slope);
            canvas_fill(canvas,
                        (hm_box){from.x + (steep ? aside : k), from.y + (steep ? k : aside), 1, 1},
                        1);
        }
    }
}

static void paint_frame(struct canvas *canvas, struct random *random)
{
    int32_t inset = whole_between(random, 0, 2), width = canvas->width, height = canvas->height;
    canvas_fill(canvas, (hm_box){inset, 0, 1, height}, 1);
    canvas_fill(canvas, (hm_box){width - 1 - inset, 0, 1, height}, 1);
    canvas_fill(canvas, (hm_box){0, inset, width, 1}, 1);
    canvas_fill(canvas, (hm_box){0, height - 1 - inset, width, 1}, 1);
}

static void invert(struct canvas *canvas)
{
    for (size_t i = 0, area = canvas_area(canvas); i < area; i++)
        canvas->pixels[i] ^= 1;
}

static void paint(struct canvas *canvas, bool sparse, struct random *random)
{
    static void (*const painters[])(struct canvas *, struct random *) = {
        paint_specks, paint_specks, paint_blocks, paint_walls, paint_walls,
        paint_posts,  paint_frame,  paint_noise,  paint_noise, paint_checks,
    };
    uint32_t choices = sparse ? 7 : sizeof painters / sizeof *painters;
    for (int32_t n = one_in(random, 16) ? 0 : whole_between(random, 1, 2); n > 0; n--)
        painters[random_below(random, choices)](canvas, random);
    if (one_in(random, sparse ? 40 : 12))
        invert(canvas);
}

static int32_t small_side(struct random *random)
{
    static const int32_t words[] = {8, 16, 32, 32, 64, 64, 96, 128, 192, 256};
    if (one_in(random, 8))
        return whole_between(random, 1, 4);
    if (one_in(random, 2))
        return whole_between(random, 1, 100);
    int32_t word = ONE_OF(random, words);
    return word + whole_between(random, -2, 2);
}

struct canvas draw_map(struct random *random)
{
    int32_t first = small_side(random), second = small_side(random);
    uint32_t size = random_below(random, 1000);
    if (size < 10) {
        first = second = 1;
    } else if (size < 30) {
        first = one_in(random, 2) ? HM_MAX_SIDE : whole_between(random, 1000, HM_MAX_SIDE);
        second = one_in(random, 2) ? 1 : whole_between(random, 1, 12);
    } else if (size < 32) {
        first = whole_between(random, 2000, 4400);
        second = whole_between(random, 1000, 2400);
    } else if (size < 200) {
        first = whole_between(random, 260, 800);
        second = whole_between(random, 130, 600);
    }
    bool wide = one_in(random, 2);
    struct canvas canvas = canvas_create(wide ? first : second, wide ? second : first);
    paint(&canvas, first >= 260 && !one_in(random, 8), random);
    return canvas;
}

struct canvas draw_sprite(struct random *random)
{
    int32_t width = small_side(random);
    int32_t height = whole_between(random, 1, one_in(random, 4) ? 70 : 18);
    struct canvas canvas = canvas_create(width, height);
    paint(&canvas, false, random);
    if (one_in(random, 3))
        invert(&canvas);
    return canvas;
}
