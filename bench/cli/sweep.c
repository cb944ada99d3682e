#include "cli/measuring.h"

static enum exit_status sweep(const struct invocation *invocation, struct error *error)
{
    return measure_and_publish(invocation, invocation->arguments, error);
}

const struct command sweep_command = {
    .name = "sweep",
    .arguments = "[KIND...]",
    .most_arguments = SIZE_MAX,
    .summary = "the cost and the error of each setting on your map, and which to choose",
    .description =
        "Times each method, sample count and step, and scores it against the exact answers to the "
        "same queries. The kinds are circle, distance and ray unless you name others. The backend "
        "plain shows what each sampled setting costs in a loop of your own. With a budget, it also "
        "searches whichever of --samples and --step you leave out.\n"
        "For each question it ends with a choice between your loop, at the cheapest setting that "
        "keeps within the budget on every map, and the exact method. The status is 1 if you give a "
        "budget and nothing meets it; with --plugin, if the plug-in does not. --map takes folders "
        "too.",
    .examples = "hitmask sweep --map rooms --max-error 1 --max-miss 0.5\n"
                "hitmask sweep circle --samples 8,16,32 --radius 4:8 --json results.json",
    .lists = QUESTION_SETTINGS | ROW_SETTINGS | ENGINE_SETTINGS | BUDGET_SETTINGS,
    .defaults = "kind=circle,distance,ray shape=point,circle index=off,on "
                "method=exact,bounds,ring,march,substep,outline,points "
                "samples=8,20,32,64,128 step=0.5,1,2,4",
    .groups = {&selection_options, &timing_options, &cache_options, &publish_options,
               &terminal_options},
    .run = sweep,
};
