#pragma once

#include <windows.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lock_table lock_table;

lock_table* lt_create(unsigned locks);
BOOL lt_acquire(lock_table* table, unsigned lock);  // FALSE if waiting would deadlock
void lt_release(lock_table* table, unsigned lock);
void lt_destroy(lock_table* table);

#ifdef __cplusplus
}
#endif
