/* The PMC's functions, which cut a long range into frames where FANUC's library does. */
#include "handles.h"

enum { HEAD_BYTES = 8, LONGEST_READ = 1432, LONGEST_WRITE = 1420 };

typedef struct {
    int area, type, first, last;
} Range;

/* In bytes, and 0 for a type that does not exist. */
static int width_of(int type) {
    static const int WIDTHS[] = {1, 2, 4, 0, 4, 8};
    return type >= 0 && type <= 5 ? WIDTHS[type] : 0;
}

/* Between the wire's order and that of a little-endian host. */
static void copy_reversed(uint8_t *to, const uint8_t *from, int length, int width) {
    for (int at = 0; at < length; at++) to[at] = from[at ^ (width - 1)];
}

static short transfer(Link *link, Range range, int length, IODBPMC *buffer, bool is_write) {
    int width = width_of(range.type), total = range.last - range.first + 1;
    if (width == 0) return EW_ATTRIB;
    if (total < 1) return EW_NUMBER;
    if (length < HEAD_BYTES + total || total % width) return EW_LENGTH;

    uint8_t *elements = (uint8_t *)buffer + HEAD_BYTES, sent[LONGEST_WRITE];
    int most = (is_write ? LONGEST_WRITE : LONGEST_READ) / width * width;
    for (int done = 0; done < total; done += most) {
        int size = total - done < most ? total - done : most, first = range.first + done;
        Block block = {.arguments = {first, first + size - 1, range.area, range.type}};
        block.command = is_write ? 0x8002 : 0x8001;
        if (is_write) {
            copy_reversed(sent, elements + done, size, width);
            block.sent = sent;
            block.sent_length = size;
        }
        short result = link_exchange(link, &block, 1);
        if (result) return result;
        if (is_write) continue;
        if (block.length != (size_t)size) return EW_PROTOCOL;
        copy_reversed(elements + done, block.data, size, width);
    }
    return EW_OK;
}

FOCAS_CALL pmc_rdpmcrng(uint16_t handle, short area, short type, uint16_t first, uint16_t last,
                        uint16_t length, IODBPMC *out) {
    Link *link = enter(__func__, handle);
    if (!link) return EW_HANDLE;
    short result = transfer(link, (Range){area, type, first, last}, length, out, false);
    if (result) return result;
    out->type_a = area;
    out->type_d = type;
    out->datano_s = first;
    out->datano_e = last;
    return EW_OK;
}

FOCAS_CALL pmc_wrpmcrng(uint16_t handle, uint16_t length, IODBPMC *in) {
    Link *link = enter(__func__, handle);
    if (!link) return EW_HANDLE;
    Range range = {in->type_a, in->type_d, in->datano_s, in->datano_e};
    return transfer(link, range, length, in, true);
}
