/* Infers the size of free-form boards when neither an option nor a size line gives it. */
#pragma once

#include "puzzle/freeform/row_scanner.h"

struct inferred_size {
    struct shape shape; /* all zero if no size comes near */
    bool ambiguous;     /* the text does not say which side is which */
};

/* Samples the first few boards at `scanner`. Returns their size if they are valid, otherwise the
 * size most likely intended, which gives the clearest error. */
struct inferred_size infer_size(struct row_scanner scanner);
