#include "cli/service_program.h"

const struct command serve_command = {"serve", "run a course's web service, where students submit",
                                      SECTION_SERVICE, run_in_service_program};
