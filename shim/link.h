/* The two sockets to a control, and the frames that cross them. */
#ifndef LINK_H
#define LINK_H

#include "focas_shim.h"
#include "platform.h"

enum { LONGEST_BODY = 3470, NUM_BYTES = 8 };

typedef struct {
    /* The first is only opened and closed. The second carries the commands. */
    Socket sockets[2];
    int max_axes, spindles;
    ODBSYS system;
    /* The body of the last reply. */
    uint8_t body[LONGEST_BODY];
    size_t body_length;
} Link;

/* A request, and after the exchange its reply, which lasts until the next exchange. */
typedef struct {
    uint16_t command;
    int32_t arguments[4];
    const uint8_t *sent;
    size_t sent_length;
    /* Whether the call can do without its reply. */
    bool is_optional;
    /* A reply with less data breaks the protocol. */
    size_t least;
    short status;
    const uint8_t *data;
    size_t length;
} Block;

short link_open(Link *link, const char *host, uint16_t port, int seconds);
short link_close(Link *link);
void link_set_timeout(Link *link, int seconds);
/* Sends the blocks in one frame. Returns the first error that matters. */
short link_exchange(Link *link, Block *blocks, int count);

static inline int16_t get16(const uint8_t *p) { return (int16_t)(p[0] << 8 | p[1]); }
static inline int32_t get32(const uint8_t *p) {
    return (int32_t)((uint32_t)(uint16_t)get16(p) << 16 | (uint16_t)get16(p + 2));
}

/* The put functions write at p and return the end of what they wrote. */
static inline uint8_t *put16(uint8_t *p, uint16_t value) {
    p[0] = value >> 8;
    p[1] = (uint8_t)value;
    return p + 2;
}
static inline uint8_t *put32(uint8_t *p, uint32_t value) {
    return put16(put16(p, value >> 16), (uint16_t)value);
}

#endif
