#include "common/fs/directory_walk.h"

#include <errno.h>
#include <fts.h>
#include <string.h>

#include "common/fs/file_error.h"

struct walk {
    FTS *tree;
    unsigned flags;
    directory_visitor *visit;
    void *context;
    size_t top_length; /* of the top directory's path and the slash after it */
};

static int compare_names(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

[[nodiscard]] static bool check_readable(const FTSENT *node, struct error *error)
{
    errno = node->fts_info == FTS_DC ? ELOOP : node->fts_errno;
    if (node->fts_info == FTS_DNR || node->fts_info == FTS_DC)
        return fail_on_file(error, DIRECTORY_READ, node->fts_path);
    if (node->fts_info == FTS_NS || node->fts_info == FTS_ERR)
        return fail_on_file(error, FILE_READ, node->fts_path);
    return true;
}

[[nodiscard]] static bool visit_entry(struct walk *walk, FTSENT *node, struct error *error)
{
    bool readable = check_readable(node, error);
    if (node->fts_level == 0) {
        if (readable && !S_ISDIR(node->fts_statp->st_mode))
            return fail(error, ERROR_INPUT, "file.not-a-directory", "%s is not a directory",
                        node->fts_path);
        return readable;
    }
    if (!readable && !(walk->flags & WALK_VISIT_UNREADABLE))
        return false;
    if (node->fts_level == 1)
        walk->top_length = (size_t)(node->fts_pathlen - node->fts_namelen);
    struct directory_entry entry = {.path = node->fts_path,
                                    .name = node->fts_path + walk->top_length,
                                    .depth = node->fts_level,
                                    .status = readable ? node->fts_statp : nullptr};
    bool ok = walk->visit(walk->context, &entry, error);
    if (entry.skip)
        fts_set(walk->tree, node, FTS_SKIP);
    return ok;
}

bool directory_walk(const char *top, unsigned flags, directory_visitor *visit, void *context,
                    struct error *error)
{
    /* FTS_NOCHDIR, because other threads share the working directory. */
    int options =
        FTS_NOCHDIR | FTS_COMFOLLOW | (flags & WALK_FOLLOW_LINKS ? FTS_LOGICAL : FTS_PHYSICAL);
    FTS *tree = fts_open((char *[]){(char *)top, nullptr}, options, compare_names);
    if (!tree)
        return fail_on_file(error, DIRECTORY_READ, top);
    struct walk walk = {tree, flags, visit, context, 0};
    bool ok = true;
    FTSENT *node;
    for (errno = 0; ok && (node = fts_read(tree)); errno = 0)
        ok = node->fts_info == FTS_DP || visit_entry(&walk, node, error);
    ok = ok && (errno == 0 || fail_on_file(error, DIRECTORY_READ, top));
    fts_close(tree);
    return ok;
}
