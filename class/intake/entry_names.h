/* Decodes the raw names in a directory or an archive. */
#pragma once

#include "common/text/text.h"

/* Appends `raw` as UTF-8. Each part between slashes that is not UTF-8 is decoded from the process's
 * declared encoding. Returns false if that failed, so that invalid bytes were replaced. */
bool text_add_entry_name(struct text *name, const char *raw);
