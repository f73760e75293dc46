// The flag is one of C11's atomics, which are not pthread calls.
#include "work_port.h"

#include <stdatomic.h>
#include <stdlib.h>

// Completion keys. A job rides in the packet's byte count, so nothing is allocated for it.
enum { JOB, END };

struct work_port {
    HANDLE port;
    SRWLOCK door;  // keeps any job from being posted behind END
    atomic_int closed;
};

work_port* wp_create(void) {
    work_port* queue = malloc(sizeof *queue);
    if (queue == NULL) return NULL;
    *queue =
        (work_port){CreateIoCompletionPort(INVALID_HANDLE_VALUE, NULL, 0, 0), SRWLOCK_INIT, FALSE};
    if (queue->port != NULL) return queue;
    free(queue);
    return NULL;
}

BOOL wp_push(work_port* queue, int job) {
    AcquireSRWLockShared(&queue->door);
    const BOOL accepted =
        !queue->closed && PostQueuedCompletionStatus(queue->port, (DWORD)job, JOB, NULL);
    ReleaseSRWLockShared(&queue->door);
    return accepted;
}

BOOL wp_pop(work_port* queue, int* job) {
    DWORD payload;
    ULONG_PTR key;
    OVERLAPPED* unused;
    if (!GetQueuedCompletionStatus(queue->port, &payload, &key, &unused, INFINITE)) return FALSE;
    if (key == END) {
        // Pass it on, so that one packet serves any number of consumers.
        PostQueuedCompletionStatus(queue->port, 0, END, NULL);
        return FALSE;
    }
    *job = (int)payload;
    return TRUE;
}

void wp_close(work_port* queue) {
    AcquireSRWLockExclusive(&queue->door);
    if (!queue->closed) PostQueuedCompletionStatus(queue->port, 0, END, NULL);
    queue->closed = TRUE;
    ReleaseSRWLockExclusive(&queue->door);
}

void wp_destroy(work_port* queue) {
    CloseHandle(queue->port);
    free(queue);
}
