/* A comparison as JUnit XML. */
#include "support/words.h"
#include "views/formats.h"

/* What a test holds: a gate's outcome, or that it was skipped. An inconclusive case is an error,
 * since a service would show a skipped one as passing. */
enum { SKIPPED = OUTCOME_FAILED + 1 };
static const char *const elements[] = {
    [OUTCOME_INCONCLUSIVE] = "error", [OUTCOME_FAILED] = "failure", [SKIPPED] = "skipped"};

struct junit_test {
    const char *name;
    unsigned mark;
    const char *message;
};

/* The last test is the gate as a whole, which can fail when no case does. */
static struct junit_test test_at(const struct comparison *comparison, size_t place)
{
    if (place == comparison->findings.count)
        return (struct junit_test){"the whole comparison", comparison_outcome(comparison),
                                   comparison->failures.count ? comparison->failures.items[0]
                                                              : comparison_summary(comparison)};
    const struct finding *finding = &comparison->findings.items[place];
    const char *word = verdict_words[finding->verdict];
    bool skipped = finding->verdict == VERDICT_NEW || finding->verdict == VERDICT_SKIPPED;
    return (struct junit_test){finding->name,
                               skipped ? SKIPPED : (unsigned)verdict_outcome(finding->verdict),
                               finding->detail ? textf("%s: %s", word, finding->detail) : word};
}

static void write_test(FILE *file, struct junit_test test)
{
    fprintf(file, "    <testcase classname=\"hitmask.compare\" name=\"%s\"", html_text(test.name));
    if (test.mark == OUTCOME_PASSED) {
        fputs("/>\n", file);
        return;
    }
    /* GitLab shows the text, and other readers the attribute. */
    const char *element = elements[test.mark], *message = html_text(test.message);
    fprintf(file, ">\n      <%s message=\"%s\">%s</%s>\n    </testcase>\n", element, message,
            message, element);
}

void write_junit(FILE *file, const struct comparison *comparison)
{
    size_t count = comparison->findings.count + 1, tally[COUNT_OF(elements)] = {0};
    for (size_t k = 0; k < count; k++)
        tally[test_at(comparison, k).mark]++;
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"hitmask compare\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
            "skipped=\"%zu\">\n",
            count, tally[OUTCOME_FAILED], tally[OUTCOME_INCONCLUSIVE], tally[SKIPPED]);
    for (size_t k = 0; k < count; k++)
        write_test(file, test_at(comparison, k));
    fputs("  </testsuite>\n</testsuites>\n", file);
}
