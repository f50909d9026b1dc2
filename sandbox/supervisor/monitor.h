/* One run in a box: starts it, decides on its system calls, enforces its limits and gives the
 * verdict. */
#pragma once

#include "sandbox/supervisor/box.h"

/* `request->streams` must be set. Aborts when `cancel_fd` becomes readable. Stops the box unless it
 * can be reused. */
[[nodiscard]] bool monitor_run(struct box *box, const struct sandbox_request *request,
                               int cancel_fd, struct sandbox_result *result, struct error *error);
