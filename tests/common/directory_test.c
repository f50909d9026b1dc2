#include <stdlib.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/fs/directory_walk.h"
#include "common/fs/files.h"
#include "common/fs/managed_directory.h"
#include "tests/support/unit.h"

static struct error error;

static int enter_new_directory(void **state)
{
    *state = string_copy("/tmp/tilejudge-test-XXXXXX");
    return !mkdtemp(*state) || chdir(*state) != 0;
}

static int remove_directory(void **state)
{
    bool ok = chdir("/") == 0 && path_remove(*state, &error);
    free(*state);
    return !ok;
}

static void write_file(const char *path, const char *contents)
{
    assert_ok(directory_make_parent(path, &error), &error);
    assert_ok(file_write(path, contents, strlen(contents), &error), &error);
}

[[nodiscard]] static bool list_entry(void *list, struct directory_entry *entry, struct error *)
{
    entry->skip = string_equals(entry->name, "skipped");
    text_printf(list, "%d:%s%s ", entry->depth, entry->name, entry->status ? "" : "?");
    return true;
}

static void assert_walk(const char *top, unsigned flags, const char *expected)
{
    struct text list = {};
    assert_ok(directory_walk(top, flags, list_entry, &list, &error), &error);
    assert_string_equal(text_get_string(&list), expected);
    text_release(&list);
}

TEST(a_walk_is_sorted_and_follows_links_only_if_asked)
{
    write_file("top/b/x", "");
    write_file("top/a", "");
    write_file("top/skipped/y", "");
    assert_int_equal(symlink("b", "top/link") + symlink("..", "top/b/up") + symlink("top", "to"),
                     0);
    for (const char **top = (const char *[]){"top", "./top//", "to", nullptr}; *top; top++)
        assert_walk(*top, 0, "1:a 1:b 2:b/up 2:b/x 1:link 1:skipped ");
    assert_walk("top", WALK_FOLLOW_LINKS | WALK_VISIT_UNREADABLE,
                "1:a 1:b 2:b/up? 2:b/x 1:link 2:link/up? 2:link/x 1:skipped ");

    struct text list = {};
    assert_false(directory_walk("top", WALK_FOLLOW_LINKS, list_entry, &list, &error));
    assert_contains(error.message, "top/b/up");
    assert_false(directory_walk("missing", 0, list_entry, &list, &error));
    assert_false(directory_walk("top/a", 0, list_entry, &list, &error));
    text_release(&list);
}

/* Each file's contents are `version`. */
static bool update_directory(const char *const names[], const char *version)
{
    struct managed_directory directory;
    struct text contents = {};
    text_add(&contents, version);
    bool ok = managed_directory_init(&directory, "out", nullptr,
                                     (struct static_message){nullptr, "move it"}, &error);
    for (; ok && *names; names++)
        ok = managed_directory_add(&directory, *names, &contents, &error);
    ok = ok && managed_directory_commit(&directory, &error);
    managed_directory_release(&directory);
    text_release(&contents);
    return ok;
}

TEST(an_update_touches_only_files_that_it_wrote)
{
    write_file("out/mine", "by hand");
    assert_ok(update_directory((const char *[]){"a/b/old", "edited", "kept", nullptr}, "1"),
              &error);
    write_file("out/edited", "by hand");
    assert_false(update_directory((const char *[]){"new", "mine", nullptr}, "2"));
    assert_contains(error.message, "out/mine was not written by tilejudge");
    assert_false(update_directory((const char *[]){"edited", nullptr}, "2"));
    assert_contains(error.message, "out/edited has been changed");
    assert_false(update_directory((const char *[]){"a/../../outside", nullptr}, "2"));
    assert_walk("out", 0, "1:.tilejudge-files 1:a 2:a/b 3:a/b/old 1:edited 1:kept 1:mine ");

    assert_ok(update_directory((const char *[]){"kept", nullptr}, "2"), &error);
    assert_walk("out", 0, "1:.tilejudge-files 1:edited 1:kept 1:mine ");
    struct text kept = {};
    assert_ok(file_read("out/kept", 9, &kept, &error), &error);
    assert_string_equal(kept.data, "2");
    text_release(&kept);
}

TEST(a_commit_refuses_a_file_that_was_edited_after_it_was_checked)
{
    assert_ok(update_directory((const char *[]){"first", "second", nullptr}, "1"), &error);
    CLEANUP(managed_directory_release) struct managed_directory directory = {};
    CLEANUP(text_release) struct text contents = {}, first = {};
    text_add(&contents, "2");
    assert_ok(managed_directory_init(&directory, "out", nullptr,
                                     (struct static_message){nullptr, "move it"}, &error),
              &error);
    assert_ok(managed_directory_add(&directory, "first", &contents, &error), &error);
    assert_ok(managed_directory_add(&directory, "second", &contents, &error), &error);
    write_file("out/second", "by hand");
    assert_false(managed_directory_commit(&directory, &error));
    assert_contains(error.message, "out/second has been changed");
    assert_ok(file_read("out/first", 9, &first, &error), &error);
    assert_string_equal(first.data, "1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_walk_is_sorted_and_follows_links_only_if_asked,
                                        enter_new_directory, remove_directory),
        cmocka_unit_test_setup_teardown(an_update_touches_only_files_that_it_wrote,
                                        enter_new_directory, remove_directory),
        cmocka_unit_test_setup_teardown(
            a_commit_refuses_a_file_that_was_edited_after_it_was_checked, enter_new_directory,
            remove_directory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
