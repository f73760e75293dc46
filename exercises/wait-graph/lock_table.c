#include "lock_table.h"

lock_table* lt_create(unsigned locks) {
    (void)locks;  // TODO
    return NULL;
}

BOOL lt_acquire(lock_table* table, unsigned lock) {
    (void)table;  // TODO
    (void)lock;
    return FALSE;
}

void lt_release(lock_table* table, unsigned lock) {
    (void)table;  // TODO
    (void)lock;
}

void lt_destroy(lock_table* table) {
    (void)table;  // TODO
}
