#include "judge/grade/record_json.h"

#include "common/cleanup.h"
#include "common/i18n/message_json.h"
#include "common/memory.h"
#include "common/text/choice.h"
#include "judge/grade/score_changes.h"

/* Writing. A field that does not apply is left out. */

static void set_string(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_from_string(text));
}

static void set_integer(json_t *object, const char *key, int64_t number)
{
    json_object_set_new(object, key, json_integer(number));
}

static void set_number(json_t *object, const char *key, double number)
{
    json_object_set_new(object, key, json_from_number(number));
}

static void set_boolean(json_t *object, const char *key, bool flag)
{
    json_object_set_new(object, key, json_boolean(flag));
}

/* Moves `value` into `object`, and returns it as a borrowed reference. */
static json_t *set_member(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
    return value;
}

static void set_strings(json_t *object, const char *key, char *const strings[], size_t count)
{
    json_t *array = set_member(object, key, json_array());
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_from_string(strings[i]));
}

static void set_limits(json_t *object, const struct limits_record *limits)
{
    json_object_set_new(object, "limits",
                        json_pack("{s:I, s:I, s:I}", "time_ms", (json_int_t)limits->time_ms,
                                  "memory_kib", (json_int_t)limits->memory_kib, "output_kib",
                                  (json_int_t)limits->output_kib));
}

static void set_tiles(json_t *object, const char *key, const struct board *board)
{
    json_t *tiles = set_member(object, key, json_array());
    for (int cell = 0; cell < board_count_cells(board); cell++)
        json_array_append_new(tiles, json_integer(board->tiles[cell]));
}

static void set_evidence(json_t *object, const struct evidence *evidence)
{
    json_t *inner = set_member(object, "evidence", json_object());
    set_string(inner, "arguments", evidence->arguments);
    set_string(inner, "input", evidence->input);
    set_string(inner, "output", evidence->output);
    set_string(inner, "answer", evidence->answer);
    set_string(inner, "errors", evidence->errors);
    const struct replay_record *replay = &evidence->replay;
    if (!replay->start.tiles)
        return;
    inner = set_member(inner, "replay", json_object());
    set_integer(inner, "rows", replay->start.rows);
    set_integer(inner, "columns", replay->start.columns);
    set_tiles(inner, "start", &replay->start);
    set_tiles(inner, "goal", &replay->goal);
    set_string(inner, "tile_names", replay->tile_names);
    if (replay->by_tile)
        set_boolean(inner, "by_tile", true);
    if (replay->words[0])
        set_strings(inner, "words", replay->words, MOVE_COUNT);
    set_string(inner, "moves", replay->moves);
    set_boolean(inner, "cut", replay->cut);
    if (replay->too_long)
        set_integer(inner, "max_moves", replay->max_moves);
    set_string(inner, "solution", replay->solution);
    set_boolean(inner, "shortest", replay->shortest);
}

static json_t *test_to_json(const struct test_record *test, const struct group_record *group)
{
    json_t *object = json_object();
    set_string(object, "name", test->name);
    set_string(object, "group", group->name);
    set_string(object, "verdict", verdict_get_name(test->verdict));
    set_string(object, "reason", test->reason);
    set_string(object, "hint", test->hint);
    message_to_json(object, "message", &test->message);
    if (test->case_number)
        set_integer(object, "case", test->case_number);
    if (test->move)
        set_integer(object, "move", test->move);
    set_number(object, "score", test->score);
    set_integer(object, "cpu_ms", test->cpu_ms);
    set_integer(object, "wall_ms", test->wall_ms);
    set_integer(object, "memory_kib", test->memory_kib);
    if (test->run_again)
        set_boolean(object, "run_again", true);
    if (test->evidence)
        set_evidence(object, test->evidence);
    return object;
}

static json_t *group_to_json(const struct group_record *group)
{
    json_t *object = json_object();
    set_string(object, "name", group->name);
    set_string(object, "verdict", verdict_get_name(group->verdict));
    set_number(object, "score", group->score);
    set_number(object, "max_score", group->max_score);
    set_boolean(object, "hidden", group->hidden);
    set_integer(object, "tests", (int64_t)group->test_count);
    set_integer(object, "passed", (int64_t)group->passed);
    set_integer(object, "skipped", (int64_t)group->skipped);
    set_integer(object, "cpu_ms", group->cpu_ms);
    set_integer(object, "memory_kib", group->memory_kib);
    return object;
}

static void set_score_changes(json_t *object, const struct submission_record *record)
{
    const struct adjustment *adjustment = &record->adjustment;
    set_number(object, "original_score", score_get_original(record));
    set_boolean(object, "late", record->late);
    if (record->late_penalty > 0)
        set_number(object, "late_penalty", record->late_penalty);
    if (adjustment->reason)
        json_object_set_new(object, "adjustment",
                            json_pack("{s:o, s:o}", adjustment->replaces ? "score" : "change",
                                      json_from_number(adjustment->points), "reason",
                                      json_from_string(adjustment->reason)));
    CLEANUP(message_release) struct message note = {};
    score_explain(record, &note);
    if (!message_is_empty(&note))
        message_to_json(object, "score_note", &note);
}

static void set_diagnosis(json_t *object, const struct diagnosis *diagnosis)
{
    json_t *inner = set_member(object, "diagnosis", json_object());
    set_string(inner, "kind", diagnosis_names[diagnosis->kind]);
    message_to_json(inner, "message", &diagnosis->message);
    set_strings(inner, "commands", diagnosis->commands.items, diagnosis->commands.count);
}

json_t *submission_record_to_json(const struct submission_record *record)
{
    json_t *object = json_object();
    set_string(object, "name", record->name);
    set_string(object, "student_id", record->student_id);
    set_string(object, "matched_by", record->matched_by);
    json_object_set_new(object, "language", json_from_string(record->language));
    set_string(object, "verdict", verdict_get_name(record->verdict));
    set_number(object, "score", record->score);
    set_number(object, "max_score", record->max_score);
    set_score_changes(object, record);
    message_to_json(object, "message", &record->message);
    if (record->diagnosis.kind != DIAGNOSIS_NONE)
        set_diagnosis(object, &record->diagnosis);
    set_string(object, "handed_in", submission_kind_names[record->kind]);
    set_string(object, "entry", record->entry);
    set_string(object, "source_hash", record->source_hash);
    set_string(object, "structure_hash", record->structure_hash);
    if (!message_is_empty(&record->lenient))
        message_to_json(object, "lenient", &record->lenient);
    set_limits(object, &record->limits);
    set_strings(object, "layers", record->layers.items, record->layers.count);
    json_t *groups = set_member(object, "groups", json_array());
    for (size_t i = 0; i < record->group_count; i++)
        json_array_append_new(groups, group_to_json(&record->groups[i]));
    json_t *tests = set_member(object, "tests", json_array());
    for (size_t i = 0; i < record->test_count; i++) {
        const struct test_record *test = &record->tests[i];
        json_array_append_new(tests, test_to_json(test, &record->groups[test->group]));
    }
    return object;
}

json_t *problem_record_to_json(const struct problem_record *record)
{
    json_t *object = json_object();
    set_integer(object, "format", RESULTS_FORMAT);
    set_string(object, "problem", record->name);
    set_string(object, "title", record->title);
    set_string(object, "tests_hash", record->tests_hash.hex);
    set_limits(object, &record->limits);
    return object;
}

/* Reading. jansson's accessors give nullptr or 0 for a missing field. */

static char *copy_string(json_t *object, const char *key)
{
    return string_copy(json_string_value(json_object_get(object, key)));
}

static int64_t get_integer(json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static double get_number(json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static bool get_boolean(json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

/* Returns the index of the field's value in `names`, or -1. */
static int get_choice(json_t *object, const char *key, const char *const names[])
{
    const char *word = json_string_value(json_object_get(object, key));
    return word ? choice_find(names, word) : -1;
}

[[nodiscard]] static bool read_verdict(json_t *object, enum verdict *verdict)
{
    *verdict = verdict_from_name(json_string_value(json_object_get(object, "verdict")));
    return *verdict != VERDICT_NOT_JUDGED;
}

[[nodiscard]] static bool read_board(json_t *replay, const char *key, struct board *board)
{
    struct range sides = {MIN_BOARD_SIDE, MAX_BOARD_SIDE};
    int64_t rows = get_integer(replay, "rows"), columns = get_integer(replay, "columns");
    json_t *array = json_object_get(replay, key);
    size_t cells = json_array_size(array);
    if (!range_contains(sides, rows) || !range_contains(sides, columns) ||
        (int64_t)cells != rows * columns)
        return false;
    CLEANUP(pointer_free) int *tiles = ALLOCATE(int, cells);
    for (size_t cell = 0; cell < cells; cell++)
        tiles[cell] = (int)json_integer_value(json_array_get(array, cell));
    board_init(board, (int)rows, (int)columns, tiles);
    return true;
}

[[nodiscard]] static bool read_evidence(json_t *object, struct evidence *evidence)
{
    json_t *replay = json_object_get(object, "replay");
    *evidence = (struct evidence){
        .arguments = copy_string(object, "arguments"),
        .input = copy_string(object, "input"),
        .output = copy_string(object, "output"),
        .answer = copy_string(object, "answer"),
        .errors = copy_string(object, "errors"),
        .replay.tile_names = copy_string(replay, "tile_names"),
        .replay.by_tile = get_boolean(replay, "by_tile"),
        .replay.moves = copy_string(replay, "moves"),
        .replay.cut = get_boolean(replay, "cut"),
        .replay.too_long = json_object_get(replay, "max_moves") != nullptr,
        .replay.max_moves = get_integer(replay, "max_moves"),
        .replay.solution = copy_string(replay, "solution"),
        .replay.shortest = get_boolean(replay, "shortest"),
    };
    json_t *words = json_object_get(replay, "words");
    for (size_t move = 0; json_array_size(words) == MOVE_COUNT && move < MOVE_COUNT; move++)
        evidence->replay.words[move] = string_copy(json_string_value(json_array_get(words, move)));
    return evidence->input && evidence->output && evidence->answer && evidence->errors &&
           (!replay || (read_board(replay, "start", &evidence->replay.start) &&
                        read_board(replay, "goal", &evidence->replay.goal)));
}

[[nodiscard]] static bool read_test(json_t *object, const struct submission_record *record,
                                    struct test_record *test)
{
    *test = (struct test_record){
        .name = copy_string(object, "name"),
        .score = get_number(object, "score"),
        .reason = copy_string(object, "reason"),
        .hint = copy_string(object, "hint"),
        .case_number = get_integer(object, "case"),
        .move = get_integer(object, "move"),
        .cpu_ms = get_integer(object, "cpu_ms"),
        .wall_ms = get_integer(object, "wall_ms"),
        .memory_kib = get_integer(object, "memory_kib"),
        .run_again = get_boolean(object, "run_again"),
    };
    const char *group = json_string_value(json_object_get(object, "group"));
    while (group && test->group < record->group_count &&
           !string_equals(record->groups[test->group].name, group))
        test->group++;
    json_t *evidence = json_object_get(object, "evidence");
    if (evidence)
        test->evidence = ALLOCATE(struct evidence, 1);
    return group && test->group < record->group_count && test->name &&
           message_from_json(&test->message, object, "message") &&
           read_verdict(object, &test->verdict) &&
           (!evidence || read_evidence(evidence, test->evidence));
}

[[nodiscard]] static bool read_group(json_t *object, struct group_record *group)
{
    *group = (struct group_record){
        .name = copy_string(object, "name"),
        .hidden = get_boolean(object, "hidden"),
        .score = get_number(object, "score"),
        .max_score = get_number(object, "max_score"),
        .test_count = (size_t)get_integer(object, "tests"),
        .passed = (size_t)get_integer(object, "passed"),
        .skipped = (size_t)get_integer(object, "skipped"),
        .cpu_ms = get_integer(object, "cpu_ms"),
        .memory_kib = get_integer(object, "memory_kib"),
    };
    return group->name && read_verdict(object, &group->verdict);
}

[[nodiscard]] static bool read_lists(json_t *object, struct submission_record *record)
{
    size_t index;
    json_t *item;
    json_array_foreach (json_object_get(object, "layers"), index, item) {
        if (!json_is_string(item))
            return false;
        strings_add(&record->layers, json_string_value(item));
    }
    json_t *groups = json_object_get(object, "groups");
    record->groups = ALLOCATE(struct group_record, json_array_size(groups));
    json_array_foreach (groups, index, item)
        if (!read_group(item, &record->groups[record->group_count++]))
            return false;
    json_t *tests = json_object_get(object, "tests");
    record->tests = ALLOCATE(struct test_record, json_array_size(tests));
    json_array_foreach (tests, index, item)
        if (!read_test(item, record, &record->tests[record->test_count++]))
            return false;
    return json_is_array(groups) && json_is_array(tests);
}

static struct adjustment get_adjustment(json_t *object)
{
    bool replaces = json_object_get(object, "score") != nullptr;
    return (struct adjustment){replaces, get_number(object, replaces ? "score" : "change"),
                               copy_string(object, "reason")};
}

/* An unknown kind, from a later release, is dropped without rejecting the record. */
static struct diagnosis get_diagnosis(json_t *object)
{
    struct diagnosis diagnosis = {};
    int kind = get_choice(object, "kind", diagnosis_names);
    if (kind <= DIAGNOSIS_NONE || !message_from_json(&diagnosis.message, object, "message"))
        return diagnosis;
    diagnosis.kind = (enum diagnosis_kind)kind;
    size_t index;
    json_t *command;
    json_array_foreach (json_object_get(object, "commands"), index, command)
        if (json_is_string(command))
            strings_add(&diagnosis.commands, json_string_value(command));
    return diagnosis;
}

bool submission_record_from_json(struct submission_record *record, json_t *value)
{
    json_t *limits = json_object_get(value, "limits");
    int kind = get_choice(value, "handed_in", submission_kind_names);
    *record = (struct submission_record){
        .name = copy_string(value, "name"),
        .student_id = copy_string(value, "student_id"),
        .matched_by = copy_string(value, "matched_by"),
        .late = get_boolean(value, "late"),
        .late_penalty = get_number(value, "late_penalty"),
        .adjustment = get_adjustment(json_object_get(value, "adjustment")),
        .original_score = get_number(value, "original_score"),
        .kind = kind < 0 ? SUBMISSION_MISSING : (enum submission_kind)kind,
        .diagnosis = get_diagnosis(json_object_get(value, "diagnosis")),
        .language = copy_string(value, "language"),
        .entry = copy_string(value, "entry"),
        .source_hash = copy_string(value, "source_hash"),
        .structure_hash = copy_string(value, "structure_hash"),
        .score = get_number(value, "score"),
        .max_score = get_number(value, "max_score"),
        .limits = {get_integer(limits, "time_ms"), get_integer(limits, "memory_kib"),
                   get_integer(limits, "output_kib")},
    };
    message_from_json(&record->lenient, value, "lenient");
    if (kind >= 0 && record->name && message_from_json(&record->message, value, "message") &&
        read_verdict(value, &record->verdict) && read_lists(value, record))
        return true;
    submission_record_release(record);
    return false;
}
