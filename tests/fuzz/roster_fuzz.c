/* A roster, and the gradebook that is made from it. The first byte picks --roster-columns. */
#include "class/gradebook/adjustments.h"
#include "class/gradebook/gradebook.h"
#include "class/roster/match.h"
#include "common/memory.h"
#include "common/text/encoding.h"
#include "tests/fuzz/fuzz.h"

/* Only a student's row gets the score, and the cells before it stay. */
static void check_gradebook(const struct roster *roster)
{
    struct gradebook book;
    struct error error;
    struct text bytes = {};
    if (gradebook_init(&book, roster, nullptr, "lab", 100, &error)) {
        for (size_t i = 0; i < roster->count; i++)
            gradebook_set(&book, i, &(struct submission_record){.verdict = VERDICT_WA, .score = 7});
        REQUIRE(gradebook_write(&book, &bytes, &error));
        struct csv parsed;
        /* The separator is inferred, so the added ones could tip a near tie. */
        if (csv_parse(&parsed, "gradebook", bytes.data, bytes.length, encoding_get_default(),
                      &error) &&
            parsed.separator == roster->csv.separator && parsed.count == roster->csv.count &&
            !string_starts_with(roster->csv.text.data, "sep="))
            for (size_t row = 0; row < parsed.count; row++)
                REQUIRE(roster->entry_of_row[row] == ROSTER_NOT_FOUND ||
                        string_equals(csv_get_cell(&parsed.rows[row], (int)book.column), "7"));
        csv_release(&parsed);
    }
    text_release(&bytes);
    gradebook_release(&book);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const declared[] = {nullptr, "name=1", "last=A,first=2,id=3", "id=ID"};
    if (size == 0)
        return 0;
    encoding_set_default(data[0] & 4 ? nullptr : "gb18030");
    const char *bytes = (const char *)data + 1;
    struct roster roster;
    struct error error;
    if (roster_parse(&roster, "roster", bytes, size - 1, encoding_get_default(),
                     declared[data[0] % COUNT_OF(declared)], &error)) {
        for (size_t i = 0; i < roster.count; i++) {
            /* A student's own name may be shared, but it never finds only somebody else. */
            size_t found = roster_find_name(&roster, roster.entries[i].name);
            REQUIRE(found == i || !roster_is_entry(found));
            struct match match = match_text(&roster, roster.entries[i].name);
            REQUIRE(match.kind == MATCH_NONE || match.entry < roster.count);
        }
        check_gradebook(&roster);
    } else {
        REQUIRE(error.code == ERROR_INPUT);
    }
    struct adjustments adjustments;
    if (!adjustments_parse(&adjustments, "adjust", bytes, size - 1, &error) ||
        !adjustments_match(&adjustments, &roster, &error))
        REQUIRE(error.code == ERROR_INPUT);
    adjustments_release(&adjustments);
    roster_release(&roster);
    return 0;
}
