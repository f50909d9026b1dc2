#include "judge/report/page.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

#include "common/assets.h"
#include "common/cleanup.h"
#include "common/fs/report_file.h"
#include "common/i18n/locale.h"
#include "common/text/escape.h"

static const char *get_asset_text(const char *path)
{
    const struct asset *asset = asset_find(path);
    assert(asset);
    return asset->text;
}

static const char *get_bundle(const char *entry, const char *extension)
{
    CLEANUP(pointer_free) char *path = string_printf("build/generated/%s.%s", entry, extension);
    return get_asset_text(path);
}

/* Appends the Content-Security-Policy hash of an inline style or script. */
static void add_source_hash(struct text *html, const char *source)
{
    unsigned char hash[crypto_hash_sha256_BYTES];
    char base64[sodium_base64_ENCODED_LEN(sizeof hash, sodium_base64_VARIANT_ORIGINAL)];
    crypto_hash_sha256(hash, (const unsigned char *)source, strlen(source));
    sodium_bin2base64(base64, sizeof base64, hash, sizeof hash, sodium_base64_VARIANT_ORIGINAL);
    text_printf(html, "sha256-%s", base64);
}

/* Appends `*template` up to `slot`, and advances `*template` past `slot`. */
static void copy_to_slot(struct text *html, const char **template, const char *slot)
{
    const char *found = strstr(*template, slot);
    assert(found);
    text_add_bytes(html, *template, (size_t)(found - *template));
    *template = found + strlen(slot);
}

/* Adds to `found` the Chinese format of each double-quoted id in `source`, a script or JSON. */
static void collect_translations(json_t *found, const char *source)
{
    const struct catalogue *catalogue = locale_get_catalogue(LOCALE_ZH);
    for (const char *quote = source; (quote = strchr(quote, '"')); quote++) {
        size_t length = strspn(quote + 1, "abcdefghijklmnopqrstuvwxyz0123456789-.");
        if (quote[1 + length] != '"' || !memchr(quote + 1, '.', length))
            continue;
        CLEANUP(pointer_free) char *id = string_printf("%.*s", (int)length, quote + 1);
        const char *format = catalogue_find(catalogue, id);
        if (format)
            json_object_set_new(found, id, json_from_string(format));
    }
}

/* Appends the part of the page that follows its data. Releases `translations`. */
static void add_end(struct text *html, const struct page_shell *shell, json_t *translations)
{
    text_add(html, shell->before_catalogues.data);
    text_add_json(html, json_pack("{s:o}", "zh", translations));
    text_add(html, shell->end.data);
}

void page_shell_init(struct page_shell *shell, const char *entry)
{
    page_shell_init_from(shell, "judge/report/web/page.html", entry);
}

void page_shell_init_from(struct page_shell *shell, const char *template_path, const char *entry)
{
    const char *style = get_bundle(entry, "css"), *script = get_bundle(entry, "js");
    *shell = (struct page_shell){};
    const char *template = get_asset_text(template_path);
    copy_to_slot(&shell->before_title, &template, "{{style-hash}}");
    add_source_hash(&shell->before_title, style);
    copy_to_slot(&shell->before_title, &template, "{{script-hash}}");
    add_source_hash(&shell->before_title, script);
    copy_to_slot(&shell->before_title, &template, "{{title}}");
    copy_to_slot(&shell->before_data, &template, "{{style}}");
    text_add(&shell->before_data, style);
    copy_to_slot(&shell->before_data, &template, "{{data}}");
    copy_to_slot(&shell->before_catalogues, &template, "{{catalogues}}");
    copy_to_slot(&shell->end, &template, "{{script}}");
    text_add(&shell->end, script);
    text_add(&shell->end, template);
    shell->translations = json_object();
    collect_translations(shell->translations, script);
}

void page_shell_release(struct page_shell *shell)
{
    text_release(&shell->before_title);
    text_release(&shell->before_data);
    text_release(&shell->before_catalogues);
    text_release(&shell->end);
    json_decref(shell->translations);
    shell->translations = nullptr;
}

void page_add_start(struct text *html, const struct page_shell *shell, const char *title)
{
    text_add(html, shell->before_title.data);
    text_add_markup(html, title, false);
    text_add(html, shell->before_data.data);
}

void page_add_end(struct text *html, const struct page_shell *shell)
{
    const struct catalogue *catalogue = locale_get_catalogue(LOCALE_ZH);
    json_t *all = json_object();
    for (size_t i = 0; i < catalogue->count; i++)
        json_object_set_new(all, catalogue->items[i].id,
                            json_from_string(catalogue->items[i].format));
    add_end(html, shell, all);
}

/* A class has a page for each student, so such a page carries only the translations it uses. */
void page_add(struct text *html, const struct page_shell *shell, const char *title, json_t *data)
{
    page_add_start(html, shell, title);
    size_t data_start = html->length;
    text_add_json(html, data);
    json_t *translations = json_copy(shell->translations);
    collect_translations(translations, html->data + data_start);
    add_end(html, shell, translations);
}

bool page_write(const char *path, const char *entry, const char *title, json_t *data,
                struct error *error)
{
    CLEANUP(page_shell_release) struct page_shell shell = {};
    CLEANUP(text_release) struct text html = {};
    page_shell_init(&shell, entry);
    page_add(&html, &shell, title, data);
    return report_file_write(path, &html, error);
}
