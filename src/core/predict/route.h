/* Click to move, as ordinary inputs: so it is predicted exactly, and the server needs no path. */
#ifndef FR_PREDICT_ROUTE_H
#define FR_PREDICT_ROUTE_H

#include "predict/replica.h"

/* Steers the input one tick along the way to `goal`. False once it can get no nearer. */
bool fr_route_steer(const fr_replica *replica, fray_point goal, fray_input *input);

#endif
