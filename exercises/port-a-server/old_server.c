#include "old_server.h"

#include <process.h>
#include <stdlib.h>

struct server {
    server_host host;
    server_settings settings;
    HANDLE stop;
    HANDLE slots;  // one for each client that may still be let in
    HANDLE timer;
    HANDLE acceptor;
    HANDLE reporter;
    PTP_POOL pool;
    PTP_WORK work;
    CRITICAL_SECTION lock;  // guards what follows
    int served;
    int reported;
    int first;  // in `waiting`, a ring of `limit` clients
    int count;
    int waiting[];
};

// ---- Accepting

static unsigned __stdcall accept_clients(void* argument) {
    server* s = argument;
    const HANDLE stop_or_slot[] = {s->stop, s->slots};
    int client;
    while (WaitForMultipleObjects(2, stop_or_slot, FALSE, INFINITE) == WAIT_OBJECT_0 + 1 &&
           s->host.accept(&client)) {
        EnterCriticalSection(&s->lock);
        s->waiting[(s->first + s->count++) % s->settings.limit] = client;
        LeaveCriticalSection(&s->lock);
        SubmitThreadpoolWork(s->work);
    }
    return 0;
}

// ---- Serving

static void CALLBACK serve_one(PTP_CALLBACK_INSTANCE instance, void* context, PTP_WORK work) {
    (void)instance, (void)work;
    server* s = context;
    EnterCriticalSection(&s->lock);
    const int client = s->waiting[s->first];
    s->first = (s->first + 1) % s->settings.limit;
    --s->count;
    LeaveCriticalSection(&s->lock);

    s->host.serve(client);

    EnterCriticalSection(&s->lock);
    ++s->served;
    LeaveCriticalSection(&s->lock);
    if (!ReleaseSemaphore(s->slots, 1, NULL)) abort();  // the slots no longer balance
}

int server_served(server* s) {
    EnterCriticalSection(&s->lock);
    const int served = s->served;
    LeaveCriticalSection(&s->lock);
    return served;
}

// ---- Reporting

static void report(server* s) {
    EnterCriticalSection(&s->lock);
    const int newly_served = server_served(s) - s->reported;
    s->reported += newly_served;
    LeaveCriticalSection(&s->lock);
    s->host.report(newly_served);
}

static unsigned __stdcall report_often(void* argument) {
    server* s = argument;
    const HANDLE stop_or_timer[] = {s->stop, s->timer};
    LARGE_INTEGER due;
    due.QuadPart = -10000LL * s->settings.period_ms;
    while (SetWaitableTimer(s->timer, &due, 0, NULL, NULL, FALSE) &&
           WaitForMultipleObjects(2, stop_or_timer, FALSE, INFINITE) == WAIT_OBJECT_0 + 1) {
        report(s);
    }
    return 0;
}

// ---- Starting and stopping

static BOOL open_pool(server* s) {
    s->pool = CreateThreadpool(NULL);
    if (s->pool == NULL) return FALSE;
    SetThreadpoolThreadMaximum(s->pool, (DWORD)s->settings.workers);
    TP_CALLBACK_ENVIRON environment;
    InitializeThreadpoolEnvironment(&environment);
    SetThreadpoolCallbackPool(&environment, s->pool);
    s->work = CreateThreadpoolWork(serve_one, s, &environment);
    DestroyThreadpoolEnvironment(&environment);
    return s->work != NULL;
}

static BOOL set_up(server* s) {
    s->stop = CreateEvent(NULL, TRUE, FALSE, NULL);
    s->slots = CreateSemaphore(NULL, s->settings.limit, s->settings.limit, NULL);
    s->timer = CreateWaitableTimer(NULL, FALSE, NULL);
    if (s->stop == NULL || s->slots == NULL || s->timer == NULL || !open_pool(s)) return FALSE;
    s->reporter = (HANDLE)_beginthreadex(NULL, 0, report_often, s, 0, NULL);
    if (s->reporter == NULL) return FALSE;
    s->acceptor = (HANDLE)_beginthreadex(NULL, 0, accept_clients, s, 0, NULL);
    return s->acceptor != NULL;
}

server* server_start(const server_host* host, server_settings settings) {
    server* s = calloc(1, sizeof *s + sizeof *s->waiting * (size_t)settings.limit);
    if (s == NULL) return NULL;
    s->host = *host;
    s->settings = settings;
    InitializeCriticalSection(&s->lock);
    if (set_up(s)) return s;
    server_stop(s);
    return NULL;
}

static void join(HANDLE thread) {
    if (thread == NULL) return;
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

void server_stop(server* s) {
    if (s->stop != NULL) SetEvent(s->stop);
    s->host.close_listener();
    join(s->acceptor);
    if (s->work != NULL) {
        WaitForThreadpoolWorkCallbacks(s->work, FALSE);
        CloseThreadpoolWork(s->work);
    }
    join(s->reporter);
    report(s);

    if (s->pool != NULL) CloseThreadpool(s->pool);
    if (s->timer != NULL) CloseHandle(s->timer);
    if (s->slots != NULL) CloseHandle(s->slots);
    if (s->stop != NULL) CloseHandle(s->stop);
    DeleteCriticalSection(&s->lock);
    free(s);
}
