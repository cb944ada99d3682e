/* The kinds of release 1.0. Their checksums cover the whole of `struct answers`, so it must never
 * change. A later kind sums just the arrays that it fills. */
#include "golden.h"

struct answers {
    float numbers[3][ROWS];
    uint32_t counts[2][16 * ROWS];
    int32_t cells[2][ROWS];
    uint8_t bytes[ROWS];
};

#define ASK(name)                                                                                \
    static hm_status fill_##name(const struct scene *s, const hm_plan *plan, struct answers *a); \
    static hm_status name(const struct scene *s, const hm_plan *plan, uint64_t *sum)             \
    {                                                                                            \
        static struct answers answers;                                                           \
        memset(&answers, 0, sizeof answers);                                                     \
        hm_status status = fill_##name(s, plan, &answers);                                       \
        add_to_sum(sum, &answers, sizeof answers);                                               \
        return status;                                                                           \
    }                                                                                            \
    static hm_status fill_##name(const struct scene *s, const hm_plan *plan, struct answers *a)

ASK(point)
{
    return hm_point(plan, s->mask, ROWS, s->x, s->y, a->bytes);
}

ASK(circle)
{
    return hm_circle(plan, s->mask, s->index, ROWS, s->x, s->y, s->r, a->bytes);
}

ASK(distance)
{
    hm_distance(plan, s->mask, s->index, ROWS, s->x, s->y, NULL, a->numbers[0]);
    return hm_distance(plan, s->mask, s->index, ROWS, s->x, s->y, s->r, a->numbers[1]);
}

ASK(nearest)
{
    return hm_nearest(plan, s->mask, s->index, ROWS, s->x, s->y, a->numbers[0], a->numbers[1],
                      a->numbers[2]);
}

ASK(ray)
{
    return hm_ray(plan, s->mask, s->index, ROWS, s->x, s->y, s->dx, s->dy, a->numbers[0]);
}

ASK(cast)
{
    return hm_cast(plan, s->mask, s->index, ROWS, s->x, s->y, s->r, s->dx, s->dy, a->numbers[0]);
}

ASK(overlap)
{
    return hm_overlap(plan, s->mask, s->sprite, ROWS, s->whole_x, s->whole_y, a->counts[0]);
}

ASK(circle_pair)
{
    return hm_circle_pair(plan, ROWS - 1, &(hm_circles){s->dx, s->dy, s->r},
                          &(hm_circles){s->r + 1, s->dx + 1, s->r + 1}, a->bytes);
}

ASK(box_pair)
{
    return hm_box_pair(plan, ROWS - 2, &(hm_boxes){s->r, s->dy, s->r + 1, s->r + 2},
                       &(hm_boxes){s->dx, s->r + 1, s->r + 2, s->r}, a->bytes);
}

ASK(contacts)
{
    hm_workspace *workspace;
    uint64_t pairs = 0, room = COUNT(a->counts[0]);
    hm_status status = hm_workspace_create(ROWS, &workspace);
    if (status == HM_OK)
        status = hm_contacts(plan, workspace, ROWS, &(hm_circles){s->x, s->y, s->r}, room,
                             a->counts[0], a->counts[1], &pairs);
    for (; pairs < room; pairs++)
        a->counts[0][pairs] = a->counts[1][pairs] = 0;
    hm_workspace_destroy(workspace);
    return status;
}

/* Each policy in turn, from wherever the last one left the crowd. */
ASK(agents)
{
    (void)plan;
    hm_grid *grid = make_grid(s->mask, s->backend, 8, HM_CORNERS_BLOCK);
    uint64_t seed = 3;
    for (size_t i = 0; i < ROWS; i++) {
        do {
            a->cells[0][i] = draw_between(&seed, 0, WIDTH);
            a->cells[1][i] = draw_between(&seed, 0, HEIGHT);
        } while (!hm_grid_is_free(grid, a->cells[0][i], a->cells[1][i]));
        a->bytes[i] = HM_NO_DIRECTION;
    }
    hm_flow *flow;
    hm_status status = hm_flow_create(grid, &flow);
    if (status == HM_OK)
        status = hm_flow_build(flow, 3, a->cells[0], a->cells[1]);
    hm_step_options options = HM_STEP_OPTIONS;
    options.flow = flow;
    options.ticks = 21;
    for (int policy = 0; status == HM_OK && policy <= HM_POLICY_CHASE; policy++) {
        options.policy = (hm_policy)policy;
        status = hm_agents_step(grid, &options, ROWS, a->cells[0], a->cells[1], a->bytes);
        options.first_tick += options.ticks;
    }
    hm_flow_destroy(flow);
    hm_grid_destroy(grid);
    return status;
}

const struct golden goldens_1_0[] = {
    {"point", point, HM_METHOD_EXACT, 50, 0x59f7fef036ba6e33u},
    {"point bounds", point, HM_METHOD_BOUNDS, 50, 0x5b2547af6fb32ac6u},
    {"circle", circle, HM_METHOD_EXACT, 50, 0x0c83db98f5f7e62eu},
    {"circle ring", circle, HM_METHOD_RING, 50, 0xa9f469e2939422f0u},
    {"distance", distance, HM_METHOD_EXACT, 50, 0xfccf5208a401684cu},
    {"distance far", distance, HM_METHOD_EXACT, 900, 0xa06c681a5d78b35du},
    {"distance march", distance, HM_METHOD_MARCH, 120, 0x09692b0d4a987cfau},
    {"nearest", nearest, HM_METHOD_EXACT, 900, 0x9c62f91f4678b87cu},
    {"ray", ray, HM_METHOD_EXACT, 900, 0xa057e769c4e7d2b1u},
    {"ray march", ray, HM_METHOD_MARCH, 300, 0xedfa66295b4c19a9u},
    {"cast", cast, HM_METHOD_EXACT, 300, 0x799edcea8d6cbca5u},
    {"overlap", overlap, HM_METHOD_EXACT, 50, 0x3e12f1b9ff30ce4du},
    {"overlap bounds", overlap, HM_METHOD_BOUNDS, 50, 0x5406e2f49a03f414u},
    {"circle pair", circle_pair, HM_METHOD_EXACT, 50, 0xe04c941de18b5729u},
    {"box pair", box_pair, HM_METHOD_EXACT, 50, 0x0e32d644fd1c1e8fu},
    {"contacts", contacts, HM_METHOD_EXACT, 50, 0x551171b3acd82d2eu},
    {"agents", agents, HM_METHOD_EXACT, 50, 0xd9fc270aa4342746u},
    {0},
};
