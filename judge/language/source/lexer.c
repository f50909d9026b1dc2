#include "judge/language/source/lexer.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/text/encoding.h"
#include "judge/language/definition/pattern.h"

constexpr int MAX_CLASS_NAME = 200;
constexpr int MAX_CLASS_NESTING = 8;

/* In Java 25, a main method outside any class puts the whole file into a class that is named after
 * the file. No other file can refer to that class, so any unused name will do. */
#define IMPLICIT_CLASS "ImplicitMain"

void lexer_normalise(const struct language *language, const struct text *bytes, struct text *result)
{
    CLEANUP(text_release) struct text decoded = {};
    const struct text *text = bytes;
    bool is_legacy = encoding_find_legacy_line(text_get_string(bytes), bytes->length) > 0;
    if (!is_legacy || !pattern_matches(language->own_encoding, bytes)) {
        text_add_source(&decoded, encoding_get_default(), text_get_string(bytes), bytes->length);
        text = &decoded;
    }
    for (size_t i = 0; i < text->length; i++) {
        if (text->data[i] != '\r')
            text_add_char(result, text->data[i]);
        else if (text->data[i + 1] != '\n')
            text_add_char(result, '\n');
    }
}

/* A comment or a string. One that `close`s with a line break is a line comment. */
struct delimiters {
    const char *open;
    const char *close;
    bool is_string;
    bool escapes;
    bool one_line;
};

static const struct delimiters spans[][7] = {
    [SYNTAX_C] = {{"//", "\n", false, false, false},
                  {"/*", "*/", false, false, false},
                  {"\"\"\"", "\"\"\"", true, true, false},
                  {"\"", "\"", true, true, true},
                  {"'", "'", true, true, true},
                  {"`", "`", true, false, false}},
    [SYNTAX_PYTHON] = {{"#", "\n", false, false, false},
                       {"\"\"\"", "\"\"\"", true, true, false},
                       {"'''", "'''", true, true, false},
                       {"\"", "\"", true, true, true},
                       {"'", "'", true, true, true}},
    [SYNTAX_PASCAL] = {{"//", "\n", false, false, false},
                       {"{", "}", false, false, false},
                       {"(*", "*)", false, false, false},
                       {"'", "'", true, false, true}},
};

/* Returns the end of the span that opens at `cursor`, excluding a line break that ends it. */
static const char *find_span_end(const struct delimiters *span, const char *cursor, const char *end)
{
    for (cursor += strlen(span->open); cursor < end; cursor++) {
        if (*cursor == '\n' && (span->one_line || span->close[0] == '\n'))
            return cursor;
        if (string_starts_with(cursor, span->close))
            return cursor + strlen(span->close);
        cursor += span->escapes && *cursor == '\\' && cursor + 1 < end;
    }
    return end;
}

const char *lexer_find_span_end(enum syntax syntax, const char *cursor, const char *end,
                                bool *is_string)
{
    for (const struct delimiters *span = spans[syntax]; span->open; span++) {
        if (*cursor == span->open[0] && string_starts_with(cursor, span->open)) {
            *is_string = span->is_string;
            return find_span_end(span, cursor, end);
        }
    }
    return nullptr;
}

void lexer_strip(enum syntax syntax, const struct text *source, enum lexer_strings strings,
                 struct text *code)
{
    const char *cursor = text_get_string(source), *end = cursor + source->length;
    while (cursor < end) {
        bool is_string;
        const char *next = lexer_find_span_end(syntax, cursor, end, &is_string);
        if (!next) {
            text_add_bytes(code, *cursor == '\t' || !*cursor ? " " : cursor, 1);
            cursor++;
            continue;
        }
        if (is_string && strings == KEEP_STRINGS)
            text_add_bytes(code, cursor, (size_t)(next - cursor));
        else
            text_add_char(code, ' ');
        cursor = next;
    }
}

bool is_identifier_char(char character)
{
    return (unsigned char)character >= 0x80 || character == '_' || character == '$' ||
           (character >= '0' && character <= '9') ||
           ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

size_t lexer_get_word_length(const char *cursor)
{
    size_t length = 0;
    while (is_identifier_char(cursor[length]))
        length++;
    return length;
}

void lexer_list_words(const struct text *code, struct strings *words)
{
    CLEANUP(strings_release) struct strings all = {};
    for (size_t offset = 0, length; offset < code->length; offset += length ? length : 1)
        if ((length = lexer_get_word_length(code->data + offset)))
            strings_add_owned(&all, string_printf("%.*s", (int)length, code->data + offset));
    strings_sort(&all);
    strings_release(words);
    for (size_t i = 0; i < all.count; i++)
        if (i == 0 || !string_equals(all.items[i - 1], all.items[i]))
            strings_add(words, all.items[i]);
}

static int compare_word(const void *word, const void *item)
{
    return strcmp(word, *(char *const *)item);
}

bool lexer_words_contain(const struct strings *words, const char *word)
{
    return words->count &&
           bsearch(word, words->items, words->count, sizeof *words->items, compare_word);
}

void lexer_rename(struct text *source, const char *word, const char *replacement)
{
    struct text result = {};
    for (size_t offset = 0, length; offset < source->length; offset += length) {
        length = lexer_get_word_length(source->data + offset);
        if (length == strlen(word) && string_starts_with(source->data + offset, word))
            text_add(&result, replacement);
        else
            text_add_bytes(&result, source->data + offset, length += length == 0);
    }
    text_release(source);
    *source = result;
}

struct code_word {
    const char *start;
    int length;
};

static struct code_word get_next_token(struct code_word token)
{
    const char *start = token.start + token.length;
    start += strspn(start, " \n\f");
    int length = (int)lexer_get_word_length(start);
    return (struct code_word){start, length ? length : *start != '\0'};
}

static bool token_is(struct code_word token, const char *word)
{
    return strlen(word) == (size_t)token.length && string_starts_with(token.start, word);
}

struct class_scan {
    struct text package; /* ends in a dot */
    struct code_word open[MAX_CLASS_NESTING];
    int depth;
    struct code_word declared; /* the class whose brace comes next */
    bool is_public;
    int main_rank;
    bool is_implicit_class;
    struct class_names names;
};

static bool declares_class(struct code_word previous, struct code_word token, struct code_word next)
{
    return !token_is(previous, ".") && is_identifier_char(*next.start) &&
           next.length <= MAX_CLASS_NAME &&
           (token_is(token, "class") || token_is(token, "interface") || token_is(token, "enum") ||
            token_is(token, "record"));
}

/* If several classes have a main method, prefer the public one, then Main, then a top-level one. */
static void record_main_method(struct class_scan *scan)
{
    scan->is_implicit_class |= scan->depth == 0;
    if (scan->depth < 1 || scan->depth > MAX_CLASS_NESTING)
        return;
    for (int i = 0; i < scan->depth; i++)
        if (!scan->open[i].length)
            return;
    int rank = 1;
    if (scan->depth == 1 && scan->is_public)
        rank = 4;
    else if (scan->depth == 1)
        rank = token_is(scan->open[0], "Main") ? 3 : 2;
    if (rank <= scan->main_rank)
        return;
    struct text name = {};
    text_add(&name, text_get_string(&scan->package));
    for (int i = 0; i < scan->depth; i++)
        text_printf(&name, "%s%.*s", i ? "$" : "", scan->open[i].length, scan->open[i].start);
    free(scan->names.main_class);
    scan->names.main_class = text_take(&name);
    scan->main_rank = rank;
}

static struct code_word read_package(struct class_scan *scan, struct code_word token)
{
    for (token = get_next_token(token); is_identifier_char(*token.start) || token_is(token, ".");
         token = get_next_token(token))
        if (!token_is(token, ".") && scan->package.length + (size_t)token.length < MAX_CLASS_NAME)
            text_printf(&scan->package, "%.*s.", token.length, token.start);
    return token;
}

static void read_brace(struct class_scan *scan, bool opens)
{
    if (opens && scan->depth < MAX_CLASS_NESTING)
        scan->open[scan->depth] = scan->declared;
    scan->depth += opens ? 1 : -(scan->depth > 0);
    if (!opens && scan->depth == 0 && scan->open[0].length)
        scan->is_public = false;
    scan->declared.length = 0;
}

struct class_names lexer_find_classes(const struct text *source)
{
    CLEANUP(text_release) struct text code = {};
    lexer_strip(SYNTAX_C, source, DROP_STRINGS, &code);
    struct class_scan scan = {};
    struct code_word previous = {text_get_string(&code), 0};
    for (struct code_word token; (token = get_next_token(previous)).length; previous = token) {
        struct code_word next = get_next_token(token);
        if (token_is(token, "{") || token_is(token, "}")) {
            read_brace(&scan, token_is(token, "{"));
        } else if (scan.depth == 0 && token_is(token, "package")) {
            token = read_package(&scan, token);
        } else if (scan.depth == 0 && token_is(token, "public")) {
            scan.is_public = true;
        } else if (declares_class(previous, token, next)) {
            scan.declared = next;
            if (scan.depth == 0)
                strings_add_owned(&scan.names.top_level,
                                  string_printf("%.*s", next.length, next.start));
            if (scan.depth == 0 && scan.is_public && !scan.names.public_class)
                scan.names.public_class = string_printf("%.*s", next.length, next.start);
        } else if (token_is(previous, "void") && token_is(token, "main") && token_is(next, "(")) {
            record_main_method(&scan);
        } else if (scan.depth == 1 && scan.open[0].length && is_identifier_char(*token.start) &&
                   token_is(next, "(")) {
            strings_add_owned(&scan.names.methods,
                              string_printf("%.*s.%.*s", scan.open[0].length, scan.open[0].start,
                                            token.length, token.start));
        }
    }
    /* An implicit class has no package. With a package, an extra brace has ended the class. */
    if (scan.is_implicit_class && scan.package.length == 0) {
        class_names_release(&scan.names);
        scan.names.public_class = string_copy(IMPLICIT_CLASS);
        scan.names.main_class = string_copy(IMPLICIT_CLASS);
    }
    scan.names.package = text_take(&scan.package);
    return scan.names;
}

void class_names_release(struct class_names *names)
{
    free(names->package);
    free(names->public_class);
    free(names->main_class);
    strings_release(&names->top_level);
    strings_release(&names->methods);
    *names = (struct class_names){};
}
