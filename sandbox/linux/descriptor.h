/* Helpers for file descriptors, where -1 means none. */
#pragma once

#include "common/cleanup.h"

/* The descriptors of a request: standard input, output and error, and then its two files. */
enum { STREAM_COUNT = 3, INPUT_FILE_INDEX = 3, OUTPUT_FILE_INDEX, MAX_REQUEST_DESCRIPTORS };

static inline void descriptors_close(int *descriptors, size_t count)
{
    for (size_t i = 0; i < count; i++)
        descriptor_close(&descriptors[i]);
}
