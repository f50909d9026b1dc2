/* The machine's resources for grading: its languages, its cores and a sandbox for each slot. A slot
 * runs one compile or program at a time, for one thread at a time. */
#pragma once

#include "judge/grade/cores.h"
#include "judge/language/build/self_test.h"

struct machine {
    struct languages languages;
    struct cores *cores;
    struct sandbox **sandboxes; /* by slot; each is created on first use */
    int slot_count;
    bool expose_files; /* see struct sandbox_options */
};

/* `slot_count` is `jobs`, clamped to between 1 and the number of cores. */
[[nodiscard]] bool machine_init(struct machine *machine, int jobs, bool expose_files,
                                struct error *error);
void machine_release(struct machine *machine);

/* Each of these waits for a core. `slot` is less than `slot_count`. */

/* As language_run_self_test: checks that a correct program in `language` builds and runs. */
[[nodiscard]] bool machine_self_test(struct machine *machine, int slot,
                                     const struct language *language, struct error *error);

[[nodiscard]] bool machine_build(struct machine *machine, int slot,
                                 const struct build_request *request, struct program *program,
                                 struct error *error);

/* As program_run. Load can cause a time just over the limit, a wall timeout or a kill, so such a
 * run is repeated with all cores held, and `*repeated` is set. */
[[nodiscard]] bool machine_run(struct machine *machine, int slot, const struct program *program,
                               const struct program_input *input, struct sandbox_limits limits,
                               struct program_run *run, bool *repeated, struct error *error);
