/* The YAML half of a ROS map. */
#pragma once

#include "maps/reader.h"

enum ros_mode { ROS_TRINARY, ROS_SCALE, ROS_RAW };

struct ros_yaml {
    char image[PATH_MAX]; /* as a path from the working folder */
    size_t image_line;
    bool image_has_moved; /* it was found beside the YAML file, which names another place */
    double resolution, origin[3];
    double occupied_threshold, free_threshold;
    bool negate;
    enum ros_mode mode;
};

/* Needs no options and no map. */
struct ros_yaml ros_yaml_read(struct reader *reader);
