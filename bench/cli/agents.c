#include "cli/measuring.h"

static enum exit_status agents(const struct invocation *invocation, struct error *error)
{
    const char *kind = "agents";
    return measure_and_publish(invocation, (struct texts){&kind, 1}, error);
}

const struct command agents_command = {
    .name = "agents",
    .summary = "what crowds cost and how many arrive, and which settings to choose",
    .description =
        "Compares policies, conflict rules, routes, --replan and crowd sizes. Agents that seek or "
        "chase are timed over the whole horizon, new paths included, and ranked by their arrivals. "
        "Agents that wander are timed on the library and the classic loops.\n"
        "Without --agents, crowds that seek or chase get sizes that suit the map, which is "
        "maze:256 in cells of 4 unless you name one. Unless you ask for more, they have 4 "
        "directions, only they are compared by conflict rule, and only those that seek and yield "
        "by routes.\n"
        "It ends with the most arrivals within --budget-ms, and the size past which more agents "
        "deliver less. The status is 1 if you give a budget and nothing fits, or if an engine "
        "breaks the rules.",
    .examples = "hitmask agents --map warehouse.map --policy seek --budget-ms 1\n"
                "hitmask agents --map caves --policy chase --agents 10000 --conflicts pass\n"
                "hitmask agents --policy random --agents 50000 --ticks 1 --threads 1,2",
    .takes = INPUT_SETTINGS | SEED_SETTINGS | TIME_SETTINGS,
    .lists = MAP_SETTINGS | CROWD_SETTINGS | ENGINE_SETTINGS,
    .defaults = "agents=1000,10000 directions=4,8 ticks=16 replan=1,16 "
                "policy=seek,chase,first-free,random,persistent,uniform "
                "conflicts=auto,pass,wait,yield routes=shortest,lanes,traffic",
    .groups = {&selection_options, &timing_options, &publish_options},
    .run = agents,
};
