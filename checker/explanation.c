#include "checker/explanation.h"

#include <stdlib.h>

#include "common/memory.h"
#include "puzzle/tile_names.h"

enum { MAX_INLINE_CELLS = 16, MAX_QUOTED_TEMPLATE = 80 };

struct temporary {
    struct text text;
    struct message message;
    struct temporary *next;
};

static struct temporary *explanation_create_temporary(struct explanation *context)
{
    struct temporary *temporary = ALLOCATE(struct temporary, 1);
    temporary->next = context->temporaries;
    return context->temporaries = temporary;
}

struct message *explanation_create_message(struct explanation *context)
{
    return &explanation_create_temporary(context)->message;
}

void explanation_release(struct explanation *context)
{
    for (struct temporary *temporary; (temporary = context->temporaries); free(temporary)) {
        context->temporaries = temporary->next;
        text_release(&temporary->text);
        message_release(&temporary->message);
    }
}

const char *explain_quote(struct explanation *context, const char *text, size_t length)
{
    struct text *quoted = &explanation_create_temporary(context)->text;
    text_add_quoted(quoted, text, length, MAX_QUOTED_TEMPLATE);
    return text_get_string(quoted);
}

const char *explain_found(struct explanation *context)
{
    struct text *quoted = &explanation_create_temporary(context)->text;
    scanner_quote(context->reader->scanner, quoted);
    return text_get_string(quoted);
}

const char *explain_tokens(struct explanation *context, const struct token *first, bool one_line)
{
    struct text *filled = &explanation_create_temporary(context)->text;
    for (const struct token *token = first;
         one_line ? !token_ends_line(token) : token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_CASE)
            text_add_number(filled, (long)context->comparison->index + 1);
        else if (token->kind == TOKEN_PATH)
            text_add(filled, context->rules->path == PATH_BOARDS ? "BOARDS" : "MOVES");
        else if (token_is_field(token))
            text_add(filled, "NUMBER");
        else
            text_add_bytes(filled, token->text, token->length);
    }
    return explain_quote(context, text_get_string(filled), filled->length);
}

const char *explain_template(struct explanation *context, enum answer_kind kind)
{
    return explain_tokens(context, context->reader->templates[kind]->tokens, false);
}

const char *explain_board(struct explanation *context, const int *tiles)
{
    const struct board *start = &context->item->start;
    if (board_count_cells(start) > MAX_INLINE_CELLS)
        return NULL;
    struct text *board = &explanation_create_temporary(context)->text;
    for (int cell = 0; cell < board_count_cells(start); cell++) {
        text_add(board, cell == 0 ? "" : cell % start->columns == 0 ? " / " : " ");
        tile_name_add(board, context->rules, board_count_cells(start), tiles[cell]);
    }
    return text_get_string(board);
}

const char *explain_word_list(struct explanation *context)
{
    struct text *list = &explanation_create_temporary(context)->text;
    for (int i = 0; i < MOVE_COUNT; i++) {
        enum move move = (enum move)i;
        struct span word = rules_get_move_name(
            context->rules, context->rules->moves_name_tile ? move_get_opposite(move) : move);
        text_add(list, i > 0 ? ", " : "");
        text_add_quoted(list, word.text, word.length, MAX_WORD_BYTES);
    }
    return text_get_string(list);
}

struct message *explain_search_name(struct explanation *context)
{
    struct message *name = explanation_create_message(context);
    if (context->rules->search == REQUIRE_BFS)
        message_add(name, "check.bfs", "breadth-first search");
    else
        message_add(name, "check.dfs", "depth-first search");
    return name;
}
