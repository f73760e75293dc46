// expect: deadlock in "of two that close a cycle together, one is refused"
// The walk has one hold and the new arrow another.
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
    AcquireSRWLockShared(&table->graph);
    const BOOL is_cycle = leads_to(wanted, me);
    ReleaseSRWLockShared(&table->graph);
    if (is_cycle) return FALSE;
    AcquireSRWLockExclusive(&table->graph);
    mark_held_locks(table, me, wanted);
    ReleaseSRWLockExclusive(&table->graph);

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
    ReleaseSRWLockExclusive(&table->graph);
    ReleaseSRWLockExclusive(&table->locks[lock].real);
}

void lt_destroy(lock_table* table) {
    free(table);
}
