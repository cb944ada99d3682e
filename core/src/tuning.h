/* Every threshold that picks a route through a kernel. None of them changes an answer.
 *
 * A gain is the time without the route over the time with it, on the rows that it is for: first
 * with AVX-512, then with AVX2. They come from interleaved runs on an AMD Zen 5 with 32 MB of L3.
 * A route needs a gain of 1.15 to stay, and a case in data/suites/ci.json that takes it. */
#ifndef HM_TUNING_H
#define HM_TUNING_H

/* ---- Small batches ---- */

/* Up to this many rows get their gaps one by one (1.65, 1.45), and take the scalar kernels for
 * points and marches (1.4, 1.4). */
#define FEW_ROWS 2

/* Up to this many rays are followed one by one: those of a small batch (1.9, 1.9 for one ray, and
 * 1.1, 1.1 for four), and the last of a large one (1.3, 1.2 in batches of 64). */
#define FEW_RAYS 4

/* The same for casts: a small batch (2.4, 2.3 for one cast, and 1.25, 1.15 for four), and the last
 * of a large one (1.35, 1.25 in batches of 16). */
#define FEW_CASTS 6
#define LAST_CASTS 3

/* ---- Large masks; see sample.c ---- */

/* Beyond this many pixels, the index does not fit in cache. Searches on the mask alone then
 * prefetch its rows (1.4, 1.3). In a long call, marches (2.8, 2.6) and rings (1.4, 1.05) take their
 * samples from the mask, and sample.c looks at how the rows lie. */
#define CACHED_PIXELS (1 << 22)

/* A call with fewer rows, such as a game's bodies from frame to frame, is taken to find its part
 * of the index in cache. That saves it the prefetches (1.15, 1.15). */
#define CACHED_ROWS 4096

#define SAMPLED_ROWS 32

/* Rows are scattered if the box around the sample has more pixels than this. Rays then prefetch
 * from the index (1.2, 1.4), and distances go by rows of runs in place of windows (with AVX-512,
 * 1.2 in caves, and 2 where most rows are buried or far from walls). Rows that lie close together
 * are quicker without prefetches (1.4, 1.3). */
#define SCATTERED_AREA (CACHED_PIXELS / 2)

/* Scattered rows are in the open if all but MOST_NEAR_WALLS of the sample are OPEN_GAP from any
 * wall. Bodies then ask the mask's blocks in place of the index (2.2, 1.85 for circles, and
 * 1.55, 1.3 for casts). */
#define OPEN_GAP 48
#define MOST_NEAR_WALLS 6

/* ---- Gaps ---- */

/* A gap that may be longer than this is found from the index's flanks (11, 13). Such circles skip
 * the index's other tables (1.35, 1.3). */
#define LONG_GAP 61.0f

/* On the mask alone, rows are scanned out to this radius, and the quadtree is searched beyond. A
 * gap that is probably over PROBE_GAP skips the last scans if the quadtree shows them to be empty
 * (1.15, 1.35). */
#define ROW_SCAN_RADIUS 128
#define PROBE_GAP 96.0f

/* A buried point is first scanned all round if a tile with a free pixel is as near as this
 * (1.65, 1.7 in thin walls). Deeper ones are scanned band by band (2.6, 3.4). */
#define SHALLOW_TILE 10.0f

/* Signed distance lists its free points apart if more than one in this many is buried (1.3, 1.3
 * without an index). */
#define BURIED_SHARE 8

/* Beyond the index's range, a march whose reach is over this starts from its exact gap (3.9, 4.1
 * where it samples the mask). One that samples the index gets as far as the second by a ring or
 * two, which is quicker (1.7, 1.65 with few samples, in the open). */
#define LONG_MARCH 62.0f
#define LONG_INDEXED_MARCH 93.0f

/* ---- Rays and casts ---- */

/* A ray that has made this many jumps, or up to twice as many, is creeping along a wall, and is
 * finished on the mask (1.65, 1.3, and 3.6, 2.9 without an index). */
#define CREEPING_JUMPS 32

/* Rays with a longer reach, or with no index, make two jumps between compactions (1.15, 1.1, and
 * 1.05, 1.2 without an index). */
#define LONG_REACH 128

/* A cast with less clearance than this takes a leg (4.2, 3.5 over finishing it alone), unless its
 * direction is within LEAST_SLANT of an axis. */
#define CAST_NEAR_WALL 1.5f
#define LEAST_SLANT 0x1p-8f

/* A single cast within this of an axis tests 32 lines of faces at once (1.3, 1.25). One exactly
 * along an axis tests the whole band of pixels in its way (1.45, 1.45). */
#define NEAR_AXIS 0x1p-5

/* A cast of a larger radius also asks the mask's blocks, which see further than the index's
 * corners (2.7, 2.7). */
#define LARGEST_ON_INDEX 54.0f

/* ---- Other shapes ---- */

/* A ring with this many samples or more is sampled from a patch in registers (2.3, 1.3). */
#define PATCH_SAMPLES 6

/* A convex footprint with up to this many slopes is drawn without first looking for a solid pixel
 * under it (1.6, 1.2). */
#define FEW_EDGES 8

/* A box with this many grid lines ahead leaps over those that it can (1.6, 1.6 for moves of 100
 * pixels). Where it cannot, it crosses as many one by one before it tries again. */
#define LEAP_LINES 6

/* A walking box with this many columns ahead strides over level ground (30, 30 for 1,000). */
#define STRIDE_COLUMNS 4

/* For a clearance that exceeds a cell's area by more than this, a grid sweeps the mask's columns in
 * place of testing a circle for each cell (1.7, 2.8 for 12 pixels). */
#define SWEPT_CLEARANCE 8

/* A push finds its free corner in the index (5.2, 4.9) out to this range, and on the mask beyond.
 * A box with more than FEW_CORNER_ROWS is first sifted by every few rows (1.2, 1.15). */
#define WIDEST_LOOK_UP 248
#define FEW_CORNER_ROWS 20

/* On the mask, a square of corners with this side, and at least as far away, is eroded before it is
 * searched (150, 150 on a checkerboard). Smaller and nearer ones are quicker without. */
#define ERODED_SIDE 64

/* A move keeps listing bodies near walls until its list has less room than this (1.35, 1.2). */
#define LEAST_ROOM 64

/* The counting sort of more circles than this prefetches (1.3, 1.3 for a million). */
#define CACHED_CIRCLES 16384

/* Random agents in the open take eight ticks at once (1.5, 1.4). When too few are in the open,
 * this many such chances are passed up. */
#define SKIP_PAUSE 31

/* A flow is repaired if no target has gone further than this many moves. The repair gives up when
 * it has cost about as much as a search: after one move across a border for every so many cells,
 * without and with cell costs. Each time in a row that it does, more builds go straight to the
 * search, up to a limit. */
#define FURTHEST_REPAIR 8
#define CELLS_PER_OFFER 8
#define CELLS_PER_COSTED_OFFER 4
#define LONGEST_REPAIR_PAUSE 31

#endif
