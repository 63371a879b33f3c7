/* The CNC's functions. None fills more than its caller gave room for, whatever the reply holds. */
#include <string.h>

#include "handles.h"

enum { NAME_BYTES = 4, LEAST_MACRO_LENGTH = 10 };

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* A whole call that sends one block and checks nothing first. */
static short ask(const char *function, uint16_t handle, Block *block) {
    Link *link = enter(function, handle);
    return link ? link_exchange(link, block, 1) : EW_HANDLE;
}

FOCAS_CALL cnc_sysinfo(uint16_t handle, ODBSYS *out) {
    Link *link = enter(__func__, handle);
    if (!link) return EW_HANDLE;
    *out = link->system;
    return EW_OK;
}

FOCAS_CALL cnc_statinfo(uint16_t handle, ODBST *out) {
    Link *link = enter(__func__, handle);
    if (!link) return EW_HANDLE;
    Block blocks[] = {
        {.command = 0x19, .least = 14},
        {.command = 0xe1, .least = 2, .is_optional = true},
        {.command = 0x98, .least = 2, .is_optional = true},
    };
    short result = link_exchange(link, blocks, 3);
    if (result) return result;
    int16_t words[9];
    for (int i = 0; i < 2; i++) words[i] = blocks[i + 1].status ? 0 : get16(blocks[i + 1].data);
    for (int i = 0; i < 7; i++) words[i + 2] = get16(blocks[0].data + 2 * i);
    memcpy(out, words, sizeof *out);
    return EW_OK;
}

static short read_speed(const char *function, uint16_t handle, uint16_t command, ODBACT *out) {
    Block block = {.command = command, .least = NUM_BYTES};
    short result = ask(function, handle, &block);
    if (result == EW_OK) out->data = get32(block.data);
    return result;
}

FOCAS_CALL cnc_actf(uint16_t handle, ODBACT *out) { return read_speed(__func__, handle, 0x24, out); }

FOCAS_CALL cnc_acts(uint16_t handle, ODBACT *out) { return read_speed(__func__, handle, 0x25, out); }

static short read_position(Link *link, int kind, short axis, short length, ODBAXIS *out) {
    if (!link) return EW_HANDLE;
    if (axis > link->max_axes) return EW_ATTRIB;
    Block block = {.command = 0x26, .arguments = {kind, axis}, .least = NUM_BYTES};
    short result = link_exchange(link, &block, 1);
    if (result) return result;
    int count = least(block.length / NUM_BYTES, FOCAS_MAX_AXES);
    if (length < 4 + 4 * count) return EW_LENGTH;
    out->type = axis;
    for (int i = 0; i < count; i++) out->data[i] = get32(block.data + i * NUM_BYTES);
    return EW_OK;
}

FOCAS_CALL cnc_absolute(uint16_t handle, short axis, short length, ODBAXIS *out) {
    return read_position(enter(__func__, handle), 4, axis, length, out);
}

FOCAS_CALL cnc_machine(uint16_t handle, short axis, short length, ODBAXIS *out) {
    return read_position(enter(__func__, handle), 1, axis, length, out);
}

FOCAS_CALL cnc_getfigure(uint16_t handle, short kind, short *digits, short *input, short *output) {
    Block block = {.command = 0x1b, .arguments = {kind}, .least = 8};
    short result = ask(__func__, handle, &block);
    if (result) return result;
    *digits = get32(block.data);
    for (size_t i = 0; i < least(block.length / 4 - 1, kind == 0 ? FOCAS_MAX_AXES : 1); i++) {
        input[i] = get16(block.data + 4 + 4 * i);
        output[i] = get16(block.data + 6 + 4 * i);
    }
    return EW_OK;
}

FOCAS_CALL cnc_rdaxisname(uint16_t handle, short *count, ODBAXISNAME *out) {
    Link *link = enter(__func__, handle);
    if (!link) return EW_HANDLE;
    if (*count < 1) return EW_LENGTH;
    Block block = {.command = 0x89};
    short result = link_exchange(link, &block, 1);
    if (result) return result;
    *count = least(*count, block.length / NAME_BYTES);
    for (int i = 0; i < *count; i++) memcpy(&out[i], block.data + i * NAME_BYTES, sizeof *out);
    return EW_OK;
}

static LOADELM meter_at(const Block *names, const Block *values, int spindle, int unit) {
    const uint8_t *name = names->data + spindle * NAME_BYTES;
    const uint8_t *value = values->data + spindle * NUM_BYTES;
    return (LOADELM){get32(value), get16(value + 6), unit, name[0], name[1], name[2], 0};
}

FOCAS_CALL cnc_rdspmeter(uint16_t handle, short type, short *count, ODBSPLOAD *out) {
    enum { BOTH = -1, LOAD, SPEED };
    Link *link = enter(__func__, handle);
    if (!link) return EW_HANDLE;
    if (link->spindles == 0) return EW_NOOPT;
    if (type < BOTH || type > SPEED) return EW_ATTRIB;
    if (*count < 1) return EW_LENGTH;

    const Block spindle_count = {.command = 0xa4, .arguments = {1}, .least = 2};
    Block blocks[5] = {spindle_count, {.command = 0x8a, .arguments = {-1}}};
    Block *names = &blocks[1], *load = &blocks[2], *speed = load + (type == BOTH);
    if (type != SPEED) *load = (Block){.command = 0x40, .arguments = {4, -1}};
    if (type != LOAD) *speed = (Block){.command = 0x40, .arguments = {5, -1}};
    speed[1] = spindle_count;
    short result = link_exchange(link, blocks, speed + 2 - blocks);
    if (result) return result;

    size_t sent = least(names->length / NAME_BYTES, least(load->length, speed->length) / NUM_BYTES);
    *count = least(least(*count, (uint16_t)get16(blocks[0].data)), sent);
    for (int i = 0; i < *count; i++) {
        if (type != SPEED) out[i].spload = meter_at(names, load, i, LOAD);
        if (type != LOAD) out[i].spspeed = meter_at(names, speed, i, SPEED);
    }
    return EW_OK;
}

FOCAS_CALL cnc_rdprgnum(uint16_t handle, ODBPRO *out) {
    Block block = {.command = 0x1c, .least = 8};
    short result = ask(__func__, handle, &block);
    if (result) return result;
    out->data = get16(block.data + 2);
    out->mdata = get16(block.data + 6);
    return EW_OK;
}

FOCAS_CALL cnc_exeprgname(uint16_t handle, ODBEXEPRG *out) {
    Block block = {.command = 0xcf, .least = 4 + sizeof out->name};
    short result = ask(__func__, handle, &block);
    if (result) return result;
    out->o_num = get32(block.data);
    memcpy(out->name, block.data + 4, sizeof out->name);
    return EW_OK;
}

FOCAS_CALL cnc_rdparam(uint16_t handle, short number, short axis, short length, IODBPSD *out) {
    static const int SIZES[] = {1, 1, 2, 4, 8};
    Block block = {.command = 0x8d, .arguments = {number, number, axis}};
    block.least = 8 + FOCAS_MAX_AXES * NUM_BYTES;
    short result = ask(__func__, handle, &block);
    if (result) return result;
    uint16_t size_code = get16(block.data + 6);
    if (size_code >= sizeof SIZES / sizeof *SIZES) return EW_PROTOCOL;
    int size = SIZES[size_code], count = get16(block.data + 4) == ALL_AXES ? FOCAS_MAX_AXES : 1;
    if (length < 4 + size * count) return EW_LENGTH;

    out->datano = get32(block.data);
    out->type = get16(block.data + 4);
    for (int i = 0; i < count; i++) {
        const uint8_t *slot = block.data + 8 + i * NUM_BYTES;
        if (size == 1) out->u.cdatas[i] = get32(slot);
        else if (size == 2) out->u.idatas[i] = get32(slot);
        else if (size == 4) out->u.ldatas[i] = get32(slot);
        else out->u.rdatas[i] = (REALPRM){get32(slot), get16(slot + 6)};
    }
    return EW_OK;
}

FOCAS_CALL cnc_rdalmmsg(uint16_t handle, short type, short *count, ODBALMMSG *out) {
    enum { WIDTH = sizeof out->alm_msg, RECORD_BYTES = 16 + WIDTH, MOST = 29, WITH_TEXT = 2 };
    Link *link = enter(__func__, handle);
    if (!link) return EW_HANDLE;
    if (*count < 1) return EW_LENGTH;
    Block block = {.command = 0x23, .arguments = {type, least(*count, MOST), WITH_TEXT, WIDTH}};
    short result = link_exchange(link, &block, 1);
    if (result) return result;
    *count = least(*count, block.length / RECORD_BYTES);
    for (int i = 0; i < *count; i++) {
        const uint8_t *p = block.data + i * RECORD_BYTES;
        out[i] = (ODBALMMSG){get32(p), get32(p + 4), get32(p + 8), 0, get32(p + 12), ""};
        memcpy(out[i].alm_msg, p + 16, WIDTH);
    }
    return EW_OK;
}

FOCAS_CALL cnc_clralm(uint16_t handle, short id) {
    return ask(__func__, handle, &(Block){.command = 0x87, .arguments = {id}});
}

FOCAS_CALL cnc_rdmacro(uint16_t handle, short number, short length, ODBM *out) {
    Link *link = enter(__func__, handle);
    if (!link) return EW_HANDLE;
    if (length < LEAST_MACRO_LENGTH) return EW_LENGTH;
    Block block = {.command = 0x15, .arguments = {number, number}, .least = NUM_BYTES};
    short result = link_exchange(link, &block, 1);
    if (result) return result;
    out->datano = number;
    out->mcr_val = get32(block.data);
    out->dec_val = get16(block.data + 6);
    return EW_OK;
}

FOCAS_CALL cnc_wrmacro(uint16_t handle, short number, short length, int32_t value, short decimals) {
    Link *link = enter(__func__, handle);
    if (!link) return EW_HANDLE;
    if (length < LEAST_MACRO_LENGTH) return EW_LENGTH;
    if (number < 1) return EW_NUMBER;
    uint8_t num[NUM_BYTES];
    put16(put16(put32(num, value), 10), decimals);
    Block block = {.command = 0x16, .arguments = {number, number}, .sent = num, .sent_length = sizeof num};
    return link_exchange(link, &block, 1);
}
