#include "common/os/kernel_file.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/text/text.h"

bool kernel_file_read(int directory, const char *path, char *contents, size_t size)
{
    CLEANUP(descriptor_close) int file = openat(directory, path, O_RDONLY | O_CLOEXEC);
    ssize_t count = file < 0 ? -1 : read(file, contents, size - 1);
    contents[count < 0 ? 0 : count] = '\0';
    return count >= 0;
}

bool kernel_file_write(int directory, const char *path, const char *format, ...)
{
    char contents[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(contents, sizeof contents, format, arguments);
    va_end(arguments);

    CLEANUP(descriptor_close) int file = openat(directory, path, O_WRONLY | O_CLOEXEC);
    return file >= 0 && write(file, contents, strlen(contents)) >= 0;
}

int64_t kernel_file_get_field(const char *contents, const char *label)
{
    const char *cursor = contents;
    while (!string_starts_with(cursor, label)) {
        cursor = strchr(cursor, '\n');
        if (!cursor++)
            return -1;
    }
    int64_t number = -1;
    for (cursor += strlen(label); *cursor && *cursor != '\n'; cursor++)
        if (isdigit((unsigned char)*cursor) && !isdigit((unsigned char)cursor[-1]))
            number = strtoll(cursor, nullptr, 10);
    return number;
}
