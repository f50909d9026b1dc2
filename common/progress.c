#include "common/progress.h"

#include "common/os/clock.h"

constexpr double QUIET_SECONDS = 0.2;
constexpr double UPDATE_SECONDS = 0.1;

void progress_start(struct progress *progress, const char *label, uint64_t total)
{
    const struct listener *listener = listener_get();
    *progress = (struct progress){
        .listener = total > 0 && listener && listener->progress ? listener : nullptr,
        .label = label,
        .total = total,
        .started = clock_get_seconds(),
    };
}

static void send_update(const struct progress *progress, uint64_t done, double now, bool finished)
{
    struct progress_update update = {progress->label, done, progress->total,
                                     now - progress->started, finished};
    progress->listener->progress(progress->listener->context, &update);
}

void progress_advance(struct progress *progress, uint64_t steps)
{
    if (!progress || !progress->listener)
        return;
    uint64_t done = atomic_fetch_add(&progress->done, steps) + steps;
    double now = clock_get_seconds(), reported = atomic_load(&progress->reported);
    if (now - progress->started >= QUIET_SECONDS && now - reported >= UPDATE_SECONDS &&
        atomic_compare_exchange_strong(&progress->reported, &reported, now))
        send_update(progress, done, now, false);
}

void progress_finish(struct progress *progress)
{
    if (atomic_exchange(&progress->reported, 0) > 0)
        send_update(progress, atomic_load(&progress->done), clock_get_seconds(), true);
}
