/* Inherited resource limits. Soft limits are raised. Hard limits cannot be, so a run that may have
 * failed on one gets no verdict. */
#pragma once

#include "sandbox/sandbox.h"

void ulimits_raise_soft_limits(void);
/* False, with an error that names the limit, if a hard limit may have caused the run's failure. For
 * an OK run it sets the result's `ulimit_warning` instead. */
[[nodiscard]] bool ulimits_check(const struct sandbox_request *request,
                                 struct sandbox_result *result, struct error *error);
