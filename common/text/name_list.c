#include "common/text/name_list.h"

/* Semicolons separate them, because a name may have a comma. */
void name_list_add(struct name_list *list, const char *name)
{
    if (list->count <= MAX_NAMES_SHOWN)
        text_printf(&list->shown, "%s%s", list->count ? "; " : "",
                    list->count < MAX_NAMES_SHOWN ? name : "...");
    list->count++;
}

const char *name_list_get_text(const struct name_list *list)
{
    return text_get_string(&list->shown);
}

void name_list_release(struct name_list *list)
{
    text_release(&list->shown);
    list->count = 0;
}
