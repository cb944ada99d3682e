/* The kinds that release 1.1 added. */
#include "golden.h"

#define ASK(name) static hm_status name(const struct scene *s, const hm_plan *plan, uint64_t *sum)

ASK(sight)
{
    float x2[ROWS], y2[ROWS];
    uint8_t hit[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        x2[i] = s->x[i] + 32 * s->dx[i];
        y2[i] = s->y[i] + 32 * s->dy[i];
    }
    hm_status status = hm_sight(plan, s->mask, s->index, ROWS, s->x, s->y, x2, y2, hit);
    add_to_sum(sum, hit, sizeof hit);
    return status;
}

static float answers[4][ROWS];

/* NaNs may differ in their sign and payload from one processor to the next. */
static hm_status sum_answers(hm_status status, size_t columns, uint64_t *sum)
{
    for (size_t c = 0; c < columns; c++)
        for (size_t i = 0; i < ROWS; i++)
            add_to_sum(sum, answers[c][i] == answers[c][i] ? &answers[c][i] : &(float){-1},
                       sizeof(float));
    return status;
}

static const hm_moves moves = {answers[0], answers[1], answers[2], answers[3]};

ASK(move)
{
    return sum_answers(hm_move(plan, s->mask, s->index, ROWS, &(hm_circles){s->x, s->y, s->r},
                               s->dx, s->dy, &moves),
                       4, sum);
}

ASK(push)
{
    return sum_answers(
        hm_push(plan, s->mask, s->index, ROWS, s->x, s->y, s->r, answers[0], answers[1]), 2, sum);
}

ASK(box_move)
{
    return sum_answers(hm_box_move(plan, s->mask, s->index, ROWS,
                                   &(hm_boxes){s->x, s->y, s->r, s->r}, s->dx, s->dy, &moves),
                       4, sum);
}

ASK(substep)
{
    return sum_answers(
        hm_cast(plan, s->mask, s->index, ROWS, s->x, s->y, s->r, s->dx, s->dy, answers[0]), 1, sum);
}

ASK(signed_distance)
{
    return sum_answers(
        hm_signed(plan, s->mask, s->index, ROWS, s->x, s->y, answers[0], answers[1], answers[2]), 3,
        sum);
}

ASK(normal)
{
    return sum_answers(
        hm_normal(plan, s->mask, s->index, ROWS, s->x, s->y, s->r, answers[0], answers[1]), 2, sum);
}

ASK(scan)
{
    enum { BEAMS = 19, POSES = ROWS / BEAMS };
    memset(answers, 0, sizeof answers);
    return sum_answers(
        hm_scan(plan, s->mask, s->index, BEAMS, s->dy, POSES, s->x, s->y, s->dx, answers[0]), 1,
        sum);
}

ASK(ray_hit)
{
    int32_t pixels[2][ROWS];
    const hm_ray_hits hits = {answers[0], pixels[0], pixels[1], answers[1], answers[2]};
    hm_status status = hm_ray_hit(plan, s->mask, s->index, ROWS, s->x, s->y, s->dx, s->dy, &hits);
    add_to_sum(sum, pixels, sizeof pixels);
    return sum_answers(status, 3, sum);
}

ASK(footprint)
{
    const float x[] = {-10, 12, 4, 12, -10}, y[] = {-6, -7, 0, 7, 6};
    uint8_t hit[ROWS] = {0};
    hm_polygon *polygon;
    hm_polygon_create(COUNT(x), x, y, &polygon);
    hm_status status = hm_footprint(plan, s->mask, s->index, polygon, ROWS, s->x, s->y, s->dx, hit);
    hm_polygon_destroy(polygon);
    add_to_sum(sum, hit, sizeof hit);
    return status;
}

const struct golden goldens_1_1[] = {
    {"sight", sight, HM_METHOD_EXACT, 50, 0x3eea9cc7fdac21b3u},
    {"sight march", sight, HM_METHOD_MARCH, 50, 0x6b714a40c32648ffu},
    {"move", move, HM_METHOD_EXACT, 30, 0x430bd43ff7278e59u},
    {"push", push, HM_METHOD_EXACT, 30, 0x34295c2bb964eac3u},
    {"box-move", box_move, HM_METHOD_EXACT, 50, 0xc78fbb13da091062u},
    {"cast substep", substep, HM_METHOD_SUBSTEP, 50, 0x3d28fe80d8dda08au},
    {"signed", signed_distance, HM_METHOD_EXACT, 90, 0xc6cf28c41544a6ebu},
    {"normal", normal, HM_METHOD_EXACT, 50, 0x31f406f2af8aa043u},
    {"scan", scan, HM_METHOD_EXACT, 300, 0x75de30054eef43deu},
    {"scan march", scan, HM_METHOD_MARCH, 300, 0x10c288e0dc3fbde6u},
    {"ray hit", ray_hit, HM_METHOD_EXACT, 300, 0x9e11586d83d14a63u},
    {"footprint", footprint, HM_METHOD_EXACT, 50, 0x1df0de09e06ae201u},
    {"footprint outline", footprint, HM_METHOD_OUTLINE, 50, 0xe22e2d82aa70ff32u},
    {0},
};
