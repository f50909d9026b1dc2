/* Self-contained HTML pages: a shell of styles and scripts, and JSON that the scripts draw. The
 * page's Content-Security-Policy admits exactly those styles and scripts, and no network. */
#pragma once

#include "common/error.h"
#include "common/text/json.h"
#include "common/text/text.h"

/* The HTML that pages of one kind share, split at the title, the data and the translations. */
struct page_shell {
    struct text before_title;
    struct text before_data;
    struct text before_catalogues;
    struct text end;
    json_t *translations; /* of the ids in the scripts */
};

/* `entry` is one of PAGES in pages.mk: the path of the page's entry module, without ".js". */
void page_shell_init(struct page_shell *shell, const char *entry);
/* Uses the asset `template_path`, which has the slots of page.html but its own policy. */
void page_shell_init_from(struct page_shell *shell, const char *template_path, const char *entry);
void page_shell_release(struct page_shell *shell);

/* Appends a whole page, whose scripts get `data` from readPageData(). Releases `data`. */
void page_add(struct text *html, const struct page_shell *shell, const char *title, json_t *data);
/* Writes one page to `path`. Releases `data`. */
[[nodiscard]] bool page_write(const char *path, const char *entry, const char *title, json_t *data,
                              struct error *error);

/* For data too large to hold at once: the caller adds its JSON between these two. */
void page_add_start(struct text *html, const struct page_shell *shell, const char *title);
void page_add_end(struct text *html, const struct page_shell *shell);
