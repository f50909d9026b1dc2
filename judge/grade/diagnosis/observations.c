#include "judge/grade/diagnosis/observations.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/memory.h"

static struct board_metadata get_board_metadata(const struct puzzle_case *item,
                                                const struct jury_entry *entry,
                                                const struct rules *rules,
                                                struct distances *distances)
{
    struct board_metadata metadata = {.rows = item->start.rows,
                                      .columns = item->start.columns,
                                      .blank = item->start.blank,
                                      .depth = LENGTH_UNKNOWN};
    metadata.solvable = entry->solvable || board_is_solvable(&item->start, &item->goal);
    metadata.past_bound = metadata.solvable && !entry->solvable;
    if (!entry->solvable)
        return metadata;
    bool jury_is_shortest =
        rules->search != REQUIRE_DFS && (rules->accept != ACCEPT_ANY || !rules_require_path(rules));
    if (board_equals(&item->start, &item->goal))
        metadata.depth = 0;
    else if (jury_is_shortest && entry->length != LENGTH_UNKNOWN)
        metadata.depth = entry->length;
    else if (rules_require_path(rules)) /* Depth says nothing about an answer of YES or NO. */
        metadata.depth = distances_get_length(distances, &item->start, &item->goal);
    return metadata;
}

static void locate_failure(struct observation *item, const struct case_list *cases)
{
    size_t number = (size_t)item->record->case_number;
    item->passed = number ? number - 1 : 0;
    item->suspect_count = number ? 1 : cases->count;
    struct hash hash;
    hash_init(&hash);
    for (size_t i = item->passed; i < item->passed + item->suspect_count; i++) {
        const struct puzzle_case *suspect = &cases->items[i];
        size_t bytes = (size_t)board_count_cells(&suspect->start) * sizeof *suspect->start.tiles;
        hash_add_number(&hash, suspect->start.rows);
        hash_add(&hash, suspect->start.tiles, bytes);
        hash_add(&hash, suspect->goal.tiles, bytes);
    }
    item->suspect = hash_finish(&hash);
}

[[nodiscard]] static bool observe_boards(struct observation *item, struct distances *distances)
{
    const struct text *answer = &item->test->answer;
    CLEANUP(case_list_release) struct case_list cases = {};
    CLEANUP(jury_answer_release) struct jury_answer jury = {};
    struct error error;
    if (!test_read_cases(item->test, item->rules, &cases, &error) ||
        !jury_answer_read(&jury, item->rules, &cases,
                          byte_source_from_bytes(answer->data, answer->length), &error))
        return false;
    item->boards = ALLOCATE(struct board_metadata, cases.count);
    item->count = item->passed = cases.count;
    for (size_t i = 0; i < cases.count; i++)
        item->boards[i] =
            get_board_metadata(&cases.items[i], &jury.entries[i], item->rules, distances);
    if (item->record->verdict != VERDICT_AC)
        locate_failure(item, &cases);
    return true;
}

bool observations_init(struct observations *observations, const struct grader *grader,
                       const struct testset *tests, const struct submission_record *record,
                       const struct test_observation observed[])
{
    const struct problem *problem = grader->problem;
    *observations =
        (struct observations){.items = ALLOCATE(struct observation, record->test_count)};
    const struct test *test = tests->tests;
    for (size_t i = 0; i < record->test_count; i++) {
        const struct test_record *result = &record->tests[i];
        if (record->groups[result->group].hidden || result->verdict == VERDICT_JE)
            continue;
        /* `record->tests` is in the order of `tests`, without the skipped ones. */
        while (!string_equals(test->name, result->name))
            test++;
        struct observation *item = &observations->items[observations->count++];
        *item =
            (struct observation){.test = test,
                                 .record = result,
                                 .observed = &observed[i],
                                 .rules = problem_get_group_rules(problem, test->group),
                                 .call = program_section_get_call(&problem->program, test->group)};
        if (!observe_boards(item, grader->distances))
            return false;
        observations->failures += item->suspect_count > 0;
    }
    return true;
}

void observations_release(struct observations *observations)
{
    for (size_t i = 0; i < observations->count; i++)
        free(observations->items[i].boards);
    free(observations->items);
    *observations = (struct observations){};
}

const struct board_metadata *get_failed_board(const struct observation *item)
{
    return item->suspect_count == 1 ? &item->boards[item->passed] : nullptr;
}

bool board_needs_moves(const struct board_metadata *board)
{
    return board->solvable && !board->past_bound && board->depth != 0;
}

bool is_same_task(const struct observation *a, const struct observation *b)
{
    return a->rules->accept == b->rules->accept && a->rules->search == b->rules->search &&
           call_equals(a->call, b->call);
}
