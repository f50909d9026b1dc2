#include "service/web/site.h"

#include <stdlib.h>
#include <string.h>

#include "common/hash.h"
#include "judge/report/page.h"

void site_init(struct site *site)
{
    *site = (struct site){};
    struct page_shell shell;
    page_shell_init_from(&shell, "service/web/index.html", "service/web/app");
    page_add_start(&site->html, &shell, "tilejudge");
    text_add(&site->html, "null");
    page_add_end(&site->html, &shell);
    page_shell_release(&shell);

    site->etag = string_printf("\"%s\"", hash_bytes(site->html.data, site->html.length).hex);
}

void site_release(struct site *site)
{
    text_release(&site->html);
    free(site->etag);
    *site = (struct site){};
}

void site_respond(const struct site *site, struct request *request, unsigned status)
{
    struct response *response = &request->response;
    /* The rest of the policy is in index.html, where a browser would ignore this part. */
    response_add_header(response, "Content-Security-Policy", "frame-ancestors 'none'");
    if (status == 200) {
        response_add_header(response, "Cache-Control", "no-cache");
        response_add_header(response, "ETag", "%s", site->etag);
        /* A proxy that compresses the page puts "W/" before the tag. */
        const char *known = request_get_header(request, "If-None-Match");
        if (known && strstr(known, site->etag)) {
            response->status = 304;
            return;
        }
    }
    respond_shared(response, status, "text/html; charset=utf-8", &site->html);
}
