#include "service/api/openapi.h"

#include <string.h>

#include "common/assets.h"
#include "common/config.h"
#include "common/text/escape.h"

/* An unquoted scalar that is a JSON number or boolean keeps that type. */
static json_t *scalar_to_json(const yaml_node_t *node)
{
    const char *text = (const char *)node->data.scalar.value;
    bool is_plain = node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    json_t *value = is_plain ? json_loads(text, JSON_DECODE_ANY, nullptr) : nullptr;
    return value ? value : json_from_string(text);
}

static json_t *node_to_json(struct config_node value)
{
    if (!config_is_list(value) && !config_is_mapping(value))
        return scalar_to_json(value.node);
    json_t *collection = config_is_list(value) ? json_array() : json_object();
    for (size_t i = 0; i < config_count_items(value); i++) {
        struct config_node item = config_get_item(value, i);
        if (config_is_list(value))
            json_array_append_new(collection, node_to_json(item));
        else
            json_object_set_new(collection, item.key, node_to_json(item));
    }
    return collection;
}

bool openapi_render(struct text *json, struct error *error)
{
    const struct asset *source = asset_find("service/api/openapi.yaml");
    struct config config;
    if (!config_parse(&config, source->path, source->text, strlen(source->text), error))
        return false;
    text_add_json(json, node_to_json(config_get_root(&config)));
    config_release(&config);
    return true;
}
