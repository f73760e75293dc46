// expect: deadlock in "two posts wake two sleepers"
// If 17 takers are served before any reaches its wait, the last release fails.
#include <stdlib.h>

#include "tickets.h"

struct tickets {
    volatile LONG balance;  // tickets, or minus the takers that are owed one
    HANDLE wakes;
};

tickets* tickets_create(void) {
    tickets* t = calloc(1, sizeof *t);
    if (t != NULL) t->wakes = CreateSemaphore(NULL, 0, 16, NULL);
    return t;
}

void tickets_post(tickets* t) {
    if (InterlockedIncrement(&t->balance) <= 0) ReleaseSemaphore(t->wakes, 1, NULL);
}

void tickets_take(tickets* t) {
    if (InterlockedDecrement(&t->balance) < 0) WaitForSingleObject(t->wakes, INFINITE);
}

void tickets_destroy(tickets* t) {
    CloseHandle(t->wakes);
    free(t);
}
