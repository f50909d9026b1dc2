#include "service/maintenance.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/os/clock.h"
#include "service/database/schema.h"
#include "service/process.h"
#include "service/store/queue.h"
#include "service/store/submissions.h"
#include "service/store/workers.h"

constexpr int WATCH_FILES_MS = 400;
constexpr int POLL_MS = 500;
/* The longest delay between a result's `finished_at` and its commit. */
constexpr int POLL_OVERLAP_MS = 2000;
constexpr int POLLS_PER_PURGE = 1200;

static void *reload_course(void *argument)
{
    struct maintenance *maintenance = argument;
    struct api *api = maintenance->api;
    listener_set(maintenance->listener);
    while (!wait_readable(maintenance->stopping, WATCH_FILES_MS)) {
        if (!atomic_exchange(&maintenance->must_reload, false) &&
            !live_course_has_changed(&api->course))
            continue;
        struct error error;
        if (live_course_reload(&api->course, maintenance->stopping, &error)) {
            struct course *course = live_course_get(&api->course);
            maintenance->on_reload(course);
            course_destroy(course);
        } else if (!wait_readable(maintenance->stopping, 0)) {
            log_warning("course-refused", "%s; the course stays as it was", error.message);
        }
        events_raise(api->events, TOPIC_GRADES);
    }
    return nullptr;
}

/* Notifications are lost on a reconnection, and SQLite has none, so this also raises events for the
 * submissions that finished since `polled_at`. */
[[nodiscard]] static bool poll_database(struct maintenance *maintenance, int64_t *polled_at,
                                        struct error *error)
{
    struct api *api = maintenance->api;
    int64_t now;
    size_t expired;
    CLEANUP(rows_release) struct rows finished = {};
    if (!queue_expire(maintenance->database, &expired, error) ||
        !database_query_integer(maintenance->database, PLAIN_SQL("SELECT {now}"), &now, error) ||
        !submissions_list_finished(maintenance->database,
                                   (*polled_at ? *polled_at : now) - POLL_OVERLAP_MS, &finished,
                                   error))
        return false;
    for (size_t i = 0; i < finished.count; i++)
        events_raise(api->events, topic_from_submission(rows_get_integer(&finished, i, "id")));
    if (finished.count)
        events_raise(api->events, TOPIC_GRADES);
    events_raise(api->events, TOPIC_QUEUE);
    api->expired_leases += expired;
    *polled_at = now;
    return true;
}

/* Sent outside the transactions, because PostgreSQL serialises the commits of those that NOTIFY. */
static void send_notifications(struct maintenance *maintenance)
{
    struct error error;
    CLEANUP(pointer_free) char *outgoing = events_take_outbox(maintenance->api->events);
    if (outgoing && !database_notify(maintenance->database, outgoing, &error))
        api_log_error(maintenance->api, &error);
}

static void receive_notifications(struct maintenance *maintenance)
{
    CLEANUP(text_release) struct text incoming = {};
    database_take_notifications(maintenance->database, &incoming);
    events_receive(maintenance->api->events, text_get_string(&incoming));
}

static void *watch_database(void *argument)
{
    struct maintenance *maintenance = argument;
    listener_set(maintenance->listener);
    int64_t polled_at = 0;
    for (long polls = 0; !wait_readable(maintenance->stopping, 0); polls++) {
        struct error error;
        bool ok =
            poll_database(maintenance, &polled_at, &error) &&
            (polls % POLLS_PER_PURGE || workers_delete_expired(maintenance->database, &error));
        if (!ok)
            api_log_error(maintenance->api, &error);
        double next_poll = clock_get_seconds() + POLL_MS / 1000.0;
        /* During an outage, only the poll tries to connect. */
        struct pollfd watched[] = {{maintenance->stopping, POLLIN, 0},
                                   {ok ? maintenance->api->events->outbox_filled : -1, POLLIN, 0},
                                   {-1, POLLIN, 0}};
        for (int remaining_ms = POLL_MS; remaining_ms > 0 && !watched[0].revents;) {
            if (watched[1].revents)
                send_notifications(maintenance);
            receive_notifications(maintenance);
            watched[2].fd = ok ? database_listen(maintenance->database) : -1;
            poll(watched, COUNT_OF(watched), remaining_ms);
            remaining_ms = (int)((next_poll - clock_get_seconds()) * 1000);
        }
    }
    return nullptr;
}

bool maintenance_init(struct maintenance *maintenance, struct api *api, reload_function *on_reload,
                      struct error *error)
{
    *maintenance = (struct maintenance){.api = api,
                                        .listener = listener_get(),
                                        .on_reload = on_reload,
                                        .stopping = eventfd(0, EFD_CLOEXEC)};
    if (maintenance->stopping < 0)
        return fail_errno(error, "service.eventfd-failed", "cannot create an eventfd");
    maintenance->database = schema_connect(api->options.database, error);
    if (!maintenance->database)
        return false;
    void *(*const tasks[])(void *) = {reload_course, watch_database};
    for (size_t i = 0; i < COUNT_OF(tasks); maintenance->thread_count = ++i)
        if (!service_start_thread(&maintenance->threads[i], tasks[i], maintenance, error))
            return false;
    return true;
}

void maintenance_release(struct maintenance *maintenance)
{
    if (!maintenance->api)
        return;
    eventfd_write(maintenance->stopping, 1);
    while (maintenance->thread_count > 0)
        pthread_join(maintenance->threads[--maintenance->thread_count], nullptr);
    database_destroy(maintenance->database);
    close(maintenance->stopping);
    *maintenance = (struct maintenance){};
}
