/* The digest is made in three steps.
 *
 * 1. Find the program's own names. A name that is only ever imported, called or used as a
 *    qualifier belongs to a library and is kept, so that pop() differs from popleft().
 * 2. Sort the files by their own digests, so that their names and order do not count.
 * 3. Hash all tokens, with each own name replaced by the order of its first appearance.
 *
 * There is no parser and there are no scopes: step 1 looks only at a name's neighbours. */
#include "judge/language/source/structure.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/string_map.h"
#include "judge/language/source/lexer.h"
#include "judge/language/source/tokens.h"

/* Stored digests are compared with new ones, so change this whenever the result changes. */
constexpr int STRUCTURE_VERSION = 1;

struct tokenized_file {
    struct source_tokens tokens;
    struct digest digest;
};

struct own_names {
    struct string_map all;
    struct string_map methods; /* callable as members; a variable `size` is not in v.size() */
    struct string_map indexes; /* by order of first appearance in the current digest */
};

static bool names_contain(const struct string_map *names, struct source_token name)
{
    CLEANUP(pointer_free) char *key = string_printf("%.*s", name.length, name.start);
    return string_map_find(names, key);
}

/* Returns the number of names that were added before `name` first was. */
static size_t names_add(struct string_map *names, struct source_token name)
{
    CLEANUP(pointer_free) char *key = string_printf("%.*s", name.length, name.start);
    return *string_map_insert(names, key, string_map_count(names));
}

static bool is_token_at(const struct source_tokens *tokens, size_t index, const char *words)
{
    return source_token_is(source_tokens_get(tokens, index), words);
}

static bool is_member(const struct source_tokens *tokens, size_t index)
{
    return is_token_at(tokens, index - 1, ". ->");
}

/* Whether the name at `index`, which a bracket follows, is being defined rather than called. */
static bool is_definition(const struct source_tokens *tokens, size_t index, enum syntax syntax)
{
    struct source_token previous = source_tokens_get(tokens, index - 1);
    if (source_token_is(previous, "def class fn func function procedure struct define"))
        return true;
    if (syntax != SYNTAX_C)
        return false;
    if (source_token_is(previous, "if while for match in range switch return new else"))
        return false;
    if (previous.kind == TOKEN_NAME || previous.kind == TOKEN_KEYWORD ||
        (source_token_is(previous, "> ]") && !is_token_at(tokens, index - 2, "> =")))
        return true;
    /* The remaining case has no type before the name, and is recognised by the body that
     * follows. */
    if (index > 0 && !source_token_is(previous, "* & ) { } ;"))
        return false;
    constexpr int MAX_PARAMETER_TOKENS = 200;
    int depth = 0;
    for (size_t offset = index + 1; offset < index + MAX_PARAMETER_TOKENS; offset++) {
        depth += is_token_at(tokens, offset, "(") - is_token_at(tokens, offset, ")");
        if (depth == 0)
            return source_token_is(previous, ")") || is_token_at(tokens, offset + 1, "{ const");
    }
    return false;
}

static void find_own_names(struct own_names *names, const struct source_tokens *tokens,
                           enum syntax syntax)
{
    bool in_import = false, in_package = false, in_record = false;
    for (size_t i = 0; i < tokens->count; i++) {
        struct source_token token = tokens->items[i];
        if (token.kind == TOKEN_LINE_END || source_token_is(token, "; { ) import func"))
            in_import = in_package = in_record = false;
        if (token.kind == TOKEN_KEYWORD) {
            in_import |=
                source_token_is(token, syntax == SYNTAX_PYTHON ? "import from" : "include use");
            in_package |= source_token_is(token, "package");
        }
        /* The components of a Java record are also its methods. */
        in_record |= source_token_is(token, "(") && is_token_at(tokens, i - 2, "record");
        if (token.kind != TOKEN_NAME || (in_import && !is_token_at(tokens, i - 1, "as")))
            continue;

        bool is_called = is_token_at(tokens, i + 1, "("), is_own, is_method;
        if (in_package || in_record) {
            is_own = true;
            is_method = in_record && is_token_at(tokens, i + 1, ", )");
        } else if (is_member(tokens, i)) {
            is_method = is_token_at(tokens, i + 1, "=");
            is_own = is_method || (!is_called && is_token_at(tokens, i - 2, "self this"));
        } else if (is_called) {
            is_own = is_method = is_definition(tokens, i, syntax);
        } else {
            is_method = is_token_at(tokens, i - 1, "class struct fn");
            is_own = is_method ||
                     !(is_token_at(tokens, i + 1, ". :: < !") || is_token_at(tokens, i - 1, "::"));
        }
        if (is_own)
            names_add(&names->all, token);
        if (is_method)
            names_add(&names->methods, token);
    }
}

static void add_name(struct text *form, struct own_names *names, struct source_token name)
{
    text_printf(form, "\1%zu", names_add(&names->indexes, name));
}

static void add_template(struct text *form, struct own_names *names, struct source_token string)
{
    bool in_braces = false;
    for (const char *cursor = string.start, *end = cursor + string.length; cursor < end;) {
        struct source_token word = {cursor, 1, TOKEN_NAME};
        while (is_identifier_char(*cursor) && cursor + word.length < end &&
               is_identifier_char(cursor[word.length]))
            word.length++;
        in_braces = *cursor == '{' || (in_braces && *cursor != '}');
        bool is_method_call = in_braces && cursor[-1] == '.' && cursor[word.length] == '(';
        if (in_braces && names_contain(is_method_call ? &names->methods : &names->all, word))
            add_name(form, names, word);
        else if (!in_braces || *cursor != ' ')
            text_add_bytes(form, cursor, (size_t)word.length);
        cursor += word.length;
    }
}

/* Whether the string names one of the program's files, as in #include "board.h". */
static bool is_source_file_name(const struct source_tokens *tokens, size_t index)
{
    struct source_token token = tokens->items[index];
    return token.length > 2 && (token.start[0] == '"' || token.start[0] == '\'') &&
           (is_token_at(tokens, index - 1, "include") || string_starts_with(token.start + 1, "./"));
}

static void hash_add_file(struct hash *hash, struct own_names *names,
                          const struct source_tokens *tokens)
{
    CLEANUP(text_release) struct text form = {};
    bool in_include = false;
    for (size_t i = 0; i < tokens->count; i++) {
        struct source_token token = tokens->items[i];
        bool is_method_call = is_member(tokens, i) && is_token_at(tokens, i + 1, "(");
        bool is_standard = is_token_at(tokens, i - 2, "std") && is_token_at(tokens, i - 1, "::");
        if (token.kind == TOKEN_KEYWORD || token.kind == TOKEN_LINE_END)
            in_include = source_token_is(token, "include");
        text_add_char(&form, (char)('a' + token.kind));
        if (token.kind == TOKEN_NAME && !in_include && !is_standard &&
            names_contain(is_method_call ? &names->methods : &names->all, token))
            add_name(&form, names, token);
        else if (is_source_file_name(tokens, i))
            text_add_char(&form, '\1');
        else if (token.kind == TOKEN_TEMPLATE)
            add_template(&form, names, token);
        else
            text_add_bytes(&form, token.start, (size_t)token.length);
        text_add_char(&form, '\0');
    }
    hash_add(hash, text_get_string(&form), form.length);
}

static struct digest hash_files(struct own_names *names, const struct tokenized_file files[],
                                size_t count)
{
    struct hash hash;
    hash_init(&hash);
    hash_add_number(&hash, STRUCTURE_VERSION);
    for (size_t i = 0; i < count; i++)
        if (files[i].tokens.count > 0)
            hash_add_file(&hash, names, &files[i].tokens);
    string_map_release(&names->indexes);
    return hash_finish(&hash);
}

static int compare_files(const void *a, const void *b)
{
    return strcmp(((const struct tokenized_file *)a)->digest.hex,
                  ((const struct tokenized_file *)b)->digest.hex);
}

/* Other files import a module by its file's name. */
static void add_module_name(struct own_names *names, const char *path)
{
    const char *name = basename(path);
    names_add(&names->all, (struct source_token){name, (int)strcspn(name, "."), TOKEN_NAME});
}

struct digest structure_compute_digest(const struct language *language,
                                       const struct sources *sources)
{
    if (sources->total_bytes > STRUCTURE_MAX_BYTES)
        return sources_compute_digest(sources);
    struct own_names names = {};
    struct tokenized_file *files = ALLOCATE(struct tokenized_file, sources->count + 1);
    size_t count = 0;
    for (size_t i = 0; i < sources->count; i++) {
        const struct source *source = &sources->items[i];
        if (sources->count > 1 && !extension_is_among(source->name, &language->extensions) &&
            !extension_is_among(source->name, &language->companions))
            continue;
        source_tokens_init(&files[count].tokens, language, &source->bytes);
        find_own_names(&names, &files[count++].tokens, language->syntax);
        if (sources->count > 1 && language->syntax == SYNTAX_PYTHON)
            add_module_name(&names, source->name);
    }
    if (count > 1) {
        for (size_t i = 0; i < count; i++)
            files[i].digest = hash_files(&names, &files[i], 1);
        qsort(files, count, sizeof *files, compare_files);
    }
    struct digest digest = hash_files(&names, files, count);

    for (size_t i = 0; i < count; i++)
        source_tokens_release(&files[i].tokens);
    free(files);
    string_map_release(&names.all);
    string_map_release(&names.methods);
    return digest;
}
