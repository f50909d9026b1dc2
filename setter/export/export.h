/* Writes a problem, or its checker or validator, in the form that another judge takes. It warns of
 * what the target cannot express, and of what a host with default settings would refuse. */
#pragma once

#include "setter/export/export_request.h"

[[nodiscard]] bool export_problem(const struct problem *problem,
                                  const struct export_request *request, struct error *error);
