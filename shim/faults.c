#include "faults.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform.h"

typedef enum { LEAK, ORPHAN, CRASH, HANG, KINDS } Kind;

static const char *const VARIABLES[KINDS] = {
    "SIMRACK_SHIM_LEAK",
    "SIMRACK_SHIM_ORPHAN",
    "SIMRACK_SHIM_CRASH",
    "SIMRACK_SHIM_HANG",
};

/* Every export. The first two have no handle. */
static const char *const FUNCTIONS[] = {
    "cnc_startupprocess", "cnc_exitprocess", "cnc_allclibhndl3", "cnc_freelibhndl",
    "cnc_settimeout",     "cnc_sysinfo",     "cnc_statinfo",     "cnc_actf",
    "cnc_acts",           "cnc_absolute",    "cnc_machine",      "cnc_getfigure",
    "cnc_rdaxisname",     "cnc_rdspmeter",   "cnc_rdprgnum",     "cnc_exeprgname",
    "cnc_rdparam",        "cnc_rdalmmsg",    "cnc_clralm",       "cnc_rdmacro",
    "cnc_wrmacro",        "pmc_rdpmcrng",    "pmc_wrpmcrng",
};
enum { FUNCTION_COUNT = sizeof FUNCTIONS / sizeof *FUNCTIONS, FIRST_WITH_HANDLE = 2 };
enum { LARGEST_NUMBER = 1 << 30, WRONG_USAGE = 2 };

/* The calls on which a fault fires, counted from 1. All zero for none. */
typedef struct {
    unsigned long long first, last;
} Rule;

static Rule rules[FUNCTION_COUNT][KINDS];
static unsigned long long calls[FUNCTION_COUNT];
static size_t leak_bytes = 1 << 20;
static bool is_configured;

void say(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fputs("simrack shim: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    fflush(stderr);
    va_end(args);
}

/* A test whose fault is misspelt must not pass for want of that fault. */
static _Noreturn void refuse(const char *variable, const char *text, const char *reason) {
    say("%s: \"%s\" %s", variable, text, reason);
    _Exit(WRONG_USAGE);
}

static int index_of(const char *function) {
    for (int i = 0; i < FUNCTION_COUNT; i++)
        if (strcmp(function, FUNCTIONS[i]) == 0) return i;
    return -1;
}

/* The variable without its spaces, and in lower case. NULL if it is unset or empty. */
static char *read_setting(const char *variable) {
    char *text = read_variable(variable), *end = text;
    if (!text) return NULL;
    for (const unsigned char *p = (unsigned char *)text; *p; p++)
        if (!isspace(*p)) *end++ = tolower(*p);
    *end = '\0';
    if (*text) return text;
    free(text);
    return NULL;
}

/* Returns 0 unless the text is a number from 1 to LARGEST_NUMBER, and then `suffix`. */
static unsigned long parse_number(const char *text, const char *suffix) {
    char *end;
    unsigned long number = strtoul(text, &end, 10);
    bool is_sound = isdigit((unsigned char)*text) && strcmp(end, suffix) == 0;
    return is_sound && number <= LARGEST_NUMBER ? number : 0;
}

/* Takes function, function:n or function:n+. */
static void add_rule(Kind kind, char *text) {
    const char *variable = VARIABLES[kind];
    Rule rule = {1, -1ULL};
    char *colon = strchr(text, ':');
    if (colon) {
        unsigned long only = parse_number(colon + 1, "");
        rule = only ? (Rule){only, only} : (Rule){parse_number(colon + 1, "+"), -1ULL};
        if (!rule.first) refuse(variable, text, "needs a call's number, as in cnc_actf:3 or cnc_actf:3+");
        *colon = '\0';
    }
    int function = index_of(text);
    if (function < 0) refuse(variable, text, "is not a function that the shim exports");
    if (kind == ORPHAN && function < FIRST_WITH_HANDLE) refuse(variable, text, "has no handle");
    if (rules[function][kind].first) refuse(variable, text, "is named twice");
    rules[function][kind] = rule;
}

static void configure(void) {
    for (Kind kind = 0; kind < KINDS; kind++) {
        char *list = read_setting(VARIABLES[kind]);
        for (char *rule = list, *next; rule; rule = next) {
            next = strchr(rule, ',');
            if (next) *next++ = '\0';
            add_rule(kind, rule);
        }
        free(list);
    }
    const char *variable = "SIMRACK_SHIM_LEAK_BYTES";
    char *bytes = read_setting(variable);
    if (bytes && !(leak_bytes = parse_number(bytes, "")))
        refuse(variable, bytes, "is not a number from 1 to 1073741824");
    free(bytes);
    is_configured = true;
}

/* Touches every page, or the leak would not show in the working set. */
static void leak(void) {
    volatile char *block = malloc(leak_bytes);
    for (size_t at = 0; block && at < leak_bytes; at += 512) block[at] = 1;
}

static void crash(void) {
    /* Volatile, so that the compiler cannot put a trap of another kind in its place. */
    volatile int *volatile nowhere = NULL;
    *nowhere = 0;
}

bool run_faults(const char *name) {
    int function = index_of(name);
    lock();
    if (!is_configured) configure();
    unsigned long long call = ++calls[function];
    unlock();

    bool is_orphaned = false;
    for (Kind kind = 0; kind < KINDS; kind++) {
        Rule rule = rules[function][kind];
        if (call < rule.first || call > rule.last) continue;
        if (call == rule.first) say("%s fires at call %lu of %s", VARIABLES[kind], (unsigned long)call, name);
        if (kind == LEAK) leak();
        if (kind == ORPHAN) is_orphaned = true;
        if (kind == CRASH) crash();
        if (kind == HANG) sleep_forever();
    }
    return is_orphaned;
}
