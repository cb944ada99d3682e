#include "hitmask.h"

#define DIGITS_OF(number) #number
#define VERSION_TEXT(major, minor, patch) DIGITS_OF(major) "." DIGITS_OF(minor) "." DIGITS_OF(patch)

const char *hm_version(void)
{
    return VERSION_TEXT(HM_VERSION_MAJOR, HM_VERSION_MINOR, HM_VERSION_PATCH);
}

const char *hm_status_text(hm_status status)
{
    static const char *const texts[] = {
        [HM_OK] = "ok",
        [HM_INVALID_ROWS] = "some rows are invalid",
        [HM_BAD_ARGUMENT] = "an argument is missing or out of range",
        [HM_OVER_LIMIT] = "beyond a limit of the library",
        [HM_NO_MEMORY] = "out of memory",
        [HM_UNSUPPORTED] = "backend or method not supported",
        [HM_STALE] = "out of date since the mask was edited, or cell costs were set",
        [HM_BUFFER_TOO_SMALL] = "the result buffer is too small",
        [HM_BLOCKED] = "the cell is blocked, outside or held",
        [HM_BAD_BUILD] = "built with an option that changes answers, such as -ffp-contract=fast",
        [HM_WRONG_VERSION] =
            "the options are from another version of hitmask.h: rebuild the program",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}
