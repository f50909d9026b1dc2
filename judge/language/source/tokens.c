#include "judge/language/source/tokens.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "judge/language/source/lexer.h"

constexpr int MAX_INDENT_LEVELS = 100;

/* The lexical features of a language, apart from its comments and strings. */
struct dialect {
    const char *file;     /* a file name with the language's extension */
    const char *keywords; /* the reserved words, and the basic types and constants */
    char template_quote;  /* strings that start with it can hold names */
    bool has_directives;
    bool has_lifetimes;
    bool has_regex_literals;
    bool skips_semicolons; /* a line break can stand for one, so they count as spacing */
};

#define C_KEYWORDS                                                                                 \
    "auto bool break case char const continue default do double else enum extern false float for " \
    "goto if inline int long register return short signed sizeof static struct switch true "       \
    "typedef union unsigned void volatile while NULL size_t int8_t int16_t int32_t int64_t "       \
    "uint8_t uint16_t uint32_t uint64_t stdin stdout stderr"

/* The first also serves a user's language that has none of these extensions. */
static const struct dialect dialects[] = {
    {"a.c", C_KEYWORDS, .has_directives = true},
    {"a.cpp",
     C_KEYWORDS " and catch class constexpr decltype delete explicit friend mutable namespace new "
                "noexcept not nullptr operator or private protected public template this throw "
                "try typename using virtual xor cin cout cerr",
     .has_directives = true},
    {"a.py", .keywords =
                 "False None True and as assert async await break class continue def del elif else "
                 "except finally for from global if import in is lambda nonlocal not or pass raise "
                 "return try while with yield int float __init__ __lt__ __gt__ __le__ __ge__ "
                 "__eq__ __hash__"},
    {"a.java", .keywords =
                   "abstract assert boolean break byte case catch char class continue default do "
                   "double else enum extends false final finally float for if implements import "
                   "instanceof int interface long new null package private protected public return "
                   "short static super switch synchronized this throw throws true try var void "
                   "volatile while Integer Long String"},
    {"a.js",
     "async await break case catch class const constructor continue default delete do else export "
     "extends false finally for function if import in instanceof let new null of return static "
     "super switch this throw true try typeof undefined var void while yield Infinity",
     .template_quote = '`', .has_regex_literals = true, .skips_semicolons = true},
    {"a.rs",
     "as break const continue crate dyn else enum false fn for if impl in let loop match mod move "
     "mut pub ref return self Self static struct super trait true type unsafe use where while "
     "bool char str i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 Some None Ok Err",
     .template_quote = '"', .has_lifetimes = true},
    {"a.go",
     .keywords = "break case chan const continue default defer else fallthrough for func go goto "
                 "if import interface map package range return select struct switch type var bool "
                 "byte rune string int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 "
                 "float32 float64 true false nil",
     .skips_semicolons = true},
    {"a.pas",
     .keywords = "and array begin case const div do downto else end for function goto if "
                 "implementation in interface label mod nil not of or packed procedure program "
                 "record repeat set shl shr string then to type unit until uses var while with xor "
                 "ansistring boolean byte char int64 integer longint real true false break "
                 "continue exit halt readln writeln"},
};

struct tokenizer {
    struct source_tokens *tokens;
    const struct dialect *dialect;
    enum syntax syntax;
    const char *end;
    const char *line; /* the start of the current line */
    int open_brackets;
    bool in_directive;
    size_t statement; /* in Python, the index of the current statement's first token */
    size_t indents[MAX_INDENT_LEVELS];
    int level;
};

struct source_token source_tokens_get(const struct source_tokens *tokens, size_t index)
{
    return index < tokens->count ? tokens->items[index]
                                 : (struct source_token){"", 0, TOKEN_LINE_END};
}

bool source_token_is(struct source_token token, const char *words)
{
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == (size_t)token.length && memcmp(words, token.start, length) == 0)
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

static void add_token(struct tokenizer *tokenizer, enum source_token_kind kind, const char *start,
                      const char *end)
{
    struct source_tokens *tokens = tokenizer->tokens;
    RESERVE(struct source_token, tokens->items, tokens->capacity, tokens->count + 1);
    tokens->items[tokens->count++] = (struct source_token){start, (int)(end - start), kind};
}

static struct source_token get_last_token(const struct tokenizer *tokenizer)
{
    return source_tokens_get(tokenizer->tokens, tokenizer->tokens->count - 1);
}

/* Only the depth of Python's indentation counts, not its width. */
static void start_statement(struct tokenizer *tokenizer, const char *cursor)
{
    size_t width = (size_t)(cursor - tokenizer->line);
    if (width > tokenizer->indents[tokenizer->level] && tokenizer->level + 1 < MAX_INDENT_LEVELS) {
        tokenizer->indents[++tokenizer->level] = width;
        add_token(tokenizer, TOKEN_INDENT, cursor, cursor);
    }
    for (; width < tokenizer->indents[tokenizer->level]; tokenizer->level--)
        add_token(tokenizer, TOKEN_DEDENT, cursor, cursor);
    tokenizer->statement = tokenizer->tokens->count;
}

static void end_line(struct tokenizer *tokenizer, const char *cursor)
{
    bool ends_statement = tokenizer->syntax == SYNTAX_PYTHON && tokenizer->open_brackets == 0 &&
                          tokenizer->tokens->count > tokenizer->statement;
    bool is_docstring = ends_statement && tokenizer->tokens->count == tokenizer->statement + 1 &&
                        get_last_token(tokenizer).kind == TOKEN_LITERAL;
    if (is_docstring)
        tokenizer->tokens->count--;
    else if (ends_statement || tokenizer->in_directive)
        add_token(tokenizer, TOKEN_LINE_END, cursor, cursor);
    if (ends_statement)
        tokenizer->statement = tokenizer->tokens->count;
    tokenizer->in_directive = false;
    tokenizer->line = cursor + 1;
}

/* A number may hold a point, and in C++ an apostrophe between digits. */
static const char *skip_number(const char *cursor)
{
    cursor += lexer_get_word_length(cursor);
    while ((*cursor == '.' || *cursor == '\'') && cursor[1] >= '0' && cursor[1] <= '9')
        cursor += 1 + lexer_get_word_length(cursor + 1);
    return cursor;
}

static const char *skip_regex(const char *cursor)
{
    for (cursor++; *cursor && *cursor != '/' && *cursor != '\n'; cursor++)
        cursor += *cursor == '\\' && cursor[1];
    return cursor + (*cursor == '/');
}

static const char *add_word(struct tokenizer *tokenizer, char *cursor)
{
    const char *end = cursor + lexer_get_word_length(cursor);
    if (tokenizer->syntax == SYNTAX_PASCAL)
        for (char *letter = cursor; letter < end; letter++)
            if (*letter >= 'A' && *letter <= 'Z')
                *letter |= 0x20;
    struct source_token word = {cursor, (int)(end - cursor), TOKEN_NAME};
    bool is_string = false;
    const char *string_end =
        lexer_find_span_end(tokenizer->syntax, end, tokenizer->end, &is_string);
    if (tokenizer->syntax == SYNTAX_PYTHON && is_string &&
        source_token_is(word, "f F rf fr r R b u")) {
        add_token(tokenizer, source_token_is(word, "f F rf fr") ? TOKEN_TEMPLATE : TOKEN_LITERAL,
                  cursor, string_end);
        return string_end;
    }
    bool is_keyword = source_token_is(word, tokenizer->dialect->keywords) ||
                      (tokenizer->in_directive && *get_last_token(tokenizer).start == '#');
    add_token(tokenizer, is_keyword ? TOKEN_KEYWORD : TOKEN_NAME, cursor, end);
    return end;
}

static const char *add_symbol(struct tokenizer *tokenizer, const char *cursor)
{
    struct source_token pair = {cursor, cursor[1] ? 2 : 1, TOKEN_SYMBOL};
    const char *end = cursor + (source_token_is(pair, "++ -- == != <= :: -> ..") ? 2 : 1);
    if (*cursor == '(' || *cursor == '[' || *cursor == '{')
        tokenizer->open_brackets++;
    else if ((*cursor == ')' || *cursor == ']' || *cursor == '}') && tokenizer->open_brackets > 0)
        tokenizer->open_brackets--;
    tokenizer->in_directive |= *cursor == '#' && tokenizer->dialect->has_directives;
    add_token(tokenizer, TOKEN_SYMBOL, cursor, end);
    return end;
}

/* Reads a token or a comment, and returns its end. */
static const char *read_token(struct tokenizer *tokenizer, char *cursor)
{
    bool is_lifetime = tokenizer->dialect->has_lifetimes && *cursor == '\'' &&
                       is_identifier_char(cursor[1]) &&
                       cursor[1 + lexer_get_word_length(cursor + 1)] != '\'';
    bool is_string = false;
    const char *end =
        is_lifetime ? nullptr
                    : lexer_find_span_end(tokenizer->syntax, cursor, tokenizer->end, &is_string);
    if (end && !is_string)
        return end;
    if (tokenizer->syntax == SYNTAX_PYTHON && tokenizer->tokens->count == tokenizer->statement)
        start_statement(tokenizer, cursor);
    if (end) {
        add_token(tokenizer,
                  *cursor == tokenizer->dialect->template_quote ? TOKEN_TEMPLATE : TOKEN_LITERAL,
                  cursor, end);
        return end;
    }
    if (*cursor >= '0' && *cursor <= '9')
        end = skip_number(cursor);
    else if (*cursor == '/' && tokenizer->dialect->has_regex_literals &&
             source_token_is(get_last_token(tokenizer), "( , = : ! return"))
        end = skip_regex(cursor);
    else
        return is_identifier_char(*cursor) ? add_word(tokenizer, cursor)
                                           : add_symbol(tokenizer, cursor);
    add_token(tokenizer, TOKEN_LITERAL, cursor, end);
    return end;
}

static const struct dialect *find_dialect(const struct language *language)
{
    for (size_t i = 0; i < COUNT_OF(dialects); i++)
        if (extension_is_among(dialects[i].file, &language->extensions))
            return &dialects[i];
    return dialects;
}

void source_tokens_init(struct source_tokens *tokens, const struct language *language,
                        const struct text *bytes)
{
    *tokens = (struct source_tokens){};
    lexer_normalise(language, bytes, &tokens->text);
    text_add_char(&tokens->text, '\n');
    char *text = tokens->text.data;
    struct tokenizer tokenizer = {.tokens = tokens,
                                  .dialect = find_dialect(language),
                                  .syntax = language->syntax,
                                  .end = text + tokens->text.length,
                                  .line = text};
    for (char *cursor = text; cursor < tokenizer.end;) {
        if (*cursor == '\n')
            end_line(&tokenizer, cursor++);
        else if (*cursor == '\\' && cursor[1] == '\n')
            cursor += 2;
        else if ((unsigned char)*cursor <= ' ' ||
                 (*cursor == ';' && tokenizer.dialect->skips_semicolons))
            cursor++;
        else
            cursor += read_token(&tokenizer, cursor) - cursor;
    }
}

void source_tokens_release(struct source_tokens *tokens)
{
    text_release(&tokens->text);
    free(tokens->items);
    *tokens = (struct source_tokens){};
}
