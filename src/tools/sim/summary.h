/* Adds the results of a batch to the JSON report. The text and HTML reports are made from it. */
#ifndef TOOLS_SIM_SUMMARY_H
#define TOOLS_SIM_SUMMARY_H

#include "tools/json_builder.h"
#include "tools/sim/batch.h"

/* A share of runs, and the interval that holds the true one with 95% confidence. */
typedef struct estimate {
    double rate;
    double low, high;
} estimate;

/* Wilson's interval, which unlike the usual one is still sound at 0% and 100%. */
estimate summary_estimate(uint64_t successes, uint32_t runs);

void summary_add(json_builder *builder, json_t *variant, const batch *b);

#endif
