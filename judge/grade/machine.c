#include "judge/grade/machine.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "common/os/parallel.h"

/* Running programs side by side changes their CPU times by 20-40%. */
constexpr int BORDERLINE_PERCENT = 30;
/* On its second run, a program may wait for a CPU for this many times its wall limit. */
constexpr int STARVED_WAIT_FACTOR = 7;

bool machine_init(struct machine *machine, int jobs, bool expose_files, struct error *error)
{
    int count = MAX(1, MIN(jobs, get_core_count()));
    *machine = (struct machine){.slot_count = count, .expose_files = expose_files};
    machine->sandboxes = ALLOCATE(struct sandbox *, machine->slot_count);
    return languages_load(&machine->languages, error) && (machine->cores = cores_create(error));
}

void machine_release(struct machine *machine)
{
    for (int i = 0; i < machine->slot_count; i++)
        sandbox_destroy(machine->sandboxes[i]);
    free(machine->sandboxes);
    cores_destroy(machine->cores);
    languages_release(&machine->languages);
    *machine = (struct machine){};
}

/* Waits for a core, and returns the slot's sandbox or nullptr. Always call release_slot next. */
[[nodiscard]] static struct sandbox *acquire_slot(struct machine *machine, int slot,
                                                  struct error *error)
{
    /* Slots are pinned only if there is one for every core. Otherwise several graders with one slot
     * each would all wait for the first core. */
    struct sandbox_options options = {.pinned = machine->slot_count == get_core_count(),
                                      .core = slot,
                                      .expose_files = machine->expose_files};
    cores_acquire(machine->cores, options.pinned ? slot : ANY_CORE);
    struct sandbox **sandbox = &machine->sandboxes[slot];
    if (!*sandbox && !sandbox_create(sandbox, &options, error))
        *sandbox = nullptr;
    return *sandbox;
}

/* Returns `ok`. If it is false, the sandbox may be broken, and is discarded. */
[[nodiscard]] static bool release_slot(struct machine *machine, int slot, bool ok)
{
    cores_release_held(machine->cores);
    if (!ok) {
        sandbox_destroy(machine->sandboxes[slot]);
        machine->sandboxes[slot] = nullptr;
    }
    return ok;
}

bool machine_self_test(struct machine *machine, int slot, const struct language *language,
                       struct error *error)
{
    struct sandbox *sandbox = acquire_slot(machine, slot, error);
    return release_slot(machine, slot,
                        sandbox && toolchain_find(language, error) &&
                            language_run_self_test(language, sandbox, error));
}

bool machine_build(struct machine *machine, int slot, const struct build_request *request,
                   struct program *program, struct error *error)
{
    *program = (struct program){};
    struct sandbox *sandbox = acquire_slot(machine, slot, error);
    return release_slot(machine, slot, sandbox && program_build(program, sandbox, request, error));
}

bool machine_run(struct machine *machine, int slot, const struct program *program,
                 const struct program_input *input, struct sandbox_limits limits,
                 struct program_run *run, bool *repeated, struct error *error)
{
    struct sandbox_limits extended = limits;
    extended.cpu_ms += limits.cpu_ms * BORDERLINE_PERCENT / 100;
    struct sandbox *sandbox = acquire_slot(machine, slot, error);
    bool ok = sandbox && program_run(program, sandbox, input, &extended, run, error);

    const struct sandbox_result *result = &run->result;
    bool borderline = result->cpu_ms > limits.cpu_ms && result->limit != LIMIT_CPU;
    *repeated = ok && (borderline || result->starved || result->killed_from_outside);
    if (!*repeated)
        return release_slot(machine, slot, ok);
    /* The second run has the true time limit, and its result replaces the first. */
    limits.wait_ms = STARVED_WAIT_FACTOR * limits.wall_ms;
    /* A sleeping program gains nothing from exclusive use, and would block all others. */
    if (result->asleep_ms <= limits.wall_ms / 4) {
        cores_release_held(machine->cores);
        cores_acquire_all(machine->cores);
    }
    ok = program_run(program, sandbox, input, &limits, run, error);
    if (ok && result->starved)
        ok = fail(error, ERROR_RETRY, "machine.busy",
                  "the machine is too busy to time the program; try again");
    if (ok && result->killed_from_outside)
        ok = fail(error, ERROR_RETRY, "machine.killed",
                  "the program was killed twice from outside the sandbox; the "
                  "machine may be short of memory");
    return release_slot(machine, slot, ok);
}
