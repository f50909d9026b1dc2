/* The {placeholders} in a language's commands. A value is never split or expanded again. */
#pragma once

#include "common/error.h"
#include "common/text/strings.h"

enum placeholder {
    PLACEHOLDER_TOOL,
    PLACEHOLDER_HOME,
    PLACEHOLDER_DIRECTORY,
    PLACEHOLDER_PROGRAM,
    PLACEHOLDER_MAIN,
    PLACEHOLDER_CLASS,
    PLACEHOLDER_CLASS_PATH,
    PLACEHOLDER_PACKAGES,
    PLACEHOLDER_HEAP_MIB,
    PLACEHOLDER_STACK_KIB,
    /* These are lists, and stand alone as an argument. */
    PLACEHOLDER_OPTIONS,
    PLACEHOLDER_SOURCES,
    PLACEHOLDER_UNITS,
    PLACEHOLDER_LIBRARIES,
    PLACEHOLDER_COUNT,
};

/* All zero leaves every placeholder empty. */
struct bindings {
    struct strings values[PLACEHOLDER_COUNT];
};

/* Ignores a nullptr `value`. */
void bindings_add(struct bindings *bindings, enum placeholder placeholder, const char *value);
void bindings_add_all(struct bindings *bindings, enum placeholder placeholder,
                      const struct strings *values);
void bindings_release(struct bindings *bindings);

[[nodiscard]] bool template_check(const char *argument, struct error *error);
/* Appends `arguments` to `result`, with their placeholders replaced. */
void template_expand(const struct strings *arguments, const struct bindings *bindings,
                     struct strings *result);
