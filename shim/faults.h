/* The failures that the environment orders. */
#ifndef FAULTS_H
#define FAULTS_H

#include <stdbool.h>

/*
 * Counts a call, and crashes, hangs or leaks if that is due. Every exported function starts with
 * this. Returns whether the call's handle is to become an orphan.
 */
bool run_faults(const char *function);

__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

#endif
