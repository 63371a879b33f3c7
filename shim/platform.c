#include "platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>

enum { MSG_NOSIGNAL = 0, SOCK_CLOEXEC = 0 };

static SRWLOCK the_lock = SRWLOCK_INIT;

void lock(void) { AcquireSRWLockExclusive(&the_lock); }
void unlock(void) { ReleaseSRWLockExclusive(&the_lock); }
uintptr_t this_thread(void) { return GetCurrentThreadId(); }
void socket_close(Socket socket) { closesocket(socket); }
static bool was_interrupted(void) { return false; }
static void start_sockets(void) { WSAStartup(MAKEWORD(2, 2), &(WSADATA){0}); }

void sleep_forever(void) {
    for (;;) Sleep(INFINITE);
}

/* Not getenv: that misses what the host has set since the C runtime started. */
char *read_variable(const char *name) {
    DWORD size = GetEnvironmentVariableA(name, NULL, 0);
    char *value = size ? calloc(size, 1) : NULL;
    if (value) GetEnvironmentVariableA(name, value, size);
    return value;
}

void socket_set_timeout(Socket socket, int seconds) {
    DWORD ms = seconds * 1000u;
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, (const char *)&ms, sizeof ms);
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, (const char *)&ms, sizeof ms);
}

bool socket_has_input(Socket socket) {
    u_long waiting;
    return ioctlsocket(socket, FIONREAD, &waiting) == 0 && waiting > 0;
}
#else
#include <errno.h>
#include <netdb.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

static pthread_mutex_t the_lock = PTHREAD_MUTEX_INITIALIZER;

void lock(void) { pthread_mutex_lock(&the_lock); }
void unlock(void) { pthread_mutex_unlock(&the_lock); }
uintptr_t this_thread(void) { return (uintptr_t)pthread_self(); }
void socket_close(Socket socket) { close(socket); }
static bool was_interrupted(void) { return errno == EINTR; }
static void start_sockets(void) {}

void sleep_forever(void) {
    for (;;) pause();
}

char *read_variable(const char *name) {
    const char *value = getenv(name);
    return value ? strdup(value) : NULL;
}

void socket_set_timeout(Socket socket, int seconds) {
    struct timeval limit = {.tv_sec = seconds};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
}

bool socket_has_input(Socket socket) {
    int waiting;
    return ioctl(socket, FIONREAD, &waiting) == 0 && waiting > 0;
}
#endif

Socket socket_open(const char *host, uint16_t port, int seconds) {
    char service[6];
    snprintf(service, sizeof service, "%u", port);
    start_sockets();
    struct addrinfo *found;
    if (getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found) != 0)
        return NO_SOCKET;
    Socket opened = NO_SOCKET;
    for (struct addrinfo *each = found; each && opened == NO_SOCKET; each = each->ai_next) {
        opened = socket(each->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (opened == NO_SOCKET) continue;
        socket_set_timeout(opened, seconds);
        if (connect(opened, each->ai_addr, each->ai_addrlen) == 0) break;
        socket_close(opened);
        opened = NO_SOCKET;
    }
    freeaddrinfo(found);
    return opened;
}

bool socket_send(Socket socket, const uint8_t *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        long sent = send(socket, (const char *)bytes + done, length - done, MSG_NOSIGNAL);
        if (sent > 0) done += sent;
        else if (!was_interrupted()) return false;
    }
    return true;
}

bool socket_receive(Socket socket, uint8_t *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        long got = recv(socket, (char *)bytes + done, length - done, 0);
        if (got > 0) done += got;
        else if (got == 0 || !was_interrupted()) return false;
    }
    return true;
}
