/* The settings of queries, and when each plays a part. */
#include "workloads/common/generate.h"
#include "workloads/queries/queries.h"

static bool has_two_shapes(const struct bench_case *work)
{
    return kind_with_radius(case_kind(work), false) != kind_with_radius(case_kind(work), true);
}

#define PREDICATE(name, condition)                  \
    static bool name(const struct bench_case *work) \
    {                                               \
        const struct kind *kind = case_kind(work);  \
        return (condition);                         \
    }

/* clang-format off */
PREDICATE(takes_samples, kind_takes(kind, (hm_method)work->method, TAKES_SAMPLES))
PREDICATE(takes_step, kind_takes(kind, (hm_method)work->method, TAKES_STEP))
PREDICATE(takes_reach, kind_takes(kind, (hm_method)work->method, TAKES_REACH))
PREDICATE(takes_slides, kind_takes(kind, (hm_method)work->method, TAKES_SLIDES))
PREDICATE(takes_points, kind_takes(kind, (hm_method)work->method, TAKES_POINTS))
PREDICATE(takes_climb, kind->takes & TAKES_CLIMB)
PREDICATE(has_platforms, kind->takes & TAKES_CLIMB && work->platforms)
PREDICATE(has_map, kind->needs & NEEDS_MAP)
PREDICATE(has_sprite, kind->needs & NEEDS_SPRITE)
PREDICATE(has_footprint, kind->needs & NEEDS_FOOTPRINT)
PREDICATE(has_beams, kind->width)
PREDICATE(draws_on_map, draws_rows(work) && kind->needs & NEEDS_MAP)
PREDICATE(draws_moving_bodies, draws_on_map(work) && (work->placement == PLACEMENT_MOVING || kind_has_input(kind, COLUMN_MOVE_X)))
PREDICATE(draws_directions, draws_moving_bodies(work) || (draws_rows(work) && kind_has_input(kind, COLUMN_DX)))
PREDICATE(draws_moving_boxes, draws_on_map(work) && kind_has_input(kind, COLUMN_SIZE))
PREDICATE(draws_upright, work->upright && draws_on_map(work) && kind->needs & NEEDS_FOOTPRINT)
PREDICATE(draws_whole_pixels, work->whole_pixels && draws_on_map(work) && (has_footprint(work) || draws_moving_boxes(work) || kind_has_input(kind, COLUMN_RADIUS)))
PREDICATE(draws_motions, draws_rows(work) && kind->joins_poses)
PREDICATE(draws_steps, draws_moving_bodies(work) || (draws_rows(work) && kind->joins_poses))
PREDICATE(gives_lengths, kind->answers[0].type == TYPE_FLOAT)
PREDICATE(gives_hits, kind->answers[0].role == COLUMN_HIT)
PREDICATE(has_depth, kind->depth)
PREDICATE(can_tunnel, kind->tunnels)

const struct setting max_error_setting = {
    SETTING("max-error", FIELD_LENGTH, max_error, "PX", "the budget for a distance's error, at p99", BUDGET_SETTINGS, PART_BUDGET),
    LIMITS(0, HM_MAX_COORDINATE)};
const struct setting max_miss_setting = {
    SETTING("max-miss", FIELD_REAL, max_miss, "PERCENT", "the budget for missed collisions", BUDGET_SETTINGS, PART_BUDGET),
    LIMITS(0, 100)};
const struct setting max_depth_setting = {
    SETTING("max-depth", FIELD_LENGTH, max_depth, "PX", "the budget for how far a wall reaches into a circle unnoticed, at p99", BUDGET_SETTINGS, PART_BUDGET),
    LIMITS(0, HM_MAX_COORDINATE)};
const struct setting max_tunnel_setting = {
    SETTING("max-tunnel", FIELD_REAL, max_tunnel, "PERCENT", "the budget for rays and casts that answer beyond their first wall", BUDGET_SETTINGS, PART_BUDGET),
    LIMITS(0, 100)};

const struct setting_use query_settings[] = {
    {&method_setting, NULL},
    {&shape_setting, has_two_shapes},
    {&samples_setting, takes_samples},
    {&step_setting, takes_step},
    {OWN(SETTING("points", FIELD_POLYGON, points, "POINTS", "the hot spots that a footprint's method points tests, as [[x,y],...]", SAMPLING_SETTINGS, PART_METHOD),
         .lists = true, .repeats = true), takes_points},
    {&reach_setting, takes_reach},
    {&outside_setting, has_map},
    {OWN(SETTING("sprite", FIELD_PATH, sprite, "MAP", "the sprite for overlap, in place of a 64 x 64 ship", KIND_SETTINGS, PART_ROWS),
         .repeats = true), has_sprite},
    {OWN(SETTING("footprint", FIELD_POLYGON, footprint, "POLYGON", "a body's corners around its origin, as Nav2 writes them", KIND_SETTINGS, PART_ROWS),
         LIMITS(3, HM_MAX_CORNERS), .usual = "[[10,6],[-10,6],[-10,-6],[10,-6]]", .lists = true, .repeats = true), has_footprint},
    {OWN(SETTING("beams", FIELD_INTEGER, beams, "N", "a scan's rays", KIND_SETTINGS, PART_ROWS),
         LIMITS(1, HM_MAX_BEAMS), .usual = "61", .lists = true), has_beams},
    {OWN(SETTING("fov", FIELD_REAL, fov, "RADIANS", "the angle from a scan's first beam to its last", KIND_SETTINGS, PART_QUESTION),
         LIMITS(0, 6.2832), .usual = "4.71238898038469", .lists = true), has_beams},
    {OWN(SETTING("slides", FIELD_INTEGER, slides, "N", "how many times a move slides on; 0 stops it at the first wall", KIND_SETTINGS, PART_QUESTION),
         LIMITS(0, HM_MAX_SLIDES), .usual = "4", .lists = true), takes_slides},
    {OWN(SETTING("climb", FIELD_INTEGER, climb, "PX", "the highest step that a walk takes, up or down", KIND_SETTINGS, PART_QUESTION),
         LIMITS(0, HM_MAX_CLIMB), .usual = "2", .lists = true), takes_climb},
    {OWN(SETTING("platforms", FIELD_PATH, platforms, "MAP", "a walk's one-way platforms: a second map, read as the first is", KIND_SETTINGS, PART_QUESTION),
         .repeats = true), takes_climb},
    {OWN(SETTING("platform-layer", FIELD_TEXT, platform_layer, "NAME", "their layers in a Tiled or LDtk map, in place of --layer", KIND_SETTINGS, PART_QUESTION),
         .repeats = true, .joined_by = ","), has_platforms},
    {OWN(SETTING("platform-where", FIELD_TEXT, platform_where, "NAME[=VALUE]", "their property or class, in place of --where", KIND_SETTINGS, PART_QUESTION),
         .repeats = true), has_platforms},
    {&queries_setting, draws_rows},
    {&batches_setting, draws_rows},
    {&input_setting, NULL},
    {OWN(SETTING("placement", FIELD_CHOICE, placement, NULL, "where generated queries lie; unless given, anywhere for the kinds point and signed", BATCH_SETTINGS, PART_ROWS),
         .field.choices = CHOICES("free", "near-wall", "anywhere", "moving"), .lists = true, .in_title = true), draws_on_map},
    {OWN(SETTING("speed", FIELD_LENGTH, speed, "PX", "how far a generated body goes in one step: in a move or a motion, or for the placement moving", BATCH_SETTINGS, PART_ROWS),
         LIMITS(0, HM_MAX_REACH), .usual = "1", .lists = true), draws_steps},
    {OWN(SETTING("aim", FIELD_CHOICE, aim, NULL, "which way generated rays, casts and steps go", BATCH_SETTINGS, PART_ROWS),
         .field.choices = CHOICES("any", "axes"), .lists = true), draws_directions},
    {OWN(SETTING("upright", FIELD_FLAG, upright, NULL, "never turn generated footprints", BATCH_SETTINGS, PART_ROWS)), draws_upright},
    {OWN(SETTING("whole-pixels", FIELD_FLAG, whole_pixels, NULL, "put generated bodies at whole pixels", BATCH_SETTINGS, PART_ROWS)), draws_whole_pixels},
    {OWN(SETTING("turn", FIELD_REAL, turn, "RADIANS", "how far a generated motion turns, to either side, as it drives --speed ahead", BATCH_SETTINGS, PART_ROWS),
         LIMITS(0, 3.1416), .usual = "0.2", .lists = true, .in_title = true), draws_motions},
    {&radius_setting, needs_radii},
    {OWN(SETTING("box-width", FIELD_REAL, box_width, "PX", "the width of generated moving boxes, in place of twice a radius", BATCH_SETTINGS, PART_ROWS),
         LIMITS(0, HM_MAX_SIDE), .lists = true), draws_moving_boxes},
    {OWN(SETTING("box-height", FIELD_REAL, box_height, "PX", "their height", BATCH_SETTINGS, PART_ROWS),
         LIMITS(0, HM_MAX_SIDE), .lists = true), draws_moving_boxes},
    {&seed_setting, draws_rows},
    {&max_error_setting, gives_lengths},
    {&max_miss_setting, gives_hits},
    {&max_depth_setting, has_depth},
    {&max_tunnel_setting, can_tunnel},
    {0},
};
/* clang-format on */
