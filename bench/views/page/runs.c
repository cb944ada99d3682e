/* The machines, and the commands that repeat their runs. */
#include <math.h>

#include "views/page/page.h"

static void write_fact(struct page *page, const char *name, const char *text)
{
    page_element(page, "dt", NULL, name);
    page_element(page, "dd", NULL, text);
}

static const char *setup_of(const struct run *run)
{
    return textf("%s/%s/%s/%g", run_words(run), run->flags, run->system, run->cores);
}

/* Runs of one build on one kind of machine, such as a job's shards, are listed together. */
static void write_setup(struct page *page, const struct run *first, const struct run *end)
{
    fputs("<dl>\n", page->file);
    write_fact(page, "Machine",
               textf("%s; %s%s", first->cpu,
                     isnan(first->cores) ? "" : textf("%.0f cores; ", first->cores),
                     first->system));
    write_fact(page, "Build",
               textf("hitmask %s (%s); %s %s", first->version, first->commit, first->compiler,
                     first->flags));
    write_fact(page, "Date", first->date);
    page_element(page, "dt", NULL, "To repeat it");
    fputs("<dd>", page->file);
    for (const struct run *run = first; run < end; run++)
        if (same_text(setup_of(run), setup_of(first)))
            page_element(page, "code", "command", run->command);
    fputs("</dd></dl>\n", page->file);
}

void write_runs(struct page *page, const struct run *runs, size_t count)
{
    struct texts setups = {0};
    page_element(page, "h2", NULL, "How this was measured");
    for (size_t k = 0; k < count; k++)
        if (texts_add_new(&setups, setup_of(&runs[k])))
            write_setup(page, &runs[k], runs + count);
}
