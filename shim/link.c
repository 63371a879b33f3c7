#include "link.h"

#include <string.h>

enum { OPEN = 0x01, CLOSE = 0x02, COMMANDS = 0x21 };
enum { REQUEST = 1, REPLY = 2, REJECTION = 3 };
enum { CNC = 1, PMC = 2, FIRST_PMC_COMMAND = 0x8000 };
enum { HEADER_BYTES = 10, REQUEST_BLOCK_BYTES = 28, REPLY_BLOCK_BYTES = 16, GREETING_BYTES = 40 };
static const uint32_t MAGIC = 0xa0a0a0a0;

/* FANUC's library waits a second longer than it is told to. */
static int patience(int seconds) { return seconds > 0 && seconds < INT32_MAX ? seconds + 1 : 0; }

/* A link never reconnects: every later call gets this code too. */
static short hang_up(Link *link) {
    for (int i = 0; i < 2; i++) {
        if (link->sockets[i] != NO_SOCKET) socket_close(link->sockets[i]);
        link->sockets[i] = NO_SOCKET;
    }
    return EW_SOCKET;
}

/* Sends the frame whose body ends at `end`, and leaves the reply's body in the link. */
static short exchange_frame(Link *link, int which, int kind, uint8_t *frame, const uint8_t *end) {
    Socket socket = link->sockets[which];
    if (socket == NO_SOCKET) return EW_SOCKET;
    /* Replies carry no id, so whatever came unasked would pass for this one. */
    if (socket_has_input(socket)) return EW_PROTOCOL;
    put16(put16(put16(put32(frame, MAGIC), 1), kind << 8 | REQUEST), end - frame - HEADER_BYTES);
    uint8_t header[HEADER_BYTES];
    if (!socket_send(socket, frame, end - frame) || !socket_receive(socket, header, sizeof header))
        return hang_up(link);

    link->body_length = (uint16_t)get16(header + 8);
    if ((uint32_t)get32(header) != MAGIC || link->body_length > LONGEST_BODY) return EW_PROTOCOL;
    if (!socket_receive(socket, link->body, link->body_length)) return hang_up(link);
    if (header[6] == kind && header[7] == REPLY) return EW_OK;
    bool has_code = kind == COMMANDS && header[7] == REJECTION && link->body_length >= 4;
    return has_code && get16(link->body + 2) ? get16(link->body + 2) : EW_PROTOCOL;
}

static short take_replies(const Link *link, Block *blocks, int count) {
    const uint8_t *p = link->body + 2, *end = link->body + link->body_length;
    if (link->body_length < 2 || get16(link->body) != count) return EW_PROTOCOL;
    short result = EW_OK;
    for (Block *block = blocks; block < blocks + count; block++) {
        if (end - p < REPLY_BLOCK_BYTES) return EW_PROTOCOL;
        block->status = get16(p + 8);
        block->length = (uint16_t)get16(p + 14);
        block->data = p + REPLY_BLOCK_BYTES;
        bool is_whole = block->length <= (size_t)(end - block->data) &&
                        (uint16_t)get16(p) == REPLY_BLOCK_BYTES + block->length;
        if (!is_whole || (block->status == EW_OK && block->length < block->least))
            return EW_PROTOCOL;
        if (result == EW_OK && !block->is_optional) result = block->status;
        p = block->data + block->length;
    }
    return p == end ? result : EW_PROTOCOL;
}

short link_exchange(Link *link, Block *blocks, int count) {
    uint8_t frame[HEADER_BYTES + LONGEST_BODY];
    uint8_t *p = put16(frame + HEADER_BYTES, count);
    for (const Block *block = blocks; block < blocks + count; block++) {
        p = put16(p, REQUEST_BLOCK_BYTES + block->sent_length);
        p = put16(put16(p, block->command < FIRST_PMC_COMMAND ? CNC : PMC), 1); /* path 1 */
        p = put16(p, block->command);
        for (int i = 0; i < 4; i++) p = put32(p, block->arguments[i]);
        p = put16(put16(p, 0), block->sent_length);
        if (block->sent) memcpy(p, block->sent, block->sent_length);
        p += block->sent_length;
    }
    short result = exchange_frame(link, 1, COMMANDS, frame, p);
    return result ? result : take_replies(link, blocks, count);
}

static short shake_hands(Link *link, const char *host, uint16_t port, int seconds) {
    for (int which = 0; which < 2; which++) {
        uint8_t frame[HEADER_BYTES + 2];
        link->sockets[which] = socket_open(host, port, patience(seconds));
        short result = exchange_frame(link, which, OPEN, frame, put16(frame + HEADER_BYTES, which + 1));
        if (result) return result;
    }
    if (link->body_length < GREETING_BYTES) return EW_PROTOCOL;
    link->max_axes = get16(link->body + 6);
    link->spindles = get16(link->body + 20);

    Block system = {.command = 0x18, .least = sizeof link->system};
    short result = link_exchange(link, &system, 1);
    if (result) return result;
    memcpy(&link->system, system.data, sizeof link->system);
    link->system.addinfo = get16(system.data);
    link->system.max_axis = get16(system.data + 2);
    return EW_OK;
}

short link_open(Link *link, const char *host, uint16_t port, int seconds) {
    link->sockets[0] = link->sockets[1] = NO_SOCKET;
    short result = shake_hands(link, host, port, seconds);
    if (result) hang_up(link);
    return result;
}

short link_close(Link *link) {
    short result = EW_OK;
    for (int which = 0; which < 2 && link->sockets[which] != NO_SOCKET; which++) {
        uint8_t frame[HEADER_BYTES];
        short own = exchange_frame(link, which, CLOSE, frame, frame + sizeof frame);
        if (result == EW_OK) result = own;
    }
    hang_up(link);
    return result;
}

void link_set_timeout(Link *link, int seconds) {
    for (int i = 0; i < 2; i++)
        if (link->sockets[i] != NO_SOCKET) socket_set_timeout(link->sockets[i], patience(seconds));
}
