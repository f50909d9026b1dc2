/* The exit status of every command. Portable: see docs/internals/architecture.md. */
#ifndef COMMON_EXIT_STATUS_H
#define COMMON_EXIT_STATUS_H

enum status { STATUS_OK, STATUS_REJECTED, STATUS_BAD_INPUT, STATUS_JUDGE_ERROR };

#endif
