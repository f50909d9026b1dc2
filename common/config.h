/* YAML files of settings. Every error gives the file, the line and the key.
 *
 * The config_read_ functions leave their output unchanged if the node is absent. */
#pragma once

#include <stdint.h>
#include <yaml.h>

#include "common/error.h"
#include "common/range.h"

constexpr int CONFIG_MAX_BYTES = 16 << 20;
constexpr int CONFIG_MAX_NESTING = 16;
constexpr int CONFIG_MAX_VALUES = 1000000;

struct config {
    char *name;
    yaml_document_t document;
};

/* A node and its position. It and its strings are valid until config_release. */
struct config_node {
    struct config *config;
    yaml_node_t *node; /* nullptr when absent */
    const char *key;   /* a list's items have the list's key; nullptr for the root */
    long line;         /* for an absent setting, the line of its parent */
};

/* These decode as encoding.h describes, and refuse repeated keys, aliases and a second document.
 * Release only after success. */
[[nodiscard]] bool config_load(struct config *config, const char *path, struct error *error);
[[nodiscard]] bool config_parse(struct config *config, const char *name, const char *bytes,
                                size_t count, struct error *error);
/* With `encoding` in place of the process's declared encoding. */
[[nodiscard]] bool config_parse_as(struct config *config, const char *name, const char *bytes,
                                   size_t count, const char *encoding, struct error *error);
void config_release(struct config *config);

struct config_node config_get_root(struct config *config);
/* Absent if `mapping` lacks the key or is no mapping. */
struct config_node config_get_member(struct config_node mapping, const char *key);
/* Returns the size of a list or a mapping, or 0 for any other node. */
size_t config_count_items(struct config_node collection);
struct config_node config_get_item(struct config_node collection, size_t index);

bool config_is_present(struct config_node setting);
/* True for null, ~ and an empty value. */
bool config_is_null(struct config_node setting);
bool config_is_list(struct config_node setting);
bool config_is_mapping(struct config_node setting);

/* Fails unless `setting` is absent, null, or a mapping whose keys are all in `keys`. */
[[nodiscard]] bool config_expect_keys(struct config_node setting, const char *const keys[],
                                      struct error *error);
/* Fails unless `setting` is absent, null or a list. */
[[nodiscard]] bool config_expect_list(struct config_node setting, struct error *error);

[[nodiscard]] bool config_read_text(struct config_node setting, const char **text,
                                    struct error *error);
[[nodiscard]] bool config_read_flag(struct config_node setting, bool *flag, struct error *error);
[[nodiscard]] bool config_read_number(struct config_node setting, long min, long max, long *number,
                                      struct error *error);
[[nodiscard]] bool config_read_range(struct config_node setting, long min, long max,
                                     struct range *range, struct error *error);
[[nodiscard]] bool config_read_duration(struct config_node setting, int64_t *milliseconds,
                                        struct error *error);
[[nodiscard]] bool config_read_size(struct config_node setting, int64_t *bytes,
                                    struct error *error);
/* Sets `index` to that of the value in the nullptr-terminated `names`. */
[[nodiscard]] bool config_read_choice(struct config_node setting, const char *const names[],
                                      int *index, struct error *error);

/* Sets `error` to "FILE:LINE: KEY: message", and evaluates to false. */
#define fail_config(error, setting, ...) \
    error_to_false(config_add_position(setting, error_set(error, ERROR_INPUT, __VA_ARGS__)))
/* The same for a message that is already in `error`. */
#define fail_within_config(error, setting) error_to_false(config_add_position(setting, error))

struct error *config_add_position(struct config_node setting, struct error *error);
