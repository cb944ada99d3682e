#include "collide.h"

static float beyond(float at, int cell)
{
    return at < cell ? cell - at : at > cell + 1 ? at - (cell + 1) : 0;
}

int circle_hits_wall(const struct level *level, float x, float y, float r)
{
    int reach = (int)r + 1;
    for (int j = (int)y - reach; j <= (int)y + reach; j++)
        for (int i = (int)x - reach; i <= (int)x + reach; i++) {
            if (i < 0 || j < 0 || i >= level->width || j >= level->height)
                continue;
            float dx = beyond(x, i), dy = beyond(y, j);
            if (level->walls[j * level->width + i] && dx * dx + dy * dy < r * r)
                return 1;
        }
    return 0;
}
