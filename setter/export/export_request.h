/* The target and the options of an export. */
#pragma once

#include "checker/convention.h"
#include "judge/problem/testset.h"

enum target {
    TARGET_CHECKER,
    TARGET_VALIDATOR,
    TARGET_ICPC,
    TARGET_ICPC_LEGACY,
    TARGET_HYDRO,
    TARGET_LUOGU,
    TARGET_FPS,
    TARGET_GRADESCOPE,
    TARGET_DMOJ,
    TARGET_PLAIN,
    TARGET_CODERUNNER
};
/* In the order of enum target, then nullptr. */
extern const char *const target_names[];
/* The licences that the ICPC formats know, then nullptr. */
extern const char *const license_names[];

/* 0 and nullptr stand for the defaults. */
struct export_request {
    enum target target;
    const char *output_path; /* nullptr for standard output, if target_is_one_file */
    enum convention convention;
    const char *group; /* whose rules a checker follows */
    struct testset_options tests;
    int64_t time_ms;
    int64_t memory_bytes;
    const char *statement; /* the one language to export */
    const char *server;    /* `server` and `assignment` are for CodeRunner */
    const char *assignment;
    bool scoring; /* `scoring`, `license` and `owner` are for the ICPC formats */
    const char *license;
    const char *owner;
};

bool target_is_one_file(enum target target);
