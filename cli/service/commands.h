/* The commands of tilejudge-service. Each is a `run` as in struct command. */
#pragma once

#include "cli/command.h"

enum status run_serve(int argc, char **argv);
enum status run_worker(int argc, char **argv);
enum status run_token(int argc, char **argv);
enum status run_submit(int argc, char **argv);
