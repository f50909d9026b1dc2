/* The options of `grade --class`. */
#pragma once

#include <argp.h>

#include "class/class.h"

struct class_options {
    struct class_request request;
    bool dry_run;
    const char *last_option; /* the name of the last of these options that was given, or nullptr */
};

/* A child parser whose input is a zeroed struct class_options. */
extern const struct argp class_options_argp;
