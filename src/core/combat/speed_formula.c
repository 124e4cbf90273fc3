/* The speed formula, in a file of its own so that the predictor links nothing else with it. */
#include "combat/vitals.h"

fr_length fr_speed_from(fr_fixed speed, fr_fixed multiplier, fr_fixed change, fr_fixed slowest,
                        fr_fixed emotion)
{
    fr_fixed factor = fr_max(multiplier + change, fr_clamp(multiplier, 0, slowest));
    return fr_length_from_fixed(fr_scale(fr_scale(fr_max(speed, 0), factor), emotion));
}
