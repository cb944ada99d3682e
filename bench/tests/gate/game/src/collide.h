/* A game's own collision code, which knows nothing of hitmask. */
#pragma once

struct level {
    int width, height;
    const unsigned char *walls;
};

int circle_hits_wall(const struct level *level, float x, float y, float r);
