/* Turns a batch into a variant of the JSON report, from which the text and the page are made too.
 */
#ifndef TOOLS_SIM_SUMMARY_H
#define TOOLS_SIM_SUMMARY_H

#include "tools/document.h"
#include "tools/sim/batch.h"

/* A share of runs, and the interval that holds the true one with 95% confidence. */
typedef struct estimate {
    double rate;
    double low, high;
} estimate;

/* Wilson's interval, which unlike the usual one is still sound at 0% and 100%. */
estimate summary_estimate(uint64_t successes, uint32_t runs);

void summary_add(document *doc, json_t *variant, const batch *b);

#endif
