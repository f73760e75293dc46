// expect: assertion in "a wait that is over leaves no arrow"
// The arrow is drawn before the walk, and stays when the call is refused.
#include "lock_table.h"

#include <stdlib.h>

typedef struct entry {
    SRWLOCK real;
    DWORD holder;
    struct entry* holder_wants;
} entry;

struct lock_table {
    SRWLOCK graph;  // guards every holder and holder_wants
    unsigned count;
    entry locks[];
};

static void mark_held_locks(lock_table* table, DWORD thread, entry* wanted) {
    for (unsigned i = 0; i < table->count; ++i) {
        if (table->locks[i].holder == thread) table->locks[i].holder_wants = wanted;
    }
}

static BOOL leads_to(const entry* lock, DWORD thread) {
    while (lock != NULL && lock->holder != thread) lock = lock->holder_wants;
    return lock != NULL;
}

lock_table* lt_create(unsigned locks) {
    lock_table* table = calloc(1, sizeof *table + locks * sizeof(entry));
    if (table != NULL) table->count = locks;
    return table;
}

BOOL lt_acquire(lock_table* table, unsigned lock) {
    const DWORD me = GetCurrentThreadId();
    entry* wanted = &table->locks[lock];
    AcquireSRWLockExclusive(&table->graph);
    mark_held_locks(table, me, wanted);
    const BOOL is_cycle = leads_to(wanted, me);
    ReleaseSRWLockExclusive(&table->graph);
    if (is_cycle) return FALSE;

    AcquireSRWLockExclusive(&wanted->real);
    AcquireSRWLockExclusive(&table->graph);
    mark_held_locks(table, me, NULL);
    wanted->holder = me;
    ReleaseSRWLockExclusive(&table->graph);
    return TRUE;
}

void lt_release(lock_table* table, unsigned lock) {
    AcquireSRWLockExclusive(&table->graph);
    table->locks[lock].holder = 0;
    table->locks[lock].holder_wants = NULL;
    ReleaseSRWLockExclusive(&table->graph);
    ReleaseSRWLockExclusive(&table->locks[lock].real);
}

void lt_destroy(lock_table* table) {
    free(table);
}
