#include "service/course/reload.h"

#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/listener.h"
#include "judge/problem/manifest.h"

static void hash_status(struct hash *hash, const char *path)
{
    struct stat status = {};
    hash_add_string(hash, path);
    if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode)) {
        hash_add_number(hash, status.st_size);
        hash_add_number(hash, status.st_ctim.tv_sec);
        hash_add_number(hash, status.st_ctim.tv_nsec);
    }
    hash_add_number(hash, status.st_mode);
}

/* Each of `paths` is a file or a problem's directory. */
static struct digest compute_fingerprint(const struct strings *paths)
{
    struct hash hash;
    hash_init(&hash);
    for (size_t i = 0; i < paths->count; i++) {
        CLEANUP(strings_release) struct strings names = {};
        struct error ignored; /* loading reports it */
        hash_status(&hash, paths->items[i]);
        hash_add_number(&hash, manifest_list(paths->items[i], MANIFEST_ALL & ~MANIFEST_REJECTED,
                                             &names, &ignored));
        for (size_t k = 0; k < names.count; k++) {
            CLEANUP(pointer_free) char *path = path_join(paths->items[i], names.items[k]);
            hash_status(&hash, path);
        }
    }
    return hash_finish(&hash);
}

/* The fingerprint must be computed before the files are loaded, or an edit in between would be
 * missed. A preliminary load lists the files. */
static void watch_files(struct live_course *live)
{
    struct error ignored;
    strings_release(&live->watched);
    course_destroy(course_create(live->directory, &live->watched, &ignored));
    live->loaded = live->seen = compute_fingerprint(&live->watched);
}

bool live_course_reload(struct live_course *live, int cancel, struct error *error)
{
    const struct listener *listener = listener_set(nullptr); /* or each warning would come twice */
    watch_files(live);
    listener_set(listener);
    struct course *course = course_create(live->directory, nullptr, error);
    bool ok = course && course_load_problems(course, cancel, error);
    pthread_mutex_lock(&live->lock);
    struct course *unused = ok ? live->course : course;
    if (ok)
        live->course = course;
    free(live->load_error);
    live->load_error = ok ? nullptr : string_copy(error->message);
    pthread_mutex_unlock(&live->lock);
    course_destroy(unused);
    return ok;
}

bool live_course_init(struct live_course *live, const char *directory, struct error *error)
{
    *live = (struct live_course){.directory = string_copy(directory),
                                 .lock = PTHREAD_MUTEX_INITIALIZER};
    return live_course_reload(live, -1, error);
}

void live_course_release(struct live_course *live)
{
    course_destroy(live->course);
    strings_release(&live->watched);
    free(live->load_error);
    free(live->directory);
    *live = (struct live_course){};
}

struct course *live_course_get(struct live_course *live)
{
    pthread_mutex_lock(&live->lock);
    struct course *course = course_retain(live->course);
    pthread_mutex_unlock(&live->lock);
    return course;
}

char *live_course_copy_error(struct live_course *live)
{
    pthread_mutex_lock(&live->lock);
    char *load_error = string_copy(live->load_error);
    pthread_mutex_unlock(&live->lock);
    return load_error;
}

bool live_course_has_changed(struct live_course *live)
{
    struct digest now = compute_fingerprint(&live->watched);
    bool is_stable = string_equals(now.hex, live->seen.hex);
    live->seen = now;
    return is_stable && !string_equals(now.hex, live->loaded.hex);
}
