#include "service/course/links.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/text/escape.h"

char *links_format_url(const char *url, const struct secret *token)
{
    int length = (int)strlen(url) - string_ends_with(url, "/");
    return string_printf("%.*s/signin?token=%s", length, url, token->text);
}

bool links_issue_one(struct database *database, const struct identity *owner, bool revoke,
                     struct secret *token, struct error *error)
{
    return database_begin(database, error) &&
           database_end(database, token_issue(database, owner, revoke, token, error), error);
}

bool links_issue_all(struct database *database, const struct course *course, const char *url,
                     bool revoke, struct text *csv, struct error *error)
{
    if (!course->has_roster)
        return fail_at(error, course->path, 0, "course.links-need-roster",
                       "links for everyone need a 'roster'");
    if (!database_begin(database, error))
        return false;
    /* Without a byte-order mark, Excel reads the file in the computer's legacy encoding. */
    text_add(csv, "\xef\xbb\xbfname,student_id,link\r\n");
    for (size_t i = 0; i < course->roster.count; i++) {
        const struct roster_entry *entry = &course->roster.entries[i];
        struct identity student = identity_make(ROLE_STUDENT, course_get_student_id(entry));
        struct secret token;
        if (!token_issue(database, &student, revoke, &token, error))
            return database_end(database, false, error);
        CLEANUP(pointer_free) char *link = links_format_url(url, &token);
        const char *cells[] = {entry->name, student.name, link};
        for (size_t column = 0; column < COUNT_OF(cells); column++) {
            text_add_cell(csv, cells[column]);
            text_add(csv, column + 1 < COUNT_OF(cells) ? "," : "\r\n");
        }
    }
    return database_end(database, true, error);
}
