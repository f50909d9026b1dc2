/* A program's calls that write, create or remove a file.
 *
 * Landlock and the mounts decide which of them succeed. Here the supervisor counts the files, notes
 * a path outside the working directory so that a message can name it, and provides temporary files.
 *
 * The C library ignores TMPDIR in tmpfile() and sem_open(), and programs pass "/tmp/XXXXXX" to
 * mkstemp(). Without namespaces a run cannot have a /tmp or /dev/shm of its own. So in every
 * setting, the supervisor answers such a call with a file that has no name, in the run's working
 * directory.
 *
 * Paths are read from the program's memory, where another thread could change them. That is safe,
 * because no path that is read here is ever opened. */
#pragma once

#include "sandbox/supervisor/run_state.h"
#include "sandbox/syscalls/policy.h"

/* Turns ACTION_WRITE, ACTION_CREATE, ACTION_REMOVE or ACTION_LINK into a final decision. */
struct decision file_call_decide(struct run_state *run, enum action action,
                                 const struct seccomp_notif *call);
