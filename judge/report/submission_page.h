/* One submission as a page for its author: hidden groups show only verdicts. */
#pragma once

#include "judge/grade/record.h"
#include "judge/report/page.h"

[[nodiscard]] bool submission_page_write(const char *path, const struct problem_record *problem,
                                         const struct submission_record *record,
                                         struct error *error);

/* For many pages, which share a shell. */
void submission_page_shell_init(struct page_shell *shell);
void submission_page_add(struct text *html, const struct page_shell *shell,
                         const struct problem_record *problem,
                         const struct submission_record *record);

/* Returns the page's `notes`, on hidden groups and skipped tests. `record` is the displayed view.
 */
json_t *submission_notes_to_json(const struct submission_record *record);
json_t *page_problem_to_json(const struct problem_record *problem);
