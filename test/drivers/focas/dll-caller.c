/* A Windows program that uses the shim through its header: dll-caller PORT. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#include "focas_shim.h"

/* Ends as a crash does, without the debugger that Wine would start. */
static LONG WINAPI report_crash(EXCEPTION_POINTERS *crash) {
    printf("exception %lx\n", crash->ExceptionRecord->ExceptionCode);
    fflush(stdout);
    ExitProcess(5);
}

int main(int argc, char **argv) {
    SetUnhandledExceptionFilter(report_crash);
    uint16_t handle;
    if (argc != 2 || cnc_allclibhndl3("127.0.0.1", atoi(argv[1]), 8, &handle)) return 1;
    ODBAXIS axis;
    IODBPMC pmc;
    ODBEXEPRG program;
    if (cnc_absolute(handle, 3, 8, &axis) || pmc_rdpmcrng(handle, 9, 2, 300, 303, 12, &pmc) ||
        cnc_exeprgname(handle, &program) || cnc_wrmacro(handle, 101, 10, 15, 1))
        return 1;
    printf("%d %d %s\n", axis.data[0], pmc.u.ldata[0], program.name);
    fflush(stdout);
    return cnc_freelibhndl(handle) != EW_OK;
}
