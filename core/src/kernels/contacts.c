/* Every overlapping pair among many circles, by hierarchical spatial hashing with a counting sort.
 *
 * Circles fall into classes by size, a factor of 4 apart. Each class is sorted into a grid whose
 * cells are as wide as its largest circle, and is tested against itself and against every smaller
 * circle. A cell's bucket is its row-by-row number modulo the table's size. So a distant circle
 * does not enlarge the table, and neighbours along a row stay together for one vector to load. */
#include "pair.h"
#include "rows.h"
#include "workspace.h"

/* Two radii below this have a sum whose square is 0, so they never overlap each other. */
#define TINY_RADIUS 0x1p-76f
enum { TINY_CLASS = 51, INVALID_CLASS, CLASS_COUNT };

/* Circles of one class. Without `row`, they are numbered from 0. */
struct size_class {
    hm_circles circles;
    const uint32_t *row;
    uint32_t count;
    float largest;
};

struct bucket_table {
    double per_cell;
    uint32_t last_bucket; /* a mask */
    uint32_t pitch;       /* buckets from one row of cells to the next */
    const uint32_t *starts;
    struct circle_columns sorted;
};

/* The low bits of the nearest whole number. Past 2^51 they are arbitrary, which is harmless, since
 * two floats there are either equal or many cells apart. */
INLINE uint32_t cell_of(double cells)
{
    double rounded = cells + 0x1.8p52;
    uint64_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return (uint32_t)bits;
}

INLINE void find_buckets(const struct bucket_table *table, const float *restrict x,
                         const float *restrict y, uint32_t count, uint32_t *restrict buckets)
{
    const struct bucket_table t = *table;
    for (uint32_t i = 0; i < count; i++)
        buckets[i] =
            (cell_of(y[i] * t.per_cell) * t.pitch + cell_of(x[i] * t.per_cell)) & t.last_bucket;
}

INLINE void to_columns(const struct circle *restrict circles, uint32_t count, float *restrict x,
                       float *restrict y, float *restrict r, uint32_t *restrict row)
{
    for (size_t i = 0; i < count; i++) {
        x[i] = circles[i].x;
        y[i] = circles[i].y;
        r[i] = circles[i].r;
        row[i] = circles[i].row;
    }
}

INLINE struct circle member(const struct size_class *members, uint32_t i)
{
    const hm_circles all = members->circles;
    return (struct circle){all.x[i], all.y[i], all.r[i], members->row ? members->row[i] : i};
}

/* How many circles ahead a large sort prefetches. */
#define SORT_AHEAD 64

/* A counting sort by bucket. It moves whole circles, so that each costs one cache miss. */
static struct bucket_table KERNEL(contacts_sort)(hm_workspace *workspace, struct size_class members)
{
    const uint32_t count = members.count, buckets = bucket_count(count);
    /* The odd factor keeps a lattice of circles from falling into a few buckets. */
    const struct bucket_table table = {1 / (2.0141593 * members.largest), buckets - 1,
                                       (uint32_t)(sqrt(buckets) * 1.618) | 1, workspace->starts,
                                       workspace->sorted};
    const hm_circles from = members.circles;
    uint32_t *restrict bucket = workspace->buckets, *restrict starts = workspace->starts;
    struct circle *restrict scattered = workspace->scattered;
    find_buckets(&table, from.x, from.y, count, bucket);
    memset(starts, 0, (buckets + 2) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[bucket[i] + 2]++;
    uint32_t total = 0;
    UNROLL(8)
    for (size_t b = 0; b < buckets; b++)
        starts[b + 2] = total += starts[b + 2];
    uint32_t placed = 0;
    for (; count > CACHED_CIRCLES && placed < count - 2 * SORT_AHEAD; placed++) {
        PREFETCH(starts + bucket[placed + 2 * SORT_AHEAD] + 1);
        PREFETCH(scattered + starts[bucket[placed + SORT_AHEAD] + 1]);
        scattered[starts[bucket[placed] + 1]++] = member(&members, placed);
    }
    for (; placed < count; placed++)
        scattered[starts[bucket[placed] + 1]++] = member(&members, placed);
    to_columns(scattered, count, table.sorted.x, table.sorted.y, table.sorted.r, table.sorted.row);
    return table;
}

/* Every test writes one of these and only a hit keeps it, so the many misses cost no branch. */
struct hit {
    uint32_t row, position; /* of the circle, and of the vector that it was tested against */
    uint32_t lanes;
};

static void KERNEL(contacts_report)(const uint32_t *rows, const struct hit *hits, size_t count,
                                    struct pair_list *result)
{
    struct pair_list pairs = *result;
    for (const struct hit *hit = hits; hit < hits + count; hit++) {
        for (uint32_t lanes = hit->lanes; lanes; lanes &= lanes - 1, pairs.count++) {
            if (pairs.count >= pairs.capacity) {
                pairs.count += (uint64_t)ones_in(lanes);
                break;
            }
            uint32_t other = rows[hit->position + (uint32_t)zeros_below(lanes)];
            pairs.i[pairs.count] = hit->row < other ? hit->row : other;
            pairs.j[pairs.count] = hit->row < other ? other : hit->row;
        }
    }
    *result = pairs;
}

struct pair_search {
    struct bucket_table table;
    struct hit *hits;
    size_t hit_count;
    struct pair_list *pairs;
};

INLINE void test_span(struct pair_search *search, struct circle circle, uint32_t from, uint32_t to)
{
    const struct circle_columns *sorted = &search->table.sorted;
    do {
        vmask hit =
            circles_overlap(load(sorted->x + from) - circle.x, load(sorted->y + from) - circle.y,
                            load(sorted->r + from) + circle.r);
        uint32_t lanes = lane_bits(hit) & ((1u << (to - from < LANES ? to - from : LANES)) - 1);
        search->hits[search->hit_count] = (struct hit){circle.row, from, lanes};
        search->hit_count += lanes != 0;
        if (RARELY(search->hit_count == BATCH)) {
            KERNEL(contacts_report)(sorted->row, search->hits, BATCH, search->pairs);
            search->hit_count = 0;
        }
        from += LANES;
    } while (RARELY(from < to));
}

/* Tests the circles from position `from` to the end of bucket `last`, which may lie past the
 * table's end and then wraps to its start. */
INLINE void test_buckets(struct pair_search *search, struct circle circle, uint32_t from,
                         uint32_t last)
{
    const struct bucket_table *table = &search->table;
    if (RARELY(last > table->last_bucket)) {
        test_span(search, circle, from, table->starts[table->last_bucket + 1]);
        from = 0;
        last &= table->last_bucket;
    }
    test_span(search, circle, from, table->starts[last + 1]);
}

INLINE void test_three_buckets(struct pair_search *search, struct circle circle, uint32_t middle)
{
    uint32_t first = (middle - 1) & search->table.last_bucket;
    test_buckets(search, circle, search->table.starts[first], first + 2);
}

/* Tests a class against itself, and against the `smaller` circles that follow its own. */
static void KERNEL(contacts_in_class)(hm_workspace *workspace, struct size_class members,
                                      uint32_t smaller, struct pair_list *pairs)
{
    struct hit hits[BATCH];
    struct pair_search search = {KERNEL(contacts_sort)(workspace, members), hits, 0, pairs};
    const struct bucket_table *table = &search.table;
    const struct circle_columns own = table->sorted;
    uint32_t *buckets = workspace->buckets;
    /* Each pair is found once, since a circle is tested only against later ones in its row of
     * cells, and against the row below. */
    find_buckets(table, table->sorted.x, table->sorted.y, members.count, buckets);
    for (uint32_t i = 0; i < members.count; i++) {
        const struct circle circle = {own.x[i], own.y[i], own.r[i], own.row[i]};
        const uint32_t bucket = buckets[i];
        test_buckets(&search, circle, i + 1, bucket + 1);
        test_three_buckets(&search, circle, bucket + table->pitch);
    }
    const hm_circles all = members.circles;
    find_buckets(table, all.x + members.count, all.y + members.count, smaller, buckets);
    for (uint32_t k = 0; k < smaller; k++)
        for (uint32_t row = 0; row < 3; row++)
            test_three_buckets(&search, member(&members, members.count + k),
                               buckets[k] + (row - 1) * table->pitch);
    KERNEL(contacts_report)(table->sorted.row, hits, search.hit_count, pairs);
}

/* Classes are two steps of the exponent apart, counted down from the largest radius. */
INLINE vi class_of(vf r, float largest)
{
    vi steps = (as_bits(splat(largest)) - as_bits(abs_f(r))) >> 24;
    return pick_i(less(r, splat(TINY_RADIUS)), splat_i(TINY_CLASS), steps);
}

static void KERNEL(contacts_by_class)(hm_workspace *workspace, const struct query *query,
                                      float largest, struct pair_list *pairs)
{
    uint32_t *classes = workspace->buckets, ends[CLASS_COUNT + 1] = {0};
    for (size_t i = 0; i < query->count; i += LANES) {
        struct rows rows = load_rows(query, i);
        store_i(classes + i, pick_i(rows.live, class_of(rows.r, largest), splat_i(INVALID_CLASS)));
    }
    for (size_t i = 0; i < query->count; i++)
        ends[classes[i] + 1]++;
    for (int k = 0; k < CLASS_COUNT; k++)
        ends[k + 1] += ends[k];
    const struct circle_columns to = workspace->by_class;
    for (uint32_t i = 0; i < query->count; i++) {
        uint32_t place = ends[classes[i]]++;
        to.x[place] = query->x[i];
        to.y[place] = query->y[i];
        to.r[place] = query->r[i];
        to.row[place] = i;
    }
    for (uint32_t k = 0, start = 0; k < TINY_CLASS; start = ends[k++]) {
        struct size_class members = {
            {to.x + start, to.y + start, to.r + start}, to.row + start, ends[k] - start, 0};
        for (uint32_t i = start; i < ends[k]; i++)
            members.largest = to.r[i] > members.largest ? to.r[i] : members.largest;
        if (members.count > 0)
            KERNEL(contacts_in_class)(workspace, members, ends[TINY_CLASS] - ends[k], pairs);
    }
}

bool KERNEL(contacts)(hm_workspace *workspace, size_t count, hm_circles circles,
                      struct pair_list *pairs)
{
    hm_status status = HM_OK;
    const struct query query = {
        .count = count, .x = circles.x, .y = circles.y, .r = circles.r, .status = &status};
    vf least = splat(INFINITY), most = splat(0);
    for (size_t i = 0; i < count; i += LANES) {
        struct rows rows = load_rows(&query, i);
        least = pick(rows.live, min_f(least, rows.r), least);
        most = max_f(most, rows.r);
    }
    const float largest = fabsf(least_lane(-most));
    const struct size_class everyone = {circles, NULL, (uint32_t)count, largest};
    if (status == HM_OK && LANE(class_of(splat(least_lane(least)), largest), 0) == 0)
        KERNEL(contacts_in_class)(workspace, everyone, 0, pairs);
    else
        KERNEL(contacts_by_class)(workspace, &query, largest, pairs);
    return status == HM_OK;
}
