/* The process calls, and the life of a handle. */
#include "handles.h"

#include <stdlib.h>

#include "faults.h"

enum { MAX_HANDLES = 256 };

typedef struct {
    /* 0 while the slot is free. */
    uint16_t number;
    /* Only this thread may use it. 0 once an orphan has been freed. */
    uintptr_t owner;
    bool is_orphan;
    Link link;
} Handle;

static Handle handles[MAX_HANDLES];
static uint16_t last_number;
#ifdef _WIN32
static const bool needs_start = false;
#else
static const bool needs_start = true;
#endif
static _Atomic bool is_started;

/* The caller holds the lock. */
static Handle *numbered(uint16_t number) {
    for (Handle *each = handles; each < handles + MAX_HANDLES; each++)
        if (each->number == number) return each;
    return NULL;
}

/* Numbers come round again as late as they can, so that a stale handle stays an error. */
static Handle *claim(bool is_orphan) {
    lock();
    Handle *handle = numbered(0);
    if (handle) {
        do last_number++;
        while (numbered(last_number));
        *handle = (Handle){.number = last_number, .owner = this_thread(), .is_orphan = is_orphan};
    }
    unlock();
    return handle;
}

/* An orphan keeps its slot. */
static void give_up(Handle *handle, bool keeps_slot) {
    lock();
    handle->owner = 0;
    if (!keeps_slot) handle->number = 0;
    unlock();
}

static Handle *enter_handle(const char *function, uint16_t number) {
    bool is_orphaned = run_faults(function);
    lock();
    Handle *handle = numbered(number);
    if (handle && handle->owner != this_thread()) handle = NULL;
    unlock();
    if (handle && is_orphaned) handle->is_orphan = true;
    return handle;
}

Link *enter(const char *function, uint16_t number) {
    Handle *handle = enter_handle(function, number);
    return handle ? &handle->link : NULL;
}

FOCAS_CALL cnc_startupprocess(int32_t level, const char *log_file) {
    (void)level;
    (void)log_file;
    run_faults(__func__);
    is_started = true;
    return EW_OK;
}

FOCAS_CALL cnc_exitprocess(void) {
    run_faults(__func__);
    is_started = false;
    return EW_OK;
}

FOCAS_CALL cnc_allclibhndl3(const char *host, uint16_t port, int32_t seconds, uint16_t *number) {
    bool is_orphaned = run_faults(__func__);
    if (needs_start && !is_started) {
        say("call cnc_startupprocess first; FANUC's Linux library aborts here too");
        abort();
    }
    Handle *handle = claim(is_orphaned);
    if (!handle) return EW_HANDLE;
    short result = link_open(&handle->link, host, port, seconds);
    if (result == EW_OK) *number = handle->number;
    else give_up(handle, false);
    return result;
}

FOCAS_CALL cnc_freelibhndl(uint16_t number) {
    Handle *handle = enter_handle(__func__, number);
    if (!handle) return EW_HANDLE;
    short result = handle->is_orphan ? EW_OK : link_close(&handle->link);
    give_up(handle, handle->is_orphan);
    return result;
}

FOCAS_CALL cnc_settimeout(uint16_t handle, int32_t seconds) {
    Link *link = enter(__func__, handle);
    if (!link) return EW_HANDLE;
    link_set_timeout(link, seconds);
    return EW_OK;
}
