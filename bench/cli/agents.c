#include "cli/measuring.h"

static enum exit_status agents(const struct invocation *invocation, struct error *error)
{
    const char *kind = "agents";
    return measure_and_publish(invocation, (struct texts){&kind, 1}, error);
}

const struct command agents_command = {
    .name = "agents",
    .summary = "agent steps per second by crowd size, policy and direction count",
    .description = "Times crowds of grid agents on the library, its scalar backend and the classic "
                   "loops. It also gives the share of free cells that each crowd visits in 256 "
                   "ticks, so that a fast policy that goes nowhere shows.",
    .examples = "hitmask agents --map maze\n"
                "hitmask agents --policy random,chase --agents 50000 --ticks 1 --threads 1,2",
    .takes = INPUT_SETTINGS | SEED_SETTINGS,
    .lists = MAP_SETTINGS | CROWD_SETTINGS | ENGINE_SETTINGS,
    .defaults = "{\"policy\": [\"first-free\", \"random\", \"persistent\", \"uniform\", \"chase\"],"
                " \"directions\": [4, 8], \"agents\": [1000, 10000, 100000], \"ticks\": 16}",
    .groups = {&selection_options, &timing_options, &publish_options},
    .run = agents,
};
