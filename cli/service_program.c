#include "cli/service_program.h"

#include "common/i18n/locale.h"
#include "common/os/install_paths.h"
#include "common/text/encoding.h"

enum status run_in_service_program(int argc, char **argv)
{
    CLEANUP(pointer_free) char *program = get_sibling_program_path("tilejudge-service");
    CLEANUP(strings_release) struct strings arguments = {};
    strings_add(&arguments, program);
    strings_add(&arguments, strchr(argv[0], ' ') + 1);
    strings_add_owned(&arguments, string_printf("--locale=%s", locale_get_name()));
    strings_add_owned(&arguments, encoding_format_option(encoding_get_default()));
    for (int i = 1; i < argc; i++)
        strings_add(&arguments, argv[i]);
    return execute_program(program, arguments.items);
}
