/* The API's description, which is written in openapi.yaml and served as JSON. */
#pragma once

#include "common/error.h"

[[nodiscard]] bool openapi_render(struct text *json, struct error *error);
