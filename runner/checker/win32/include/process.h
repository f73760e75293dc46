// The C runtime's threads.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#include "lockstep_sdk/crt.h"
#include "lockstep_sdk/dialect.h"

typedef void (*_beginthread_proc_type)(void* argument);
typedef unsigned (*_beginthreadex_proc_type)(void* argument);

LOCKSTEP_BEGIN_C
uintptr_t _beginthread(_beginthread_proc_type start, unsigned stack_size, void* argument)
    LOCKSTEP_LABEL(_beginthread);
uintptr_t _beginthreadex(void* security, unsigned stack_size, _beginthreadex_proc_type start,
                         void* argument, unsigned flags, unsigned* id)
    LOCKSTEP_LABEL(_beginthreadex);
void _endthread(void) LOCKSTEP_LABEL(_endthread) __attribute__((__noreturn__));
void _endthreadex(unsigned exit_code) LOCKSTEP_LABEL(_endthreadex) __attribute__((__noreturn__));
int _getpid(void) LOCKSTEP_LABEL(_getpid);
unsigned lockstep_thread_id(void) __asm__("lockstep_GetCurrentThreadId");
LOCKSTEP_END_C

#undef _threadid
#define _threadid lockstep_thread_id()
