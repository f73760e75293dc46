#include "vista_pool.h"

vista_pool* vp_create(unsigned max_threads) {
    (void)max_threads;  // TODO: ThreadPool's constructor
    return NULL;
}

vp_task* vp_submit(vista_pool* p, int (*job)(void*), void* context) {
    (void)p;  // TODO: ThreadPool::submit
    (void)job;
    (void)context;
    return NULL;
}

int vp_wait(vp_task* t) {
    (void)t;  // TODO: std::future::get
    return 0;
}

void vp_destroy(vista_pool* p) {
    (void)p;  // TODO: ThreadPool's destructor
}
