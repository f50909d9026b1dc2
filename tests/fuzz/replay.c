/* Runs a fuzz target on the files named, so that `make test` needs no libFuzzer. */
#include <string.h>

#include "common/fs/files.h"
#include "common/memory.h"
#include "common/os/terminal.h"
#include "tests/fuzz/fuzz.h"

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        struct text contents = {};
        struct error error;
        if (!file_read(argv[i], 1 << 20, &contents, &error))
            return (int)report_error(&error);
        /* A copy without the NUL at the end, so that ASan detects an overread. */
        uint8_t *data = ALLOCATE(uint8_t, contents.length);
        memcpy(data, text_get_string(&contents), contents.length);
        fprintf(stderr, "%s\n", argv[i]);
        LLVMFuzzerTestOneInput(data, contents.length);
        free(data);
        text_release(&contents);
    }
    return STATUS_OK;
}
