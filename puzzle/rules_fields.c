#include "puzzle/rules_fields.h"

#include <string.h>

#include "common/cleanup.h"

#define MEMBER(member) .name = #member, .offset = offsetof(struct rules, member)

const struct rules_field rules_fields[] = {
    {MEMBER(rows.min), .type = FIELD_LONG},
    {MEMBER(rows.max), .type = FIELD_LONG},
    {MEMBER(columns.min), .type = FIELD_LONG},
    {MEMBER(columns.max), .type = FIELD_LONG},
    {MEMBER(odd_side), .type = FIELD_FLAG},
    {MEMBER(blank), .type = FIELD_STRING, .format_only = true},
    {MEMBER(tile_names), .type = FIELD_STRING, .format_only = true},
    {MEMBER(goal), .type = FIELD_ENUM, .cast = "enum goal_kind"},
    {MEMBER(listed_goal), .type = FIELD_BOARD},
    {MEMBER(layout), .type = FIELD_ENUM, .cast = "enum layout", .format_only = true},
    {MEMBER(tile_separator), .type = FIELD_STRING, .format_only = true},
    {MEMBER(cases), .type = FIELD_ENUM, .cast = "enum case_framing", .format_only = true},
    {MEMBER(size), .type = FIELD_ENUM, .cast = "enum size_line"},
    {MEMBER(max_cases), .type = FIELD_LONG, .format_only = true},
    {MEMBER(max_depth), .type = FIELD_LONG},
    {MEMBER(min_depth), .type = FIELD_LONG},
    {MEMBER(blank_line_before), .type = FIELD_FLAG, .format_only = true},
    {MEMBER(blank_line_after), .type = FIELD_FLAG, .format_only = true},
    {MEMBER(solvable), .type = FIELD_TEMPLATE, .format_only = true},
    {MEMBER(unsolvable), .type = FIELD_TEMPLATE, .format_only = true},
    {MEMBER(solved), .type = FIELD_TEMPLATE, .format_only = true},
    {MEMBER(ignore_other_text), .type = FIELD_FLAG, .format_only = true},
    {MEMBER(path), .type = FIELD_ENUM, .cast = "enum path_format", .format_only = true},
    {MEMBER(letters), .type = FIELD_STRING, .format_only = true},
    {MEMBER(words[0]), .type = FIELD_STRING, .format_only = true},
    {MEMBER(words[1]), .type = FIELD_STRING, .format_only = true},
    {MEMBER(words[2]), .type = FIELD_STRING, .format_only = true},
    {MEMBER(words[3]), .type = FIELD_STRING, .format_only = true},
    {MEMBER(separator), .type = FIELD_STRING, .format_only = true},
    {MEMBER(moves_name_tile), .type = FIELD_FLAG, .format_only = true},
    {MEMBER(accept), .type = FIELD_ENUM, .cast = "enum accept"},
    {MEMBER(search), .type = FIELD_ENUM, .cast = "enum required_search"},
    {MEMBER(max_moves), .type = FIELD_LONG},
    {MEMBER(unsolvable_above), .type = FIELD_LONG},
    {MEMBER(blank_line_between), .type = FIELD_FLAG, .format_only = true},
    {MEMBER(estimate), .type = FIELD_FLAG, .format_only = true},
    {},
};

static_assert(sizeof(enum accept) == sizeof(int), "FIELD_ENUM is read as an int");

/* Writes a C string in ASCII. Escaping '?' and ']' rules out trigraphs, and the "]]>" that would
 * end the CDATA section of an XML export. */
static void add_literal(struct text *source, const char *string)
{
    text_add_char(source, '"');
    for (; *string; string++) {
        if (*string < ' ' || *string > '~' || strchr("\"\\?]", *string))
            text_printf(source, "\\%03o", (unsigned char)*string);
        else
            text_add_char(source, *string);
    }
    text_add_char(source, '"');
}

static void add_template(struct text *source, const char *name, const struct answer_template *tmpl)
{
    if (!tmpl)
        return;
    text_printf(source, "    rules->%s = answer_template_create(", name);
    add_literal(source, tmpl->text);
    text_add(source, ");\n");
}

static void add_board(struct text *source, const char *name, const struct board *board)
{
    if (!board->tiles)
        return;
    text_printf(source, "    static const int %s[] = {", name);
    for (int cell = 0; cell < board_count_cells(board); cell++)
        text_printf(source, "%s%d,", cell % 16 == 0 ? "\n        " : " ", board->tiles[cell]);
    text_printf(source, "\n    };\n    board_init(&rules->%s, %d, %d, %s);\n", name, board->rows,
                board->columns, name);
}

static void add_field(struct text *source, const struct rules *rules,
                      const struct rules_field *field)
{
    const void *value = (const char *)rules + field->offset;
    const char *name = field->name;
    switch (field->type) {
    case FIELD_LONG:
        text_printf(source, "    rules->%s = %ld;\n", name, *(const long *)value);
        break;
    case FIELD_FLAG:
        text_printf(source, "    rules->%s = %s;\n", name, *(const bool *)value ? "true" : "false");
        break;
    case FIELD_ENUM:
        text_printf(source, "    rules->%s = (%s)%d;\n", name, field->cast, *(const int *)value);
        break;
    case FIELD_STRING:
        text_printf(source, "    snprintf(rules->%s, sizeof rules->%s, \"%%s\", ", name, name);
        add_literal(source, value);
        text_add(source, ");\n");
        break;
    case FIELD_TEMPLATE:
        add_template(source, name, *(struct answer_template *const *)value);
        break;
    case FIELD_BOARD:
        add_board(source, name, value);
        break;
    }
}

void rules_add_source(struct text *source, const struct rules *rules)
{
    for (const struct rules_field *field = rules_fields; field->name; field++)
        add_field(source, rules, field);
}

void rules_hash(struct hash *hash, const struct rules *rules)
{
    CLEANUP(text_release) struct text source = {};
    rules_add_source(&source, rules);
    hash_add(hash, source.data, source.length);
}

void rules_hash_without_format(struct hash *hash, const struct rules *rules)
{
    CLEANUP(text_release) struct text source = {};
    for (const struct rules_field *field = rules_fields; field->name; field++)
        if (!field->format_only)
            add_field(&source, rules, field);
    hash_add(hash, source.data, source.length);

    /* The templates and the move names are not hashed, but these properties derive from them. */
    hash_add_number(hash, rules_require_path(rules));
    hash_add_number(hash, rules_require_count(rules));
    hash_add_number(hash, rules->unsolvable != nullptr);
    enum move order[MOVE_COUNT];
    rules_get_move_order(rules, order);
    for (int i = 0; i < MOVE_COUNT; i++)
        hash_add_number(hash, order[i]);
}

bool rules_equals(const struct rules *a, const struct rules *b)
{
    struct hash first, second;
    hash_init(&first);
    hash_init(&second);
    rules_hash(&first, a);
    rules_hash(&second, b);
    return string_equals(hash_finish(&first).hex, hash_finish(&second).hex);
}
