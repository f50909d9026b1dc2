#include "common/assets.h"

#include "common/text/text.h"

const struct asset assets[] = {
#include "assets.inc"
    {},
};

const struct asset *asset_find(const char *path)
{
    for (const struct asset *asset = assets; asset->path; asset++)
        if (string_equals(asset->path, path))
            return asset;
    return nullptr;
}
