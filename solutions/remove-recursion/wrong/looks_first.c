// expect: assertion in "calls that overlap lose nothing"
// It looks before it locks, and does not look again.
#include "shelf.h"

void shelf_add(shelf* s, int items) {
    AcquireSRWLockExclusive(&s->lock);
    s->stock += items;
    ReleaseSRWLockExclusive(&s->lock);
}

int shelf_count(shelf* s) {
    AcquireSRWLockExclusive(&s->lock);
    const int stock = s->stock;
    ReleaseSRWLockExclusive(&s->lock);
    return stock;
}

BOOL shelf_take(shelf* s, int items) {
    AcquireSRWLockExclusive(&s->lock);
    const BOOL enough = s->stock >= items;
    if (enough) s->stock -= items;
    ReleaseSRWLockExclusive(&s->lock);
    return enough;
}

int shelf_top_up(shelf* s, int level) {
    if (shelf_count(s) >= level) return 0;
    AcquireSRWLockExclusive(&s->lock);
    const int missing = level - s->stock;
    s->stock = level;
    ReleaseSRWLockExclusive(&s->lock);
    return missing > 0 ? missing : 0;
}
