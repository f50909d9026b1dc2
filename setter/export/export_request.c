#include "setter/export/export_request.h"

const char *const target_names[] = {"checker", "validator", "icpc",       "icpc-legacy",
                                    "hydro",   "luogu",     "fps",        "gradescope",
                                    "dmoj",    "plain",     "coderunner", nullptr};

const char *const license_names[] = {"permission", "educational",   "cc by-sa", "cc by",
                                     "cc0",        "public domain", "unknown",  nullptr};

bool target_is_one_file(enum target target)
{
    return target == TARGET_CHECKER || target == TARGET_VALIDATOR || target == TARGET_FPS ||
           target == TARGET_CODERUNNER;
}
