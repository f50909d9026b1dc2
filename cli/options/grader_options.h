/* The options of every command that runs submissions. */
#pragma once

#include <argp.h>

#include "judge/grade/grader.h"

/* An argp child, whose input is a zeroed struct grader_options. */
extern const struct argp grader_options_argp;
