#include "sandbox/supervisor/run_state.h"

#include <signal.h>
#include <stdio.h>

void run_set_verdict(struct run_state *run, enum sandbox_verdict verdict, enum sandbox_limit limit)
{
    if (verdict > run->result->verdict) {
        run->result->verdict = verdict;
        run->result->limit = limit;
    }
    /* The pid is valid while the launcher lives, which reaps it only at the next run. */
    if (run->box->launcher > 0 && run->process > 0)
        kill(run->process, SIGKILL);
}

void run_set_file_limit(struct run_state *run, enum file_limit exceeded)
{
    if (exceeded == FILE_LIMIT_NONE)
        return;
    if (run->result->file_limit == FILE_LIMIT_NONE)
        run->result->file_limit = exceeded;
    run_set_verdict(run, SANDBOX_OLE, LIMIT_FILES);
}

void run_check_files(struct run_state *run)
{
    if (run->result->used_files)
        run_set_file_limit(run, disk_usage_check(&run->disk));
}

void run_record_refusal(struct run_state *run, enum sandbox_refusal refusal, const char *name)
{
    /* Some runtimes open a socket at startup, so it is the least likely cause of a failure. */
    if (refusal == REFUSED_NETWORK && run->result->refusal != REFUSED_NOTHING)
        return;
    run->result->refusal = refusal;
    snprintf(run->result->refused_name, sizeof run->result->refused_name, "%s", name);
}
