/* A comparison as JUnit XML. */
#include "support/words.h"
#include "views/formats.h"

/* What a test holds: a gate's outcome, or that it was skipped. An inconclusive case is an error,
 * since a service would show a skipped one as passing. */
enum { SKIPPED = OUTCOME_FAILED + 1 };
static const char *const elements[] = {
    [OUTCOME_INCONCLUSIVE] = "error", [OUTCOME_FAILED] = "failure", [SKIPPED] = "skipped"};

struct junit_suite {
    struct texts tests; /* as XML */
    size_t tally[COUNT_OF(elements)];
};

/* GitLab shows a message as the text, and other readers as the attribute. */
static void add_test(struct junit_suite *suite, const char *name, unsigned mark,
                     const char *message)
{
    const char *element = elements[mark], *text = html_text(message);
    const char *end = element ? textf(">\n      <%s message=\"%s\">%s</%s>\n    </testcase>",
                                      element, text, text, element)
                              : "/>";
    APPEND(&suite->tests, textf("    <testcase classname=\"hitmask.compare\" name=\"%s\"%s\n",
                                html_text(name), end));
    suite->tally[mark]++;
}

void write_junit(FILE *file, const struct comparison *comparison)
{
    struct junit_suite suite = {0};
    FOR_EACH (finding, &comparison->findings) {
        const char *word = verdict_words[finding->verdict];
        bool skipped = finding->verdict == VERDICT_NEW || finding->verdict == VERDICT_SKIPPED;
        add_test(&suite, finding->name,
                 skipped ? SKIPPED : (unsigned)verdict_outcome(finding->verdict),
                 finding->detail ? textf("%s: %s", word, finding->detail) : word);
    }
    /* The gate as a whole can fail when no case does. */
    add_test(&suite, "the whole comparison", comparison_outcome(comparison),
             comparison->failures.count ? comparison->failures.items[0]
                                        : comparison_summary(comparison));
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"hitmask compare\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
            "skipped=\"%zu\">\n",
            suite.tests.count, suite.tally[OUTCOME_FAILED], suite.tally[OUTCOME_INCONCLUSIVE],
            suite.tally[SKIPPED]);
    FOR_EACH (test, &suite.tests)
        fputs(*test, file);
    fputs("  </testsuite>\n</testsuites>\n", file);
}
