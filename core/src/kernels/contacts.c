/* Every overlapping pair among many circles.
 *
 * Circles fall into classes by size, a factor of 4 apart. Each class is sorted into a grid whose
 * cells are as wide as its largest circle, and is tested against itself and against every smaller
 * circle. The grid's rows are wound round a table of buckets, so that it has no bounds for an
 * outlier to stretch, while neighbours along a row stay next to each other for a vector to load.
 */
#include "pair.h"
#include "rows.h"
#include "workspace.h"

/* Two radii below this have a sum whose square is 0, so they never overlap each other. */
#define SPECK 0x1p-76f
enum { SPECK_CLASS = 51, INVALID_CLASS, CLASS_COUNT };

struct table {
    double per_cell;
    uint32_t last_bucket; /* a mask */
    uint32_t pitch;       /* buckets from one row of cells to the next */
    const uint32_t *starts;
    const float *x, *y, *r;
    const uint32_t *row;
};

/* The nearest whole number's low bits. Past 2^51 they are arbitrary, but there two floats are
 * either equal or many cells apart. */
INLINE uint32_t cell_of(double cells)
{
    double rounded = cells + 0x1.8p52;
    uint64_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return (uint32_t)bits;
}

INLINE uint32_t bucket_of(const struct table *table, float x, float y)
{
    uint32_t bucket = cell_of(y * table->per_cell) * table->pitch + cell_of(x * table->per_cell);
    return bucket & table->last_bucket;
}

static struct table KERNEL(contacts_sort)(hm_workspace *workspace, const struct circle *circles,
                                          uint32_t count, float largest)
{
    const uint32_t buckets = bucket_count(count);
    /* The odd factor keeps a lattice of circles from falling into a few buckets. */
    const struct table table = {1 / (2.0141593 * largest),
                                buckets - 1,
                                (uint32_t)(sqrt(buckets) * 1.618) | 1,
                                workspace->starts,
                                workspace->x,
                                workspace->y,
                                workspace->r,
                                workspace->row};
    uint32_t *restrict bucket = workspace->buckets, *restrict starts = workspace->starts;
    for (uint32_t i = 0; i < count; i++)
        bucket[i] = bucket_of(&table, circles[i].x, circles[i].y);
    memset(starts, 0, (buckets + 2) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++)
        starts[bucket[i] + 2]++;
    for (uint32_t b = 2, total = 0; b < buckets + 2; b++)
        starts[b] = total += starts[b];
    struct circle *restrict sorted = workspace->sorted;
    for (uint32_t i = 0; i < count; i++)
        sorted[starts[bucket[i] + 1]++] = circles[i];

    float *restrict x = workspace->x, *restrict y = workspace->y, *restrict r = workspace->r;
    uint32_t *restrict row = workspace->row;
    for (uint32_t i = 0; i < count; i++) {
        x[i] = sorted[i].x;
        y[i] = sorted[i].y;
        r[i] = sorted[i].r;
        row[i] = sorted[i].row;
    }
    for (uint32_t i = 0; i < count; i++)
        bucket[i] = bucket_of(&table, x[i], y[i]);
    return table;
}

INLINE void add_pairs(struct pair_list *pairs, vmask hit, vi a, vi b)
{
    vi i = compress(hit, min_i(a, b)), j = compress(hit, max_i(a, b));
    if (__builtin_expect(pairs->count + LANES <= pairs->capacity, 1)) {
        store_i(pairs->i + pairs->count, i);
        store_i(pairs->j + pairs->count, j);
    } else if (pairs->count < pairs->capacity) {
        store_partial(pairs->i + pairs->count, i, (size_t)(pairs->capacity - pairs->count));
        store_partial(pairs->j + pairs->count, j, (size_t)(pairs->capacity - pairs->count));
    }
    pairs->count += count_lanes(hit);
}

INLINE void test_span(const struct table *table, struct circle circle, uint32_t from, uint32_t to,
                      struct pair_list *pairs)
{
    do {
        vmask hit =
            circles_overlap(load(table->x + from) - circle.x, load(table->y + from) - circle.y,
                            load(table->r + from) + circle.r);
        add_pairs(pairs, both(hit, first_lanes(to - from)), load_i(table->row + from),
                  splat_i((int32_t)circle.row));
        from += LANES;
    } while (from < to);
}

/* Tests the circles from position `from`, in bucket `first`, to the end of bucket `first + more`.
 */
INLINE void test_buckets(const struct table *table, struct circle circle, uint32_t from,
                         uint32_t first, uint32_t more, struct pair_list *pairs)
{
    uint32_t last = first + more;
    if (__builtin_expect(last > table->last_bucket, 0)) {
        test_span(table, circle, from, table->starts[table->last_bucket + 1], pairs);
        from = 0;
        last &= table->last_bucket;
    }
    test_span(table, circle, from, table->starts[last + 1], pairs);
}

INLINE void test_three(const struct table *table, struct circle circle, uint32_t middle,
                       struct pair_list *pairs)
{
    uint32_t first = (middle - 1) & table->last_bucket;
    test_buckets(table, circle, table->starts[first], first, 2, pairs);
}

/* `smaller` follows the class's own circles. */
static void KERNEL(contacts_in_class)(hm_workspace *workspace, const struct circle *circles,
                                      uint32_t count, uint32_t smaller, struct pair_list *result)
{
    float largest = 0;
    for (uint32_t i = 0; i < count; i++)
        largest = circles[i].r > largest ? circles[i].r : largest;
    const struct table table = KERNEL(contacts_sort)(workspace, circles, count, largest);
    const struct circle *sorted = workspace->sorted;
    const uint32_t *buckets = workspace->buckets;
    struct pair_list pairs = *result;
    /* Each pair is found once, by looking only onward and at the row below. */
    for (uint32_t i = 0; i < count; i++) {
        test_buckets(&table, sorted[i], i + 1, buckets[i], 1, &pairs);
        test_three(&table, sorted[i], buckets[i] + table.pitch, &pairs);
    }
    for (uint32_t i = count; i < count + smaller; i++) {
        uint32_t bucket = bucket_of(&table, circles[i].x, circles[i].y) - table.pitch;
        for (int row = 0; row < 3; row++, bucket += table.pitch)
            test_three(&table, circles[i], bucket, &pairs);
    }
    *result = pairs;
}

/* Leaves each row's class in `classes`, and says whether all were valid. */
static bool KERNEL(contacts_classify)(size_t count, hm_circles circles, uint32_t *classes)
{
    const struct query query = {.count = count, .x = circles.x, .y = circles.y, .r = circles.r};
    bool all_valid = true;
    vf least = splat(0);
    for (size_t i = 0; i < count; i += LANES)
        least = min_f(least, -load_rows(&query, i, &all_valid).r);
    const vi largest = as_bits(abs_f(splat(least_lane(least))));
    for (size_t i = 0; i < count; i += LANES) {
        struct rows rows = load_rows(&query, i, &all_valid);
        vi size_class = (largest - as_bits(abs_f(rows.r))) >> 24; /* two steps of the exponent */
        size_class = pick_i(less(rows.r, splat(SPECK)), splat_i(SPECK_CLASS), size_class);
        store_i(classes + i, pick_i(rows.live, size_class, splat_i(INVALID_CLASS)));
    }
    return all_valid;
}

bool KERNEL(contacts)(hm_workspace *workspace, size_t count, hm_circles circles,
                      struct pair_list *pairs)
{
    const uint32_t *classes = workspace->buckets;
    bool all_valid = KERNEL(contacts_classify)(count, circles, workspace->buckets);
    uint32_t ends[CLASS_COUNT + 1] = {0};
    for (size_t i = 0; i < count; i++)
        ends[classes[i] + 1]++;
    for (int size_class = 0; size_class < CLASS_COUNT; size_class++)
        ends[size_class + 1] += ends[size_class];
    for (uint32_t i = 0; i < count; i++)
        workspace->circles[ends[classes[i]]++] =
            (struct circle){circles.x[i], circles.y[i], circles.r[i], i};

    for (uint32_t size_class = 0, start = 0; size_class < SPECK_CLASS; start = ends[size_class++])
        if (ends[size_class] > start)
            KERNEL(contacts_in_class)
    (workspace, workspace->circles + start, ends[size_class] - start,
     ends[SPECK_CLASS] - ends[size_class], pairs);
    return all_valid;
}
