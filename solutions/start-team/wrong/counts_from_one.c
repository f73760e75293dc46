// expect: crash in "every job runs once"
// The handles are stored from index 1, so the eighth is outside the array.
#include "team.h"

#include <process.h>

typedef struct {
    team_job job;
    void* context;
    unsigned index;
    const BOOL* go;
} member;

static unsigned __stdcall run_member(void* argument) {
    const member* me = argument;
    if (*me->go) me->job(me->index, me->context);
    return 0;
}

BOOL run_team(unsigned size, team_job job, void* context) {
    member members[TEAM_MAX];
    HANDLE threads[TEAM_MAX];

    BOOL go = FALSE;
    unsigned created = 0;
    for (; created < size; ++created) {
        members[created] = (member){job, context, created, &go};
        threads[created + 1] =
            (HANDLE)_beginthreadex(NULL, 0, run_member, &members[created], CREATE_SUSPENDED, NULL);
        if (threads[created + 1] == NULL) break;
    }

    go = created == size;
    for (unsigned i = 0; i < created; ++i) ResumeThread(threads[i + 1]);
    for (unsigned i = 0; i < created; ++i) {
        WaitForSingleObject(threads[i + 1], INFINITE);
        CloseHandle(threads[i + 1]);
    }
    return created == size;
}
