/* Shows the library's warnings and progress on standard error. */
#pragma once

#include "common/listener.h"

/* Progress is a bar with the time remaining, and is drawn only on a terminal. */
const struct listener *get_terminal_listener(void);
