/* All that differs between Windows and Linux. */
#ifndef PLATFORM_H
#define PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef intptr_t Socket;
enum { NO_SOCKET = -1 };

/* One lock for the handle table and the faults' counts. Nothing waits while it holds it. */
void lock(void);
void unlock(void);
uintptr_t this_thread(void);
_Noreturn void sleep_forever(void);
/* A copy that the caller frees, or NULL. */
char *read_variable(const char *name);

/* A timeout applies to each wait, and 0 seconds means none. */
Socket socket_open(const char *host, uint16_t port, int seconds);
void socket_set_timeout(Socket socket, int seconds);
bool socket_send(Socket socket, const uint8_t *bytes, size_t length);
bool socket_receive(Socket socket, uint8_t *bytes, size_t length);
bool socket_has_input(Socket socket);
void socket_close(Socket socket);

#endif
