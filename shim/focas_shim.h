/*
 * simrack's stand-in for FANUC's FOCAS library. See docs/focas-shim.md.
 *
 * Every long of that interface has 32 bits, on 64-bit Linux too, so it is int32_t here.
 */
#ifndef FOCAS_SHIM_H
#define FOCAS_SHIM_H

#include <stdint.h>

#if defined(_WIN32) && defined(FOCAS_SHIM_BUILD)
#define FOCAS_CALL __declspec(dllexport) short __stdcall
#elif defined(_WIN32)
#define FOCAS_CALL __declspec(dllimport) short __stdcall
#else
#define FOCAS_CALL __attribute__((visibility("default"))) short
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum { FOCAS_MAX_AXES = 32, FOCAS_MAX_SPINDLES = 8, ALL_AXES = -1 };

/* The codes that the shim makes itself. It passes on any that the simulator sends. */
enum {
    EW_PROTOCOL = -17,
    EW_SOCKET = -16,
    EW_HANDLE = -8,
    EW_OK = 0,
    EW_LENGTH = 2,
    EW_NUMBER = 3,
    EW_ATTRIB = 4,
    EW_NOOPT = 6,
};

#pragma pack(push, 4)

/* Its text is not terminated. */
typedef struct {
    int16_t addinfo, max_axis;
    char cnc_type[2], mt_type[2], series[4], version[4], axes[2];
} ODBSYS;

typedef struct {
    int16_t hdck, tmmode, aut, run, motion, mstb, emergency, alarm, edit;
} ODBST;

typedef struct {
    int16_t dummy[2];
    int32_t data;
} ODBACT;

typedef struct {
    int16_t dummy, type;
    int32_t data[FOCAS_MAX_AXES];
} ODBAXIS;

typedef struct {
    char name, suff;
} ODBAXISNAME;

typedef struct {
    int32_t data;
    int16_t dec, unit;
    char name, suff1, suff2, reserve;
} LOADELM;

typedef struct {
    LOADELM spload, spspeed;
} ODBSPLOAD;

typedef struct {
    int16_t dummy[2], data, mdata;
} ODBPRO;

typedef struct {
    char name[36];
    int32_t o_num;
} ODBEXEPRG;

typedef struct {
    int32_t prm_val, dec_val;
} REALPRM;

typedef struct {
    int16_t datano, type;
    union {
        char cdata, cdatas[FOCAS_MAX_AXES];
        int16_t idata, idatas[FOCAS_MAX_AXES];
        int32_t ldata, ldatas[FOCAS_MAX_AXES];
        REALPRM rdata, rdatas[FOCAS_MAX_AXES];
    } u;
} IODBPSD;

/* Text of the full width is not terminated. */
typedef struct {
    int32_t alm_no;
    int16_t type, axis, dummy, msg_len;
    char alm_msg[32];
} ODBALMMSG;

/* The elements run on for as long as the range: allocate 8 bytes more than that. */
typedef struct {
    int16_t type_a, type_d;
    uint16_t datano_s, datano_e;
    union {
        char cdata[8];
        int16_t idata[4];
        int32_t ldata[2];
        float fdata[2];
        double dfdata[1];
    } u;
} IODBPMC;

typedef struct {
    int16_t datano, dummy;
    int32_t mcr_val;
    int16_t dec_val;
} ODBM;

#pragma pack(pop)

FOCAS_CALL cnc_startupprocess(int32_t level, const char *log_file);
FOCAS_CALL cnc_exitprocess(void);
FOCAS_CALL cnc_allclibhndl3(const char *host, uint16_t port, int32_t seconds, uint16_t *handle);
FOCAS_CALL cnc_freelibhndl(uint16_t handle);
FOCAS_CALL cnc_settimeout(uint16_t handle, int32_t seconds);

/* A count gives the room on entry, and how much was filled on return. A length is in bytes. */
FOCAS_CALL cnc_sysinfo(uint16_t handle, ODBSYS *out);
FOCAS_CALL cnc_statinfo(uint16_t handle, ODBST *out);
FOCAS_CALL cnc_actf(uint16_t handle, ODBACT *out);
FOCAS_CALL cnc_acts(uint16_t handle, ODBACT *out);
FOCAS_CALL cnc_absolute(uint16_t handle, short axis, short length, ODBAXIS *out);
FOCAS_CALL cnc_machine(uint16_t handle, short axis, short length, ODBAXIS *out);
FOCAS_CALL cnc_getfigure(uint16_t handle, short kind, short *digits, short *input, short *output);
FOCAS_CALL cnc_rdaxisname(uint16_t handle, short *count, ODBAXISNAME *out);
FOCAS_CALL cnc_rdspmeter(uint16_t handle, short type, short *count, ODBSPLOAD *out);
FOCAS_CALL cnc_rdprgnum(uint16_t handle, ODBPRO *out);
FOCAS_CALL cnc_exeprgname(uint16_t handle, ODBEXEPRG *out);
FOCAS_CALL cnc_rdparam(uint16_t handle, short number, short axis, short length, IODBPSD *out);
FOCAS_CALL cnc_rdalmmsg(uint16_t handle, short type, short *count, ODBALMMSG *out);
FOCAS_CALL cnc_clralm(uint16_t handle, short id);
FOCAS_CALL cnc_rdmacro(uint16_t handle, short number, short length, ODBM *out);
FOCAS_CALL cnc_wrmacro(uint16_t handle, short number, short length, int32_t value, short decimals);
FOCAS_CALL pmc_rdpmcrng(uint16_t handle, short area, short type, uint16_t first, uint16_t last,
                        uint16_t length, IODBPMC *out);
FOCAS_CALL pmc_wrpmcrng(uint16_t handle, uint16_t length, IODBPMC *in);

#ifdef __cplusplus
}
#endif

#endif
