/* The single-page application. It contains no course data, so it needs no authentication. */
#pragma once

#include "service/http/request.h"

struct site {
    struct text html;
    char *etag; /* with its quotes */
};

void site_init(struct site *site);
void site_release(struct site *site);

/* With status 200, a browser that already has this version gets a 304. */
void site_respond(const struct site *site, struct request *request, unsigned status);
