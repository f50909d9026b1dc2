/* Pattern databases in the cache. A file is the table followed by a checksum, which is verified in
 * full whenever the file is mapped. */
#pragma once

#include "common/error.h"
#include "reference/pdb/pdb.h"

/* Fails unless the cache directory is writable. */
[[nodiscard]] bool pdb_file_check_directory(struct error *error);
/* Does not verify the file. */
bool pdb_file_exists(const struct pdb_key *key);
/* Maps pdb->bits. Returns false if the file is missing or corrupt. */
[[nodiscard]] bool pdb_file_load(struct pdb *pdb, int jobs);
[[nodiscard]] bool pdb_file_save(const struct pdb *pdb, int jobs, struct error *error);
