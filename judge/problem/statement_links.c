#include "judge/problem/statement_links.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/cleanup.h"
#include "common/fs/within_directory.h"
#include "common/listener.h"
#include "common/memory.h"
#include "common/text/units.h"

constexpr size_t MAX_IMAGE_BYTES = 8 * MIB;

struct resolver {
    struct statements *statements;
    const char *directory;
    const char *path;
    bool removed_link;
};

/* An "&" may start an entity that spells a colon, so it counts as the end of a scheme. */
static bool has_scheme(const char *url)
{
    char end = url[strcspn(url, ":&/?#")];
    return end == ':' || end == '&';
}

static bool is_web_url(const char *url)
{
    return strncasecmp(url, "http:", 5) == 0 || strncasecmp(url, "https:", 6) == 0 ||
           strncasecmp(url, "mailto:", 7) == 0;
}

static char *remove_unsafe_url(void *context, const char *url, bool is_image)
{
    struct resolver *resolver = context;
    if (!has_scheme(url) || is_web_url(url) || (is_image && string_starts_with(url, "data:image/")))
        return nullptr;
    report_warning("statement-link", "statement.unsafe-link",
                   "%s: the address '%.60s' is removed: only http, https and mailto links are kept",
                   resolver->path, url);
    resolver->removed_link = true;
    return string_copy("#");
}

/* "my%20board.png" names the file "my board.png". The caller frees the result. */
static char *decode_percents(const char *url)
{
    struct text name = {};
    for (const char *cursor = url; *cursor; cursor++) {
        if (*cursor == '%' && isxdigit((unsigned char)cursor[1]) &&
            isxdigit((unsigned char)cursor[2])) {
            text_add_char(&name, (char)strtol((char[]){cursor[1], cursor[2], '\0'}, nullptr, 16));
            cursor += 2;
        } else {
            text_add_char(&name, *cursor);
        }
    }
    return text_take(&name);
}

/* LaTeX takes only these two formats, so they are the ones that every target can show. */
static const char *detect_image_format(const struct text *bytes)
{
    if (string_starts_with(text_get_string(bytes), "\x89PNG\r\n\x1a\n"))
        return "png";
    return string_starts_with(text_get_string(bytes), "\xff\xd8\xff") ? "jpeg" : nullptr;
}

/* Moves a new image out of `bytes`. Statements in several languages share one copy of an image. */
static const char *add_image(struct statements *statements, const char *format, struct text *bytes)
{
    for (size_t i = 0; i < statements->image_count; i++)
        if (text_equals(&statements->images[i].bytes, bytes))
            return statements->images[i].name;
    RESERVE(struct statement_image, statements->images, statements->image_capacity,
            statements->image_count + 1);
    struct statement_image *image = &statements->images[statements->image_count++];
    *image = (struct statement_image){
        .name = string_printf("image-%zu.%s", statements->image_count,
                              string_equals(format, "png") ? "png" : "jpg"),
        .format = format,
        .bytes = *bytes};
    *bytes = (struct text){};
    return image->name;
}

static char *load_image(void *context, const char *url, bool is_image)
{
    struct resolver *resolver = context;
    if (has_scheme(url) || url[0] == '#')
        return nullptr;
    if (!is_image) {
        report_warning("statement-link", "statement.dead-link",
                       "%s: the link to '%.60s' will lead nowhere: of the problem's files, only "
                       "images are carried",
                       resolver->path, url);
        return nullptr;
    }
    CLEANUP(pointer_free) char *name = decode_percents(url);
    CLEANUP(text_release) struct text bytes = {};
    struct error error;
    if (file_read_within(resolver->directory, name, MAX_IMAGE_BYTES, &bytes, &error)) {
        const char *format = detect_image_format(&bytes);
        if (format)
            return string_copy(add_image(resolver->statements, format, &bytes));
        fail(&error, ERROR_INPUT, "statement.image-format", "%s is not a PNG or JPEG file", name);
    }
    CLEANUP(message_release) struct message reason = error_to_message(&error);
    report_warning("statement-images", "statement.image-omitted", "%s: an image is left out: %p",
                   resolver->path, NESTED(&reason));
    return nullptr;
}

[[nodiscard]] static bool replace_urls(struct text *markdown, url_replacer *replace,
                                       struct resolver *resolver, struct error *error)
{
    struct text edited = {};
    bool ok = markdown_replace_urls(text_get_string(markdown), replace, resolver, &edited);
    text_release(markdown);
    *markdown = edited;
    return ok || fail_at(error, resolver->path, 0, "statement.escaped-url",
                         "write the address of an image or a link without \\ and &, unless it "
                         "starts with http: or https:");
}

bool statement_resolve_links(struct statements *statements, const char *directory, const char *path,
                             struct text *markdown, struct error *error)
{
    struct resolver resolver = {statements, directory, path, true};
    /* Removing a URL can change how the surrounding text parses, so repeat until none is
     * removed. */
    while (resolver.removed_link) {
        resolver.removed_link = false;
        if (!replace_urls(markdown, remove_unsafe_url, &resolver, error))
            return false;
    }
    return replace_urls(markdown, load_image, &resolver, error);
}
