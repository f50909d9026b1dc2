#include "lab/trace.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/os/terminal.h"
#include "common/text/units.h"
#include "judge/report/page.h"

static json_t *queued_to_json(const struct search_step *step)
{
    bool root = step->parent < 0;
    // clang-format off
    return json_pack("{sI so so so sI so so}",
        "node", (json_int_t)step->node,
        "board", board_to_json(step->board),
        "parent", json_from_optional_integer(!root, step->parent),
        "move", root ? json_null() : json_stringn(&MOVE_LETTERS[step->move], 1),
        "g", (json_int_t)step->g,
        "h", json_from_number(step->h),
        "f", json_from_number(step->f));
    // clang-format on
}

static void record_step(void *steps, const struct search_step *step)
{
    static const char *const actions[] = {
        [EVENT_EXPANDED] = "expand", [EVENT_CUT_OFF] = "cut-off", [EVENT_GOAL] = "goal"};
    if (step->event == EVENT_ROUND) {
        json_array_append_new(steps, json_pack("{ss so s[]}", "action", "start", "bound",
                                               json_from_number(step->f), "queued"));
    } else if (step->event == EVENT_QUEUED) {
        if (json_array_size(steps) == 0)
            json_array_append_new(steps, json_pack("{ss s[]}", "action", "start", "queued"));
        json_t *last = json_array_get(steps, json_array_size(steps) - 1);
        json_array_append_new(json_object_get(last, "queued"), queued_to_json(step));
    } else {
        json_array_append_new(steps, json_pack("{ss si s[]}", "action", actions[step->event],
                                               "node", step->node, "queued"));
    }
}

json_t *trace_search(struct method method, struct search_limits limits,
                     const struct puzzle_case *puzzle, struct error *error)
{
    struct solver *solver = solver_create();
    if (!method_prepare(method, solver, &puzzle->goal, error)) {
        solver_destroy(solver);
        return nullptr;
    }
    json_t *steps = json_array();
    struct search_request request = {.start = &puzzle->start,
                                     .goal = &puzzle->goal,
                                     .observe = record_step,
                                     .observe_context = steps};
    struct astar_result result = method_run(method, limits, solver, request);
    solver_destroy(solver);

    CLEANUP(pointer_free) char *path = result.path;
    // clang-format off
    return method_to_json(method, json_pack("{si}", "format", LAB_FORMAT), json_pack(
        "{so so so sb so so so sI sI sI so}",
        "size", size_to_json(&puzzle->goal),
        "board", board_to_json(&puzzle->start),
        "goal", board_to_json(&puzzle->goal),
        "stopped", !path,
        "limit", json_from_string(search_get_reached_limit(result.status)),
        "path", json_from_string(path),
        "length", path ? json_integer((json_int_t)strlen(path)) : json_null(),
        "expanded", (json_int_t)result.expanded,
        "generated", (json_int_t)result.generated,
        "peak_frontier", (json_int_t)result.peak_frontier,
        "steps", steps));
    // clang-format on
}

bool trace_write_page(json_t *trace, const char *path, struct error *error)
{
    return page_write(path, "lab/web/trace", "A search, step by step", json_incref(trace), error);
}

void trace_print_summary(const json_t *trace, FILE *stream)
{
    long expanded = (long)json_integer_value(json_object_get(trace, "expanded"));
    long length = (long)json_integer_value(json_object_get(trace, "length"));
    const char *search = json_string_value(json_object_get(trace, "search"));
    struct short_string nodes = format_count(expanded);
    if (json_is_true(json_object_get(trace, "stopped")))
        terminal_print(stream, STYLE_PLAIN, "lab.trace-stopped",
                       "%s expanded %s {node|nodes} and was stopped; raise --nodes, or take a "
                       "shallower board\n",
                       search, nodes.text);
    else
        terminal_print(stream, STYLE_PLAIN, "lab.trace-found",
                       "%s expanded %s {node|nodes} and found a path of %s {move|moves}\n", search,
                       nodes.text, format_count(length).text);
}
