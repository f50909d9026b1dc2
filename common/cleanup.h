/* Scope-bound cleanup, so that a function can return early and leak nothing:
 *
 *     CLEANUP(text_release) struct text contents = {};
 *     CLEANUP(pointer_free) char *path = path_join(directory, name);
 *
 * Initialise such a variable in its declaration. Every release function accepts a zeroed value. */
#pragma once

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CLEANUP(function) [[gnu::cleanup(function)]]

/* Evaluates to `pointer` and sets it to nullptr, which moves ownership out of a scope. */
#define TAKE_POINTER(pointer) ((typeof(pointer))pointer_take(&(pointer)))

static inline void *pointer_take(void *address)
{
    void *pointer;
    memcpy(&pointer, address, sizeof pointer);
    memset(address, 0, sizeof pointer);
    return pointer;
}

/* Frees the pointer, of any type, that is stored at `address`. */
static inline void pointer_free(void *address)
{
    free(pointer_take(address));
}

/* Closes `*descriptor` unless it is -1, and sets it to -1. Preserves errno. */
static inline void descriptor_close(int *descriptor)
{
    int error_number = errno;
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
    errno = error_number;
}
