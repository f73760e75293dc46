// Shows whether the checker understands what a C compiler makes. The first argument names a trial,
// and with a second it goes wrong in a way that must be found.
#include <assert.h>
#include <string.h>
#include <windows.h>

static BOOL goes_wrong;
static _Thread_local int own = 1;
static volatile LONG count;
static int guarded;
static SRWLOCK lock = SRWLOCK_INIT;
static HANDLE done;

static DWORD WINAPI use_own(void* unused) {
    (void)unused;
    ++own;
    assert(own == (goes_wrong ? 3 : 2));
    return 0;
}

static DWORD WINAPI count_up(void* unused) {
    (void)unused;
    if (goes_wrong) return InterlockedExchange(&count, count + 1);
    return InterlockedIncrement(&count);
}

static DWORD WINAPI change_guarded(void* unused) {
    (void)unused;
    if (!goes_wrong) AcquireSRWLockExclusive(&lock);
    ++guarded;
    if (!goes_wrong) ReleaseSRWLockExclusive(&lock);
    return 0;
}

static DWORD WINAPI wait_briefly(void* is_main) {
    if (is_main == NULL) return SetEvent(done);
    const ULONGLONG start = GetTickCount64();
    const BOOL timed_out = WaitForSingleObject(done, 50) == WAIT_TIMEOUT;
    assert(!timed_out || (!goes_wrong && GetTickCount64() - start >= 49));
    return 0;
}

static void run_twice(LPTHREAD_START_ROUTINE routine) {
    HANDLE other = CreateThread(NULL, 0, routine, NULL, 0, NULL);
    routine(&other);
    WaitForSingleObject(other, INFINITE);
    CloseHandle(other);
}

int main(int argument_count, char** arguments) {
    const char* trial = arguments[1];
    goes_wrong = argument_count > 2;
    if (strcmp(trial, "thread-local storage") == 0) run_twice(use_own);
    if (strcmp(trial, "races") == 0) run_twice(change_guarded);
    if (strcmp(trial, "atomics") == 0) {
        run_twice(count_up);
        assert(count == 2);
    }
    if (strcmp(trial, "timed waits") == 0) {
        done = CreateEventW(NULL, TRUE, FALSE, NULL);
        run_twice(wait_briefly);
        CloseHandle(done);
    }
    return 0;
}
