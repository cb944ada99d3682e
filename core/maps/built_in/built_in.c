/* The built-in maps. Each is square, the same on every machine, and has features of the same size
 * and density at every side. Stored results name a map by its CRC, so what a generator draws must
 * never change. */
#include "maps/built_in/random.h"
#include "maps/reader.h"
#include "maps/text/number.h"

enum { DEFAULT_SIDE = 1024, BORDER = 8, LEAST_SIDE_WITH_BORDER = 64 };

/* Draws that depend on nothing but a place, so that a larger map extends a smaller one. */
static struct random random_at(int32_t column, int32_t row, uint32_t purpose)
{
    struct random random = {(uint64_t)purpose << 48 | (uint64_t)row << 24 | (uint64_t)column};
    return (struct random){random_bits(&random)};
}

/* From low to high, both included. */
static int32_t random_from(struct random *random, int32_t low, int32_t high)
{
    return low + (int32_t)random_below(random, (uint32_t)(high - low + 1));
}

/* Clipped at the map's right and bottom. */
static void fill_box(hm_map *map, hm_box box, uint8_t value)
{
    int32_t right = box.x + box.width < map->width ? box.x + box.width : map->width;
    for (int32_t y = box.y; y < box.y + box.height && y < map->height && box.x < right; y++)
        memset(map_row(map, y) + box.x, value, (size_t)(right - box.x));
}

static void draw_border(hm_map *map)
{
    int32_t side = map->width;
    fill_box(map, (hm_box){0, 0, side, BORDER}, 1);
    fill_box(map, (hm_box){0, side - BORDER, side, BORDER}, 1);
    fill_box(map, (hm_box){0, 0, BORDER, side}, 1);
    fill_box(map, (hm_box){side - BORDER, 0, BORDER, side}, 1);
}

/* Plots are squares of about `pitch` pixels, stretched so that a whole number of them fills the
 * map. */
static int32_t plots_across(const hm_map *map, int32_t pitch)
{
    return map->width < pitch ? 1 : (map->width + pitch / 2) / pitch;
}

static hm_box plot_at(const hm_map *map, int32_t across, int32_t column, int32_t row)
{
    int32_t side = map->width, x = column * side / across, y = row * side / across;
    return (hm_box){x, y, (column + 1) * side / across - x, (row + 1) * side / across - y};
}

static void draw_plots(hm_map *map, int32_t pitch,
                       void (*draw)(hm_map *, hm_box plot, struct random *))
{
    int32_t across = plots_across(map, pitch);
    if (map->width < pitch / 2)
        return;
    for (int32_t row = 0; row < across; row++) {
        for (int32_t column = 0; column < across; column++) {
            struct random random = random_at(column, row, (uint32_t)pitch);
            draw(map, plot_at(map, across, column, row), &random);
        }
    }
}

/* The two random numbers get a statement each, since C does not fix their order in an initialiser.
 */
static hm_box place_inside(hm_box plot, int32_t margin, int32_t width, int32_t height,
                           struct random *random)
{
    int32_t x = random_from(random, margin, plot.width - margin - width);
    int32_t y = random_from(random, margin, plot.height - margin - height);
    return (hm_box){plot.x + x, plot.y + y, width, height};
}

/* A room has its top and left walls, each with a door or else missing, and may have a crate. */
static void draw_room(hm_map *map, hm_box plot, struct random *random)
{
    enum { WALL = 6, DOOR = 40, MAX_CRATE = 24 };
    hm_box doors = place_inside(plot, WALL + 4, DOOR, DOOR, random);
    if (plot.y > 0 && random_below(random, 5) > 0) {
        fill_box(map, (hm_box){plot.x, plot.y, plot.width + WALL, WALL}, 1);
        fill_box(map, (hm_box){doors.x, plot.y, DOOR, WALL}, 0);
    }
    if (plot.x > 0 && random_below(random, 5) > 0) {
        fill_box(map, (hm_box){plot.x, plot.y, WALL, plot.height + WALL}, 1);
        fill_box(map, (hm_box){plot.x, doors.y, WALL, DOOR}, 0);
    }
    if (plot.width > 2 * DOOR + MAX_CRATE && plot.height > 2 * DOOR + MAX_CRATE &&
        random_below(random, 3) > 0) {
        int32_t width = random_from(random, 8, MAX_CRATE);
        int32_t height = random_from(random, 8, MAX_CRATE);
        fill_box(map, place_inside(plot, DOOR, width, height, random), 1);
    }
}

static void draw_post(hm_map *map, hm_box plot, struct random *random)
{
    int32_t size = random_from(random, 1, 12);
    hm_box box = place_inside(plot, 4, size, size, random);
    for (int32_t y = 0; y < size; y++) {
        for (int32_t x = 0; x < size; x++) {
            int32_t u = 2 * x + 1 - size, v = 2 * y + 1 - size;
            map_row(map, box.y + y)[box.x + x] = u * u + v * v <= size * size;
        }
    }
}

/* A line one pixel thick across the plot, at any angle, that stops short of its neighbours. */
static void draw_thin_wall(hm_map *map, hm_box plot, struct random *random)
{
    enum { MARGIN = 3 };
    int32_t length = (plot.width < plot.height ? plot.width : plot.height) - 2 * MARGIN;
    bool upright = random_below(random, 2), slanted = random_below(random, 2);
    int32_t from = random_from(random, 0, length - 1);
    int32_t to = slanted ? length - 1 - from : from;
    for (int32_t along = 0; along < length; along++) {
        int32_t aside = (from * (length - 1 - along) + to * along + length / 2 - 1) / (length - 1);
        int32_t x = upright ? aside : along, y = upright ? along : aside;
        map_row(map, plot.y + MARGIN + y)[plot.x + MARGIN + x] = 1;
    }
}

enum { OPEN_LEFT = 1, OPEN_UP = 2, VISITED = 4 };

/* A depth-first walk, which opens a wall to each plot as it first comes to it. */
static void dig_maze(int32_t across, uint8_t *plots, int32_t *path)
{
    struct random random = random_at(0, 0, 0);
    plots[0] = VISITED;
    path[0] = 0;
    for (int32_t depth = 1; depth > 0;) {
        int32_t here = path[depth - 1], column = here % across, row = here / across;
        const int32_t neighbours[] = {column > 0 ? here - 1 : here, row > 0 ? here - across : here,
                                      column + 1 < across ? here + 1 : here,
                                      row + 1 < across ? here + across : here};
        int32_t fresh[4];
        uint32_t count = 0;
        for (int i = 0; i < 4; i++)
            if (!plots[neighbours[i]])
                fresh[count++] = neighbours[i];
        if (count == 0) {
            depth--;
            continue;
        }
        int32_t next = fresh[random_below(&random, count)];
        plots[next] = VISITED;
        plots[next > here ? next : here] |= next / across == row ? OPEN_LEFT : OPEN_UP;
        path[depth++] = next;
    }
}

static void draw_maze(struct reader *reader)
{
    enum { PITCH = 52, WALL = 8 };
    hm_map *map = reader->map;
    int32_t across = plots_across(map, PITCH), count = across * across;
    uint8_t *plots = reader_memory(reader, (size_t)count);
    dig_maze(across, plots, reader_memory(reader, (size_t)count * sizeof(int32_t)));
    for (int32_t i = 0; i < count; i++) {
        hm_box plot = plot_at(map, across, i % across, i / across);
        if (plot.x > 0 && !(plots[i] & OPEN_LEFT))
            fill_box(map, (hm_box){plot.x, plot.y, WALL, plot.height + WALL}, 1);
        if (plot.y > 0 && !(plots[i] & OPEN_UP))
            fill_box(map, (hm_box){plot.x, plot.y, plot.width + WALL, WALL}, 1);
    }
}

/* Caves follow the lines where a sum of gradient noises is zero. Those lines meet at saddles, so
 * nearly all of the free space is joined up. */
enum { MAX_PERIOD = 96, ONE = 256, ROCK_LEVEL = 5500000 };

/* Periods that share few factors, on shifted lattices, hide the grid. */
static const struct octave {
    int32_t period, shift, weight;
} octaves[] = {{MAX_PERIOD, 0, 8}, {41, 17, 3}, {14, 5, 1}};

/* A straight line along a row: its value at a lattice column, and its rise per unit. */
struct ramp {
    int32_t value, slope;
};

/* Smoothstep, from 0 to ONE. */
static int32_t ease(int32_t t)
{
    return t * t * (3 * ONE - 2 * t) / (ONE * ONE);
}

/* Blends the random gradients above and below a point that is `down` into its lattice row. */
static struct ramp ramp_at(int32_t column, int32_t row, int32_t down, uint32_t purpose)
{
    struct ramp ramp = {0, 0};
    for (int32_t below = 0; below < 2; below++) {
        struct random random = random_at(column, row + below, purpose);
        int32_t share = below ? ease(down) : ONE - ease(down);
        ramp.slope += random_from(&random, -64, 64) * share;
        ramp.value += random_from(&random, -64, 64) * (down - below * ONE) * share;
    }
    return (struct ramp){ramp.value / ONE, ramp.slope / ONE};
}

/* `heights` reaches MAX_PERIOD past both ends of the row. */
static void add_octave(const struct octave *octave, int32_t y, int32_t width, int32_t *heights)
{
    int32_t period = octave->period, across[MAX_PERIOD], share[MAX_PERIOD];
    for (int32_t i = 0; i < period; i++) {
        across[i] = i * ONE / period;
        share[i] = ease(across[i]) * octave->weight;
    }
    int32_t row = (y + octave->shift) / period, down = (y + octave->shift) % period * ONE / period;
    int32_t whole = ONE * octave->weight;
    struct ramp left = ramp_at(0, row, down, (uint32_t)period);
    for (int32_t column = 1, x = -octave->shift; x < width; column++, x += period) {
        struct ramp right = ramp_at(column, row, down, (uint32_t)period);
        for (int32_t i = 0; i < period; i++)
            heights[x + i] += (left.value + left.slope * across[i]) * (whole - share[i]) +
                              (right.value + right.slope * (across[i] - ONE)) * share[i];
        left = right;
    }
}

static void draw_caves(struct reader *reader)
{
    int32_t width = reader->map->width;
    size_t size = (size_t)(width + 2 * MAX_PERIOD) * sizeof(int32_t);
    int32_t *padded = reader_memory(reader, size), *heights = padded + MAX_PERIOD;
    for (int32_t y = 0; y < reader->map->height; y++) {
        memset(padded, 0, size);
        for (size_t i = 0; i < COUNT_OF(octaves); i++)
            add_octave(&octaves[i], y, width, heights);
        uint8_t *row = map_row(reader->map, y);
        for (int32_t x = 0; x < width; x++)
            row[x] = abs(heights[x]) > ROCK_LEVEL;
    }
}

static const struct built_in {
    const char *name, *summary;
    void (*draw)(struct reader *reader); /* NULL for a map of plots */
    int32_t pitch;
    void (*draw_plot)(hm_map *map, hm_box plot, struct random *random);
} built_ins[] = {
    {"caves", "rough rock around winding caves", draw_caves, 0, NULL},
    {"rooms", "walls and crates of rooms joined by doors", NULL, 128, draw_room},
    {"maze", "the walls of a maze", draw_maze, 0, NULL},
    {"posts", "round posts 1 to 12 pixels across", NULL, 40, draw_post},
    {"thin-walls", "walls one pixel thick, at all angles", NULL, 64, draw_thin_wall},
};

const char *hm_map_built_in_name(size_t index)
{
    return index < COUNT_OF(built_ins) ? built_ins[index].name : NULL;
}

static const struct built_in *find(const char *argument)
{
    size_t length = strcspn(argument, ":");
    for (size_t i = 0; i < COUNT_OF(built_ins); i++)
        if (strlen(built_ins[i].name) == length && !strncmp(argument, built_ins[i].name, length))
            return &built_ins[i];
    return NULL;
}

bool hm_map_is_built_in(const char *path)
{
    return find(path) != NULL;
}

void read_built_in(struct reader *reader)
{
    const struct built_in *built_in = find(reader->name);
    const char *colon = strchr(reader->name, ':');
    long long side = DEFAULT_SIDE;
    size_t outer = reader_enter(reader, "%s: ", reader->name);
    if (colon && (!number_parse_whole(span_of(colon + 1), &side) || side == 0))
        reader_fail(reader, "the side must be a whole number from 1 to %d, as in %s:4096",
                    HM_MAP_MAX_BUILT_IN_SIDE, built_in->name);
    reader_allocate(reader, side, side);
    if (built_in->draw)
        built_in->draw(reader);
    else
        draw_plots(reader->map, built_in->pitch, built_in->draw_plot);
    if (side >= LEAST_SIDE_WITH_BORDER)
        draw_border(reader->map);
    reader->map->format = "built-in";
    reader_rule(reader, "%s", built_in->summary);
    reader_advise(reader, "a larger side");
    reader_leave(reader, outer);
}
