/* Files of the source tree that are built into the program: see ASSETS in the Makefile. */
#pragma once

struct asset {
    const char *path; /* from the top of the tree */
    const char *text;
};

/* Ends with a nullptr path. */
extern const struct asset assets[];

/* nullptr if no such file was built in. */
const struct asset *asset_find(const char *path);
