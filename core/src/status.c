#include "hitmask.h"

#define DIGITS_OF(number) #number
#define VERSION_TEXT(major, minor, patch) DIGITS_OF(major) "." DIGITS_OF(minor) "." DIGITS_OF(patch)

const char *hm_version(void)
{
    return VERSION_TEXT(HM_VERSION_MAJOR, HM_VERSION_MINOR, HM_VERSION_PATCH);
}

const char *hm_status_text(hm_status status)
{
    switch (status) {
    case HM_OK:
        return "ok";
    case HM_INVALID_ROWS:
        return "some rows are invalid";
    case HM_BAD_ARGUMENT:
        return "an argument is missing or out of range";
    case HM_OVER_LIMIT:
        return "beyond a limit of the library";
    case HM_NO_MEMORY:
        return "out of memory";
    case HM_UNSUPPORTED:
        return "backend or method not supported";
    case HM_STALE:
        return "out of date since the mask was edited, or cell costs were set";
    case HM_BUFFER_TOO_SMALL:
        return "the result buffer is too small";
    case HM_BLOCKED:
        return "the cell is blocked, outside or held";
    case HM_BAD_BUILD:
        return "built with an option that changes answers, such as -ffp-contract=fast";
    case HM_WRONG_VERSION:
        return "the options are from another version of hitmask.h: rebuild the program";
    }
    return "unknown status";
}
