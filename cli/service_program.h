/* The commands serve, worker, token and submit run in tilejudge-service, so that its libraries are
 * loaded for them alone. Their options are in cli/service/. */
#pragma once

#include "cli/command.h"

/* A command's `run`. It returns only if that program cannot be executed. */
enum status run_in_service_program(int argc, char **argv);
