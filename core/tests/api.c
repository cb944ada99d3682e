/* What the manual shows of the API: numbers, which JavaScript spells out, prototypes and defaults.
 * All but the defaults are checked as this file compiles. */
#include <string.h>

#include "hitmask.h"

#define NUMBER(name, value) _Static_assert((name) == (value), #name)
/* NOLINTBEGIN(bugprone-macro-parentheses): they are parts of a type */
#define FUNCTION(result, name, parameters) \
    _Static_assert(_Generic(name, result(*) parameters : 1, default : 0), #name)
/* NOLINTEND(bugprone-macro-parentheses) */

NUMBER(HM_OK, 0);
NUMBER(HM_INVALID_ROWS, 1);
NUMBER(HM_BAD_ARGUMENT, 2);
NUMBER(HM_OVER_LIMIT, 3);
NUMBER(HM_NO_MEMORY, 4);
NUMBER(HM_UNSUPPORTED, 5);
NUMBER(HM_STALE, 6);
NUMBER(HM_BUFFER_TOO_SMALL, 7);
NUMBER(HM_BLOCKED, 8);
NUMBER(HM_BAD_BUILD, 9);

NUMBER(HM_BACKEND_AUTO, 0);
NUMBER(HM_BACKEND_SCALAR, 1);
NUMBER(HM_BACKEND_AVX2, 2);
NUMBER(HM_BACKEND_NEON, 3);
NUMBER(HM_BACKEND_AVX512, 4);
NUMBER(HM_BACKEND_SIMD128, 5);

NUMBER(HM_FREE, 0);
NUMBER(HM_SOLID, 1);

NUMBER(HM_LSB_FIRST, 0);
NUMBER(HM_MSB_FIRST, 1);

NUMBER(HM_METHOD_EXACT, 0);
NUMBER(HM_METHOD_BOUNDS, 1);
NUMBER(HM_METHOD_RING, 2);
NUMBER(HM_METHOD_MARCH, 3);
NUMBER(HM_METHOD_SUBSTEP, 4);
NUMBER(HM_METHOD_OUTLINE, 5);

NUMBER(HM_RIGHT, 0);
NUMBER(HM_LEFT, 1);
NUMBER(HM_DOWN, 2);
NUMBER(HM_UP, 3);
NUMBER(HM_DOWN_RIGHT, 4);
NUMBER(HM_UP_LEFT, 5);
NUMBER(HM_DOWN_LEFT, 6);
NUMBER(HM_UP_RIGHT, 7);
NUMBER(HM_NO_DIRECTION, 255);
NUMBER(HM_NO_PIXEL, -2147483647 - 1);

NUMBER(HM_CORNERS_ALLOW, 0);
NUMBER(HM_CORNERS_BLOCK, 1);

NUMBER(HM_POLICY_FIRST_FREE, 0);
NUMBER(HM_POLICY_RANDOM, 1);
NUMBER(HM_POLICY_PERSISTENT, 2);
NUMBER(HM_POLICY_UNIFORM, 3);
NUMBER(HM_POLICY_CHASE, 4);
NUMBER(HM_POLICY_CHOSEN, 5);
NUMBER(HM_POLICY_SEEK, 6);

NUMBER(HM_CONFLICTS_PASS, 0);
NUMBER(HM_CONFLICTS_WAIT, 1);
NUMBER(HM_CONFLICTS_YIELD, 2);

NUMBER(HM_ROUTES_SHORTEST, 0);
NUMBER(HM_ROUTES_LANES, 1);
NUMBER(HM_ROUTES_TRAFFIC, 2);

FUNCTION(const char *, hm_version, (void));
FUNCTION(const char *, hm_status_text, (hm_status));
FUNCTION(const char *, hm_backend_name, (hm_backend));
FUNCTION(bool, hm_backend_available, (hm_backend));
FUNCTION(hm_backend, hm_backend_best, (void));
FUNCTION(hm_status, hm_mask_create, (int32_t, int32_t, hm_fill, hm_mask **));
FUNCTION(hm_status, hm_mask_from_bytes,
         (const void *, int32_t, int32_t, ptrdiff_t, hm_fill, hm_mask **));
FUNCTION(hm_status, hm_mask_from_bits,
         (const void *, int32_t, int32_t, ptrdiff_t, hm_bit_order, hm_fill, hm_mask **));
FUNCTION(void, hm_mask_destroy, (hm_mask *));
FUNCTION(int32_t, hm_mask_width, (const hm_mask *));
FUNCTION(int32_t, hm_mask_height, (const hm_mask *));
FUNCTION(size_t, hm_mask_memory, (const hm_mask *));
FUNCTION(hm_fill, hm_mask_pixel, (const hm_mask *, int32_t, int32_t));
FUNCTION(hm_box, hm_mask_bounds, (const hm_mask *));
FUNCTION(hm_status, hm_mask_fill_pixel, (hm_mask *, int32_t, int32_t, hm_fill));
FUNCTION(hm_status, hm_mask_fill_box, (hm_mask *, hm_box, hm_fill));
FUNCTION(hm_status, hm_mask_fill_disc, (hm_mask *, float, float, float, hm_fill));
FUNCTION(hm_status, hm_mask_fill_mask, (hm_mask *, const hm_mask *, int32_t, int32_t, hm_fill));
FUNCTION(hm_status, hm_index_create, (const hm_mask *, const hm_index_options *, hm_index **));
FUNCTION(void, hm_index_destroy, (hm_index *));
FUNCTION(hm_status, hm_index_update, (hm_index *));
FUNCTION(size_t, hm_index_memory, (const hm_index *));
FUNCTION(hm_status, hm_plan_create, (const hm_plan_options *, hm_plan **));
FUNCTION(void, hm_plan_destroy, (hm_plan *));
FUNCTION(hm_status, hm_point,
         (const hm_plan *, const hm_mask *, size_t, const float *, const float *, uint8_t *));
FUNCTION(hm_status, hm_circle,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const float *, const float *,
          const float *, uint8_t *));
FUNCTION(hm_status, hm_distance,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const float *, const float *,
          const float *, float *));
FUNCTION(hm_status, hm_nearest,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const float *, const float *,
          float *, float *, float *));
FUNCTION(hm_status, hm_ray,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const float *, const float *,
          const float *, const float *, float *));
FUNCTION(hm_status, hm_cast,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const float *, const float *,
          const float *, const float *, const float *, float *));
FUNCTION(hm_status, hm_overlap,
         (const hm_plan *, const hm_mask *, const hm_mask *, size_t, const float *, const float *,
          uint32_t *));
FUNCTION(hm_status, hm_circle_pair,
         (const hm_plan *, size_t, const hm_circles *, const hm_circles *, uint8_t *));
FUNCTION(hm_status, hm_box_pair,
         (const hm_plan *, size_t, const hm_boxes *, const hm_boxes *, uint8_t *));
FUNCTION(hm_status, hm_workspace_create, (size_t, hm_workspace **));
FUNCTION(void, hm_workspace_destroy, (hm_workspace *));
FUNCTION(size_t, hm_workspace_memory, (const hm_workspace *));
FUNCTION(hm_status, hm_contacts,
         (const hm_plan *, hm_workspace *, size_t, const hm_circles *, uint64_t, uint32_t *,
          uint32_t *, uint64_t *));
FUNCTION(hm_status, hm_grid_create, (const hm_mask *, const hm_grid_options *, hm_grid **));
FUNCTION(void, hm_grid_destroy, (hm_grid *));
FUNCTION(hm_status, hm_grid_update, (hm_grid *));
FUNCTION(hm_status, hm_grid_set_costs, (hm_grid *, const uint8_t *, ptrdiff_t));
FUNCTION(int32_t, hm_grid_width, (const hm_grid *));
FUNCTION(int32_t, hm_grid_height, (const hm_grid *));
FUNCTION(size_t, hm_grid_memory, (const hm_grid *));
FUNCTION(bool, hm_grid_is_free, (const hm_grid *, int32_t, int32_t));
FUNCTION(hm_status, hm_grid_move, (const hm_grid *, hm_direction, int32_t *, int32_t *));
FUNCTION(hm_status, hm_flow_create, (const hm_grid *, hm_flow **));
FUNCTION(void, hm_flow_destroy, (hm_flow *));
FUNCTION(hm_status, hm_flow_build, (hm_flow *, size_t, const int32_t *, const int32_t *));
FUNCTION(size_t, hm_flow_memory, (const hm_flow *));
FUNCTION(hm_status, hm_agents_step,
         (const hm_grid *, const hm_step_options *, size_t, int32_t *, int32_t *, uint8_t *));
FUNCTION(hm_status, hm_sight,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const float *, const float *,
          const float *, const float *, uint8_t *));

FUNCTION(hm_status, hm_mask_to_bytes, (const hm_mask *, hm_box, void *, ptrdiff_t));
FUNCTION(hm_status, hm_mask_fill_polygon,
         (hm_mask *, size_t, const float *, const float *, hm_fill));
FUNCTION(hm_status, hm_mask_copy_box, (hm_mask *, hm_box, const hm_mask *, int32_t, int32_t));
FUNCTION(hm_status, hm_ray_hit,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const float *, const float *,
          const float *, const float *, const hm_ray_hits *));
FUNCTION(hm_status, hm_move,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const hm_circles *,
          const float *, const float *, const hm_moves *));
FUNCTION(hm_status, hm_push,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const float *, const float *,
          const float *, float *, float *));
FUNCTION(hm_status, hm_box_move,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const hm_boxes *,
          const float *, const float *, const hm_moves *));
FUNCTION(hm_status, hm_walk,
         (const hm_plan *, const hm_mask *, const hm_mask *, size_t, const hm_boxes *,
          const float *, const float *, const hm_moves *));
FUNCTION(hm_move_end, hm_walk_one,
         (const hm_plan *, const hm_mask *, const hm_mask *, float, float, float, float, float,
          float, hm_status *));
FUNCTION(hm_status, hm_polygon_create, (size_t, const float *, const float *, hm_polygon **));
FUNCTION(void, hm_polygon_destroy, (hm_polygon *));
FUNCTION(hm_status, hm_footprint,
         (const hm_plan *, const hm_mask *, const hm_index *, const hm_polygon *, size_t,
          const float *, const float *, const float *, uint8_t *));
FUNCTION(hm_status, hm_footprint_distance,
         (const hm_plan *, const hm_mask *, const hm_index *, const hm_polygon *, size_t,
          const float *, const float *, const float *, float *));
FUNCTION(hm_status, hm_motion,
         (const hm_plan *, const hm_mask *, const hm_index *, const hm_polygon *, size_t,
          const hm_poses *, const hm_poses *, uint8_t *));
FUNCTION(hm_status, hm_scan,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const float *, size_t,
          const float *, const float *, const float *, float *));
FUNCTION(hm_status, hm_signed,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const float *, const float *,
          float *, float *, float *));
FUNCTION(hm_status, hm_normal,
         (const hm_plan *, const hm_mask *, const hm_index *, size_t, const float *, const float *,
          const float *, float *, float *));
FUNCTION(hm_status, hm_flow_read,
         (const hm_flow *, size_t, const int32_t *, const int32_t *, uint8_t *, float *));

FUNCTION(hm_status, hm_distance_field,
         (const hm_mask *, const hm_field_options *, float *, ptrdiff_t));

FUNCTION(bool, hm_point_one, (const hm_plan *, const hm_mask *, float, float, hm_status *));
FUNCTION(bool, hm_circle_one,
         (const hm_plan *, const hm_mask *, const hm_index *, float, float, float, hm_status *));
FUNCTION(float, hm_distance_one,
         (const hm_plan *, const hm_mask *, const hm_index *, float, float, float, hm_status *));
FUNCTION(hm_wall_point, hm_nearest_one,
         (const hm_plan *, const hm_mask *, const hm_index *, float, float, hm_status *));
FUNCTION(float, hm_ray_one,
         (const hm_plan *, const hm_mask *, const hm_index *, float, float, float, float,
          hm_status *));
FUNCTION(hm_ray_stop, hm_ray_hit_one,
         (const hm_plan *, const hm_mask *, const hm_index *, float, float, float, float,
          hm_status *));
FUNCTION(bool, hm_sight_one,
         (const hm_plan *, const hm_mask *, const hm_index *, float, float, float, float,
          hm_status *));
FUNCTION(float, hm_cast_one,
         (const hm_plan *, const hm_mask *, const hm_index *, float, float, float, float, float,
          hm_status *));
FUNCTION(uint32_t, hm_overlap_one,
         (const hm_plan *, const hm_mask *, const hm_mask *, float, float, hm_status *));
FUNCTION(hm_move_end, hm_move_one,
         (const hm_plan *, const hm_mask *, const hm_index *, float, float, float, float, float,
          hm_status *));
FUNCTION(hm_vector, hm_push_one,
         (const hm_plan *, const hm_mask *, const hm_index *, float, float, float, hm_status *));
FUNCTION(hm_move_end, hm_box_move_one,
         (const hm_plan *, const hm_mask *, const hm_index *, float, float, float, float, float,
          float, hm_status *));
FUNCTION(bool, hm_footprint_one,
         (const hm_plan *, const hm_mask *, const hm_index *, const hm_polygon *, float, float,
          float, hm_status *));
FUNCTION(float, hm_footprint_distance_one,
         (const hm_plan *, const hm_mask *, const hm_index *, const hm_polygon *, float, float,
          float, hm_status *));
FUNCTION(bool, hm_motion_one,
         (const hm_plan *, const hm_mask *, const hm_index *, const hm_polygon *, float, float,
          float, float, float, float, hm_status *));
FUNCTION(hm_gradient, hm_signed_one,
         (const hm_plan *, const hm_mask *, const hm_index *, float, float, hm_status *));
FUNCTION(hm_vector, hm_normal_one,
         (const hm_plan *, const hm_mask *, const hm_index *, float, float, float, hm_status *));

FUNCTION(hm_status, hm_crowd_create,
         (const hm_grid *, size_t, const hm_crowd_options *, hm_crowd **));
FUNCTION(hm_status, hm_crowd_place,
         (hm_crowd *, size_t, const uint32_t *, const int32_t *, const int32_t *));
FUNCTION(hm_status, hm_crowd_set_goals,
         (hm_crowd *, size_t, const uint32_t *, const int32_t *, const int32_t *));
FUNCTION(hm_status, hm_crowd_step, (hm_crowd *, const uint8_t *));
FUNCTION(hm_crowd_state, hm_crowd_read, (const hm_crowd *));

int main(void)
{
    const hm_index_options index = HM_INDEX_OPTIONS;
    const hm_plan_options plan = HM_PLAN_OPTIONS;
    const hm_grid_options grid = HM_GRID_OPTIONS;
    const hm_step_options step = HM_STEP_OPTIONS;
    bool kept = index.backend == HM_BACKEND_AUTO && !index.rays &&
                plan.backend == HM_BACKEND_AUTO && plan.method == HM_METHOD_EXACT &&
                plan.samples == 20 && plan.step == 1 && plan.reach == HM_DEFAULT_REACH &&
                grid.backend == HM_BACKEND_AUTO && grid.cell == 1 && grid.directions == 4 &&
                grid.corners == HM_CORNERS_ALLOW && step.policy == HM_POLICY_RANDOM &&
                step.seed == 1 && step.first_tick == 0 && step.ticks == 1 &&
                step.first_agent == 0 && !step.flow && !step.exclusive;
    kept = kept && plan.slides == 4 && grid.clearance == 0;
    kept = kept && plan.climb == 2 && plan.points == 0 && HM_METHOD_POINTS == 6;
    const hm_field_options field = HM_FIELD_OPTIONS;
    kept = kept && field.backend == HM_BACKEND_AUTO && !field.is_signed;
    const hm_crowd_options crowd = HM_CROWD_OPTIONS;
    kept = kept && crowd.policy == HM_POLICY_SEEK && crowd.conflicts == HM_CONFLICTS_YIELD &&
           crowd.routes == HM_ROUTES_SHORTEST && crowd.goals == 0 && crowd.seed == 1;
    /* The library's version must be the build's, which names the soname and the pkg-config file. */
    return !kept || strcmp(hm_version(), PROJECT_VERSION) != 0;
}
