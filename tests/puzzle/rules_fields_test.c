/* The table of the rules' fields is complete, and every field reaches the cache keys. */
#include "tests/support/unit.h"

#include <regex.h>

#include "common/assets.h"
#include "puzzle/rules_fields.h"

/* The rows for a member: "rows" has "rows.min" and "rows.max". */
static int count_rows(const char *member)
{
    int count = 0;
    for (const struct rules_field *field = rules_fields; field->name; field++)
        count +=
            string_starts_with(field->name, member) && strchr(".[", field->name[strlen(member)]);
    return count;
}

/* A new flag can hide in the struct's padding, so this reads the declaration itself. */
TEST(every_member_of_the_rules_is_in_the_table)
{
    const char *header = asset_find("puzzle/rules.h")->text;
    const char *start = strstr(header, "struct rules {");
    char *members = string_printf("%.*s", (int)(strstr(start, "\n};") - start), start);
    regex_t declaration;
    assert_int_equal(regcomp(&declaration, "^    [a-z][^/;]*[ *]([a-z_0-9]+)(\\[[^;]*\\])?;",
                             REG_EXTENDED | REG_NEWLINE),
                     0);
    int found = 0;
    regmatch_t match[2];
    for (const char *cursor = members; regexec(&declaration, cursor, 2, match, 0) == 0;
         cursor += match[0].rm_eo) {
        char *line =
            string_printf("%.*s", match[0].rm_eo - match[0].rm_so, cursor + match[0].rm_so);
        char *name =
            string_printf("%.*s", match[1].rm_eo - match[1].rm_so, cursor + match[1].rm_so);
        int row_count = strstr(line, "struct range")    ? 2
                        : strstr(line, "[MOVE_COUNT][") ? MOVE_COUNT
                                                        : 1;
        require(!strchr(line, ','), "declare one member on each line: %s", line);
        require(count_rows(name) == row_count, "add '%s' to the table in puzzle/rules_fields.c",
                name);
        found += row_count;
        free(line);
        free(name);
    }
    assert_null(rules_fields[found].name);
    assert_non_null(rules_fields[found - 1].name);
    regfree(&declaration);
    free(members);
}

static void mutate_field(struct rules *rules, const struct rules_field *field)
{
    void *value = (char *)rules + field->offset;
    if (field->type == FIELD_LONG)
        ++*(long *)value;
    else if (field->type == FIELD_FLAG)
        *(bool *)value = !*(bool *)value;
    else if (field->type == FIELD_ENUM)
        *(int *)value ^= 1;
    else if (field->type == FIELD_STRING)
        ++*(char *)value;
    else if (field->type == FIELD_TEMPLATE)
        rules_set_template(value, "other {path}");
    else
        board_init_goal(value, 3, 3, GOAL_SNAIL);
}

static bool has_same_key(void (*add)(struct hash *, const struct rules *), const struct rules *a,
                         const struct rules *b)
{
    struct hash first, second;
    hash_init(&first);
    hash_init(&second);
    add(&first, a);
    add(&second, b);
    struct digest one = hash_finish(&first), other = hash_finish(&second);
    return string_equals(one.hex, other.hex);
}

TEST(changing_any_field_changes_the_keys)
{
    struct rules defaults;
    rules_init(&defaults);
    for (const struct rules_field *field = rules_fields; field->name; field++) {
        struct rules changed;
        rules_init(&changed);
        assert_true(has_same_key(rules_hash, &defaults, &changed));
        mutate_field(&changed, field);
        require(!has_same_key(rules_hash, &defaults, &changed), "%s is not hashed", field->name);
        require(field->format_only || !has_same_key(rules_hash_without_format, &defaults, &changed),
                "%s is not in the key of the traps", field->name);
        rules_release(&changed);
    }
    rules_release(&defaults);
}

TEST(traps_are_kept_when_an_answer_is_reworded_but_not_when_it_asks_for_more)
{
    struct rules defaults, changed;
    rules_init(&defaults);
    rules_init(&changed);
    rules_set_template(&changed.solvable, "Path: {path}");
    assert_true(has_same_key(rules_hash_without_format, &defaults, &changed));
    rules_set_template(&changed.solvable, "{count} {path}");
    assert_false(has_same_key(rules_hash_without_format, &defaults, &changed));
    rules_release(&defaults);
    rules_release(&changed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_of_the_rules_is_in_the_table),
        cmocka_unit_test(changing_any_field_changes_the_keys),
        cmocka_unit_test(traps_are_kept_when_an_answer_is_reworded_but_not_when_it_asks_for_more),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
