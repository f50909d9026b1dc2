/* The small files of /proc and /sys. A failure leaves errno set. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/error.h"

/* `directory` is as for openat. Reads at most `size` - 1 bytes, and appends a NUL. */
[[nodiscard]] bool kernel_file_read(int directory, const char *path, char *contents, size_t size);
[[nodiscard]] bool kernel_file_write(int directory, const char *path, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* The last number on the line that starts with `label`, or -1 without such a line. */
int64_t kernel_file_get_field(const char *contents, const char *label);
