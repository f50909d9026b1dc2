/* A copy of the running tilejudge that needs nothing of its host but the kernel and /bin/sh. */
#pragma once

#include "common/error.h"
#include "setter/export/package.h"

/* Adds the directory tilejudge/ to `package`. Fails unless the programs are for x86-64.
 *
 *     tilejudge, tilejudge-run   scripts that start NAME.elf through the bundled loader
 *     *.elf, *.so*               the programs, their shared libraries and the dynamic loader
 *     gconv/                     iconv's modules, which must match the bundled libc
 *     licenses/                  the copyright file of each library's Debian package
 *
 * The directory is flat because /proc/self/exe then names the loader, and tilejudge looks beside
 * that file for tilejudge-run and gconv/. */
[[nodiscard]] bool package_add_runtime(struct package *package, struct error *error);
