#pragma once

struct vector {
    double x, y;
};
