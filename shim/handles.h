#ifndef HANDLES_H
#define HANDLES_H

#include "link.h"

/* Starts a call: runs its faults, and finds its link. NULL unless this thread holds the handle. */
Link *enter(const char *function, uint16_t handle);

#endif
