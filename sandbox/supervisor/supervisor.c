#include "sandbox/supervisor/supervisor.h"

#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>

#include "common/memory.h"
#include "sandbox/supervisor/monitor.h"
#include "sandbox/supervisor/protocol.h"
#include "sandbox/supervisor/streams.h"
#include "sandbox/supervisor/ulimits.h"

static void pin_to_core(int index)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        return;
    int selected = index % CPU_COUNT(&cores);
    int seen = 0;
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &cores) && seen++ != selected)
            CPU_CLR(core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

void supervisor_init(struct supervisor *supervisor, const struct sandbox_options *options)
{
    /* A supervisor that was stopped, as by Ctrl-Z, would leave its run without limits. */
    const int ignored[] = {SIGPIPE, SIGXFSZ, SIGIO, SIGTSTP, SIGTTIN, SIGTTOU};
    for (size_t i = 0; i < COUNT_OF(ignored); i++)
        signal(ignored[i], SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    streams_init();
    ulimits_raise_soft_limits();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (options->pinned)
        pin_to_core(options->core);

    *supervisor = (struct supervisor){.host.options = *options};
}

[[nodiscard]] static bool prepare_box(struct supervisor *supervisor,
                                      const struct sandbox_request *request, struct error *error)
{
    struct box_host *host = &supervisor->host;
    if (box_matches_request(&supervisor->box, request))
        return true;
    (void)box_close(&supervisor->box);
    if (!box_open(&supervisor->box, host, request, error)) {
        error->code = ERROR_INTERNAL;
        return fail_within(error, "cannot set up the sandbox");
    }
    if (layers_confine_files(supervisor->box.layers) || host->options.expose_files)
        return true;
    /* Advise the flag only where it would help. */
    CLEANUP(message_release)
    struct message landlock = error_to_message(&host->layer_errors[LAYER_LANDLOCK]),
                   namespaces = error_to_message(&host->layer_errors[LAYER_NAMESPACES]);
    return box_wait_for_filter(&supervisor->box, error) &&
           fail(error, ERROR_INTERNAL, "sandbox.no-isolation",
                "nothing here can keep a program out of your files (%p; %p). With --%s it "
                "runs all the same, and can read and change whatever you can",
                NESTED(&landlock), NESTED(&namespaces), SANDBOX_EXPOSE_FLAG);
}

bool supervisor_run(struct supervisor *supervisor, const struct sandbox_request *request,
                    int cancel_fd, struct sandbox_result *result, struct error *error)
{
    struct box *box = &supervisor->box;
    bool ok = prepare_box(supervisor, request, error) &&
              monitor_run(box, request, cancel_fd, result, error);
    if ((!ok || !box->launcher) && !box_close(box) && ok && result->verdict == SANDBOX_OK)
        return fail(error, ERROR_INTERNAL, "sandbox.restore-owner",
                    "cannot restore the owner of %s", request->directory);
    return ok;
}

void supervisor_release(struct supervisor *supervisor)
{
    box_abandon(&supervisor->box);
    free(supervisor->host.cgroup_parent.path);
}

static void probe_layers(struct supervisor *supervisor, struct sandbox_probe *probe)
{
    struct box_host *host = &supervisor->host;
    struct sandbox_request request = {
        .argv = (const char *[]){"/", nullptr}, /* no file, since nothing is run */
        .limits = sandbox_get_default_limits(1000, 64 << 20),
    };
    *probe = (struct sandbox_probe){};
    struct box *box = &supervisor->box;
    bool ready = prepare_box(supervisor, &request, &probe->refusal);
    probe->usable = ready && box_wait_for_filter(box, &probe->refusal);
    probe->layers = box->listener >= 0 ? box->layers : 0;
    for (enum sandbox_layer layer = 0; layer < LAYER_COUNT; layer++)
        if (probe->layers && !layers_contain(probe->layers, layer))
            snprintf(probe->layer_errors[layer], sizeof probe->layer_errors[0], "%.300s",
                     host->layer_errors[layer].message);
}

static void serve_requests(struct supervisor *supervisor, int socket)
{
    struct received_request received;
    while (request_receive(socket, &received)) {
        struct supervisor_reply reply = {};
        /* The caller waits for each reply, so a readable socket means that it has closed. */
        reply.ok =
            supervisor_run(supervisor, &received.request, socket, &reply.result, &reply.error);
        received_request_release(&received);
        (void)packet_send(socket, &reply, sizeof reply, nullptr, 0);
    }
}

void supervisor_serve(int socket)
{
    struct supervisor_setup setup;
    if (packet_receive(socket, &setup, sizeof setup, nullptr, 0) != sizeof setup)
        return;
    struct supervisor supervisor;
    supervisor_init(&supervisor, &setup.options);
    if (setup.probe) {
        struct sandbox_probe probe;
        probe_layers(&supervisor, &probe);
        (void)packet_send(socket, &probe, sizeof probe, nullptr, 0);
    } else {
        serve_requests(&supervisor, socket);
    }
    supervisor_release(&supervisor);
}
