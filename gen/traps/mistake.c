#include "gen/traps/mistake.h"

#include "common/memory.h"

static const struct mistake_list *const lists[] = {
    &search_mistakes, &case_mistakes, &parity_mistakes, &sequence_mistakes, &classic_2_mistakes};

size_t mistake_count(void)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        count += lists[i]->count;
    return count;
}

size_t mistake_count_classic_1(void)
{
    return mistake_count() - classic_2_mistakes.count;
}

const struct mistake *mistake_get(size_t index)
{
    size_t list = 0;
    for (; list + 1 < COUNT_OF(lists) && index >= lists[list]->count; list++)
        index -= lists[list]->count;
    return &lists[list]->items[index];
}

int mistake_count_models(const struct mistake *mistake)
{
    return mistake->models ? mistake->models : MAX_MODELS;
}

model_set mistake_find_exposed(struct model_check check, model_set models)
{
    model_set exposed = 0;
    for (check.model = 0; check.model < mistake_count_models(check.mistake); check.model++)
        if (models >> check.model & 1 && check.mistake->exposed(&check))
            exposed |= (model_set)(1U << check.model);
    return exposed;
}

model_set mistake_probe(struct model_check check, size_t first_model, long probe_budget)
{
    size_t models = (size_t)mistake_count_models(check.mistake);
    long max_expanded = check.scratch->expanded + probe_budget;
    model_set tried = 0, exposed = 0;
    for (size_t i = 0; i < models && !exposed && check.scratch->expanded <= max_expanded; i++) {
        model_set probe = (model_set)(1U << (first_model + i) % models);
        tried |= probe;
        exposed = mistake_find_exposed(check, probe);
    }
    return exposed ? exposed | mistake_find_exposed(check, (model_set)~tried) : 0;
}
