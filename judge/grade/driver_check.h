/* Decides whether a failure is the fault of the problem's driver, prelude or libraries. No
 * student's code takes part, so no student can cause a judge error by it.
 *
 * The problem's accepted samples decide, if it has any in the language: one of them must build and
 * must not crash on the same input. Without samples, only the faults that show in the files alone
 * are found. */
#pragma once

#include "judge/grade/build_specs.h"
#include "judge/grade/machine.h"

/* Thread-safe, and memoises its results. The arguments must outlive it. */
struct driver_check *driver_check_create(const struct problem *problem,
                                         const struct build_specs *specs, struct machine *machine);
void driver_check_destroy(struct driver_check *check);

struct crashed_run {
    const struct program_input *input;
    struct sandbox_limits limits;
};

/* Call after a failed compile, with `run` nullptr, or after a crash. Returns false, with a judge
 * error, if the problem's files are broken. */
[[nodiscard]] bool driver_check_run(struct driver_check *check, int slot,
                                    const struct build_spec *spec, const struct crashed_run *run,
                                    struct error *error);

/* Adds the name of each driver that no accepted sample uses. */
[[nodiscard]] bool driver_check_list_untested(struct driver_check *check, struct strings *drivers,
                                              struct error *error);
