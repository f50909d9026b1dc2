/* A test set as files: GROUP/NNN.in and GROUP/NNN.ans. Nothing that a person wrote or edited is
 * replaced or removed. */
#pragma once

#include "judge/problem/testset.h"

/* Changes no test unless all the new ones could be written. */
[[nodiscard]] bool test_directory_write(const struct testset *set, const char *directory,
                                        struct error *error);
/* Whether `name` has the form GROUP/TEST.in or GROUP/TEST.ans. */
bool is_test_file_name(const char *name);
