/* The tools of `tilejudge lab`. Each is called as a command's `run` is. */
#pragma once

#include "cli/command.h"

enum status run_lab_compare(int argc, char **argv);
enum status run_lab_trace(int argc, char **argv);
enum status run_lab_audit(int argc, char **argv);
