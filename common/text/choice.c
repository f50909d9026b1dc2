#include "common/text/choice.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#include "common/cleanup.h"
#include "common/text/text.h"

constexpr int MAX_WORD_LENGTH = 40;

int choice_find(const char *const names[], const char *word)
{
    for (int i = 0; names[i]; i++)
        if (string_equals(names[i], word))
            return i;
    return -1;
}

/* The edit distance, ignoring letter case. Swapping two adjacent letters counts as one edit. */
static size_t get_edit_distance(const char *a, const char *b)
{
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > MAX_WORD_LENGTH || columns > MAX_WORD_LENGTH)
        return MAX_WORD_LENGTH;
    size_t edits[MAX_WORD_LENGTH + 1][MAX_WORD_LENGTH + 1] = {{}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            size_t best = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
            best = MIN(best, edits[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[rows][columns];
}

const char *choice_find_closest(const char *const names[], const char *word)
{
    const char *closest = nullptr;
    size_t min_distance = strlen(word) < 6 ? 2 : 3;
    for (size_t i = 0; names[i]; i++) {
        size_t edits = get_edit_distance(names[i], word);
        if (edits < min_distance) {
            min_distance = edits;
            closest = names[i];
        }
    }
    return closest;
}

bool choice_parse(const char *const names[], const char *word, const char *what, int *index,
                  struct error *error)
{
    int found = choice_find(names, word);
    if (found >= 0) {
        *index = found;
        return true;
    }
    const char *closest = choice_find_closest(names, word);
    if (closest)
        return fail(error, ERROR_INPUT, "choice.misspelt", "unknown %s '%.60s'; did you mean '%s'?",
                    what, word, closest);
    CLEANUP(text_release) struct text list = {};
    for (size_t i = 0; names[i]; i++)
        text_printf(&list, "%s%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    return fail(error, ERROR_INPUT, "choice.unknown", "unknown %s '%.60s'; use %s", what, word,
                text_get_string(&list));
}
