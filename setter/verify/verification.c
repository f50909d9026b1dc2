#include "setter/verify/verification.h"

#include <stdlib.h>

#include "common/memory.h"

void verification_release(struct verification *verification)
{
    for (size_t i = 0; i < verification->finding_count; i++)
        message_release(&verification->findings[i].message);
    for (size_t i = 0; i < verification->sample_count; i++) {
        free(verification->samples[i].name);
        free(verification->samples[i].slowest_test);
    }
    free(verification->findings);
    free(verification->samples);
    free(verification->mistakes);
    free(verification->coverage.depth_histogram);
    *verification = (struct verification){};
}

struct message *add_finding(struct verification *verification, enum severity severity,
                            const char *code)
{
    RESERVE(struct finding, verification->findings, verification->finding_capacity,
            verification->finding_count + 1);
    struct finding *finding = &verification->findings[verification->finding_count++];
    *finding = (struct finding){.severity = severity, .code = code};
    return &finding->message;
}

long count_findings(const struct verification *verification, enum severity severity)
{
    long count = 0;
    for (size_t i = 0; i < verification->finding_count; i++)
        count += verification->findings[i].severity == severity;
    return count;
}

bool verification_passed(const struct verification *verification, bool strict)
{
    return strict ? verification->finding_count == 0
                  : count_findings(verification, SEVERITY_FAULT) == 0;
}
