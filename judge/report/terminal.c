#include "judge/report/terminal.h"

#include <string.h>
#include <sys/param.h>

#include "common/cleanup.h"
#include "common/text/unicode.h"
#include "judge/report/group_notes.h"
#include "judge/report/labels.h"
#include "puzzle/tile_names.h"

constexpr int PICTURE_SIDE = 10;
constexpr int EXCERPT_LABEL_COLUMNS = 8;
constexpr int EXCERPT_LINES = 6;
constexpr int EXCERPT_COLUMNS = 100;
constexpr int MESSAGE_LINES = 40;
constexpr int MESSAGE_COLUMNS = 1000;

enum style verdict_get_style(enum verdict verdict)
{
    return verdict == VERDICT_AC ? STYLE_GOOD : verdict == VERDICT_JE ? STYLE_WARNING : STYLE_BAD;
}

static void print_limits(FILE *stream, const struct limits_record *limits)
{
    terminal_printf(stream, STYLE_DIM, ", %s, %s", format_duration(limits->time_ms).text,
                    format_size(limits->memory_kib * KIB).text);
}

/* Line breaks in a name are escaped, so that it cannot fake a line of the report. */
static void print_name(FILE *stream, const char *name)
{
    CLEANUP(text_release) struct text printable = {};
    text_add_printable(&printable, name, strlen(name), false);
    terminal_printf(stream, STYLE_BOLD, "%s", text_get_string(&printable));
}

void print_problem(FILE *stream, const struct problem_record *problem)
{
    print_name(stream, problem->name);
    terminal_printf(stream, STYLE_DIM, "  %s", problem->title);
    print_limits(stream, &problem->limits);
    fputc('\n', stream);
}

/* Prints up to `max_lines` lines, the first after `label` and the others beneath it. */
static void print_lines(FILE *stream, const char *label, const char *text, int max_lines,
                        size_t max_columns)
{
    int indent = (int)get_display_width(label);
    for (int line = 0; *text; line++) {
        terminal_printf(stream, STYLE_DIM, "%*s", line == 0 ? 0 : indent, line == 0 ? label : "");
        if (line == max_lines) {
            fputs("...\n", stream);
            return;
        }
        size_t length = strcspn(text, "\n");
        size_t shown = get_display_prefix(text, length, max_columns);
        terminal_printf(stream, STYLE_PLAIN, "%.*s%s\n", (int)shown, text,
                        shown < length ? "..." : "");
        text += length + (text[length] == '\n');
    }
}

static void print_message(FILE *stream, const char *indent, const struct message *message)
{
    CLEANUP(pointer_free) char *text = message_translate(message);
    print_lines(stream, indent, text, MESSAGE_LINES, MESSAGE_COLUMNS);
}

static void print_excerpt(FILE *stream, const char *title, const char *text)
{
    int padding = EXCERPT_LABEL_COLUMNS - (int)get_display_width(title);
    CLEANUP(pointer_free) char *label = string_printf("    %s%*s", title, MAX(padding, 1), "");
    if (text[strspn(text, "\r\n")] != '\0')
        print_lines(stream, label, text, EXCERPT_LINES, EXCERPT_COLUMNS);
    else
        terminal_printf(stream, STYLE_DIM, "%s%s\n", label,
                        *text ? translate("excerpt.empty-line", "(an empty line)")
                              : translate("excerpt.nothing", "(nothing)"));
}

/* Prints the failing case's board, just before the illegal move or at the end of the path. */
static void print_position(FILE *stream, const struct test_record *test)
{
    const struct replay_record *replay = &test->evidence->replay;
    if (!replay->start.tiles || replay->start.columns > PICTURE_SIDE ||
        replay->start.rows > PICTURE_SIDE)
        return;
    const char *reason = test->reason ? test->reason : "";
    bool ends_off_goal = string_equals(reason, "not-at-goal") && !replay->cut;
    size_t move_count = replay->moves ? strlen(replay->moves) : 0;
    CLEANUP(text_release) struct text label = {};
    size_t played = 0;
    if (test->move > 0 && (size_t)test->move <= move_count) {
        played = (size_t)test->move - 1;
        text_print(&label, "report.before-move", "before move %ld", test->move);
    } else if (ends_off_goal) {
        played = move_count;
        text_print(&label, "report.at-the-end", "at the end");
    } else if (test->case_number > 1 || string_equals(reason, "not-admissible")) {
        text_print(&label, "report.case", "case %ld", test->case_number);
    } else {
        return; /* the input shows this board */
    }
    CLEANUP(board_release) struct board board = {};
    board_init_copy(&board, &replay->start);
    enum move move;
    for (size_t i = 0; i < played && move_from_letter(MOVE_LETTERS, replay->moves[i], &move); i++)
        board_move(&board, move);
    CLEANUP(text_release) struct text picture = {};
    struct rules names = {.blank = "_"};
    if (replay->tile_names)
        snprintf(names.tile_names, sizeof names.tile_names, "%s", replay->tile_names);
    rules_add_board_grid(&picture, &names, &board, "");
    CLEANUP(pointer_free) char *indented = string_printf("    %s  ", text_get_string(&label));
    print_lines(stream, indented, text_get_string(&picture), PICTURE_SIDE, EXCERPT_COLUMNS);
}

void print_failure(FILE *stream, const struct test_record *test)
{
    terminal_print(stream, verdict_get_style(test->verdict), "report.failed-test", "  %s: %s\n",
                   test->name, translate_static(verdict_get_label(test->verdict)));
    print_message(stream, "    ", &test->message);
    const struct evidence *evidence = test->evidence;
    if (!evidence)
        return;
    print_position(stream, test);
    if (evidence->arguments)
        print_excerpt(stream, translate("report.arguments", "args"), evidence->arguments);
    print_excerpt(stream, translate("report.input", "input"), evidence->input);
    if (test->verdict == VERDICT_WA || *evidence->output)
        print_excerpt(stream, translate("report.output", "output"), evidence->output);
    if (test->verdict == VERDICT_WA)
        print_excerpt(stream, translate("report.jury", "jury"), evidence->answer);
    if (*evidence->errors)
        print_excerpt(stream, translate("report.stderr", "stderr"), evidence->errors);
}

/* Both values are 0 if nothing ran, and for a hidden group in a student's view. */
static void add_usage(struct table *table, int64_t cpu_ms, int64_t memory_kib)
{
    if (cpu_ms == 0 && memory_kib == 0) {
        table_add_cell(table, STYLE_DIM, "-");
        table_add_cell(table, STYLE_DIM, "-");
        return;
    }
    table_add_cell(table, STYLE_PLAIN, "%s", format_duration(cpu_ms).text);
    table_add_cell(table, STYLE_PLAIN, "%s", format_size(memory_kib * KIB).text);
}

static void add_score(struct table *table, double score, double max_score)
{
    if (max_score > 0)
        table_add_cell(table, STYLE_PLAIN, "%s/%s", format_score(score).text,
                       format_score(max_score).text);
    else
        table_add_cell(table, STYLE_DIM, "-");
}

static void print_groups(FILE *stream, const struct submission_record *record)
{
    CLEANUP(table_release) struct table table = {};
    table_init(&table, "llrrrrl",
               (const char *[]){
                   translate("heading.group", "group"), translate("heading.verdict", "verdict"),
                   translate("heading.passed", "passed"), translate("heading.time", "time"),
                   translate("heading.memory", "memory"), translate("heading.score", "score"), ""});
    for (size_t i = 0; i < record->group_count; i++) {
        const struct group_record *group = &record->groups[i];
        table_add_cell(&table, STYLE_PLAIN, "%s", group->name);
        table_add_cell(&table, verdict_get_style(group->verdict), "%s",
                       verdict_get_name(group->verdict));
        table_add_cell(&table, STYLE_PLAIN, "%zu/%zu", group->passed, group->test_count);
        add_usage(&table, group->cpu_ms, group->memory_kib);
        add_score(&table, group->score, group->max_score);
        if (group->skipped)
            table_print_cell(&table, STYLE_DIM, "report.not-run", "%zu not run", group->skipped);
        else
            table_add_cell(&table, STYLE_DIM, "%s", "");
    }
    table_write(&table, stream, "  ");
}

static void print_group_notes(FILE *stream, const struct submission_record *record)
{
    for (size_t i = 0; i < record->group_count; i++) {
        CLEANUP(message_release) struct message note = {};
        explain_group(&note, record, i);
        if (!message_is_empty(&note)) {
            fputc('\n', stream);
            print_message(stream, "  ", &note);
        }
    }
}

/* Commands are never truncated, so that they can be copied. */
static void print_diagnosis(FILE *stream, const struct diagnosis *diagnosis)
{
    if (diagnosis->kind == DIAGNOSIS_NONE)
        return;
    terminal_print(stream, STYLE_BOLD, "report.diagnosis", "  Diagnosis: %s\n",
                   translate_static(get_mistake_label(diagnosis_names[diagnosis->kind])));
    print_message(stream, "    ", &diagnosis->message);
    for (size_t i = 0; i < diagnosis->commands.count; i++)
        terminal_printf(stream, STYLE_PLAIN, "      %s\n", diagnosis->commands.items[i]);
    fputc('\n', stream);
}

void print_submission(FILE *stream, const struct problem_record *problem,
                      const struct submission_record *record)
{
    print_name(stream, record->name);
    if (record->entry && !string_equals(record->entry, record->name)) {
        fputs("  ", stream);
        print_name(stream, record->entry);
    }
    if (record->language)
        terminal_printf(stream, STYLE_DIM, "  %s", record->language);
    if (memcmp(&record->limits, &problem->limits, sizeof record->limits) != 0)
        print_limits(stream, &record->limits);
    fputc('\n', stream);
    print_diagnosis(stream, &record->diagnosis);
    if (!message_is_empty(&record->lenient))
        terminal_print(stream, STYLE_WARNING, "report.lenient-line", "  lenient: %p\n",
                       NESTED(&record->lenient));
    if (record->test_count)
        print_groups(stream, record);
    print_message(stream, "  ", &record->message);
    const struct test_record *failure = find_first_failure(record, false);
    if (failure && failure->verdict != VERDICT_JE) {
        fputc('\n', stream);
        print_failure(stream, failure);
    }
    print_group_notes(stream, record);
    fputc('\n', stream);
    terminal_print(stream, verdict_get_style(record->verdict), "report.verdict", "  %s (%s)",
                   verdict_get_name(record->verdict),
                   translate_static(verdict_get_label(record->verdict)));
    if (record->max_score > 0)
        terminal_print(stream, STYLE_PLAIN, "report.score", ", score %s/%s",
                       format_score(record->score).text, format_score(record->max_score).text);
    fputc('\n', stream);
}

void text_add_failure(struct text *text, const struct test_record *test)
{
    CLEANUP(pointer_free) char *lines = nullptr;
    size_t length = 0;
    FILE *stream = open_memstream(&lines, &length);
    if (!stream)
        return;
    print_failure(stream, test);
    if (fclose(stream) == 0)
        text_add_bytes(text, lines, length);
}

void summary_init(struct table *summary)
{
    table_init(summary, "lllrrrl",
               (const char *[]){
                   translate("heading.submission", "submission"),
                   translate("heading.language", "language"),
                   translate("heading.verdict", "verdict"), translate("heading.time", "time"),
                   translate("heading.memory", "memory"), translate("heading.score", "score"), ""});
}

static const char *get_remark(const struct submission_record *record)
{
    static const struct static_message no_program[] = {
        [SUBMISSION_MISSING] = STATIC_MESSAGE("summary.nothing", "handed in nothing"),
        [SUBMISSION_NO_SOURCE] = STATIC_MESSAGE("summary.no-source", "no source file"),
        [SUBMISSION_SEVERAL_PROGRAMS] =
            STATIC_MESSAGE("outcome.several-programs", "several programs"),
        [SUBMISSION_REFUSED] = STATIC_MESSAGE("summary.refused", "a file was refused"),
    };
    if (record->kind != SUBMISSION_PROGRAM)
        return translate_static(no_program[record->kind]);
    if (record->diagnosis.kind != DIAGNOSIS_NONE)
        return translate_static(get_mistake_label(diagnosis_names[record->diagnosis.kind]));
    const struct test_record *failure = find_first_failure(record, false);
    if (!failure || !failure->reason)
        return "";
    return translate_static(get_mistake_label(failure->hint ? failure->hint : failure->reason));
}

void summary_add(struct table *summary, const struct submission_record *record)
{
    int64_t cpu_ms = 0, memory_kib = 0;
    for (size_t i = 0; i < record->group_count; i++) {
        cpu_ms = MAX(cpu_ms, record->groups[i].cpu_ms);
        memory_kib = MAX(memory_kib, record->groups[i].memory_kib);
    }
    table_add_cell(summary, STYLE_PLAIN, "%s", record->name);
    table_add_cell(summary, STYLE_PLAIN, "%s", record->language ? record->language : "-");
    table_add_cell(summary, verdict_get_style(record->verdict), "%s",
                   verdict_get_name(record->verdict));
    add_usage(summary, cpu_ms, memory_kib);
    add_score(summary, record->score, record->max_score);
    table_add_cell(summary, STYLE_DIM, "%s", get_remark(record));
}
