// The Interlocked family and the barriers. Each function is a thin shell around
// lockstep_interlocked, and the macros below make one for every width and ordering.
#pragma once

#include "types.h"

enum {
    LOCKSTEP_LOAD,
    LOCKSTEP_STORE,
    LOCKSTEP_EXCHANGE,
    LOCKSTEP_ADD,
    LOCKSTEP_AND,
    LOCKSTEP_OR,
    LOCKSTEP_XOR,
    LOCKSTEP_COMPARE_EXCHANGE
};

LOCKSTEP_BEGIN_C
/// Does one atomic `operation` on the `size` bytes at `target`, and returns what they held. `name`
/// is the function that the program called and `order` an __ATOMIC_ constant. Only the low `size`
/// bytes of `value`, of `comparand` and of the result have a meaning.
LONG64 lockstep_interlocked(const char* name, int operation, int order, volatile void* target,
                            int size, LONG64 value, LONG64 comparand);

BOOLEAN InterlockedCompareExchange128(volatile LONG64* target, LONG64 high, LONG64 low,
                                      LONG64* comparand)
    LOCKSTEP_LABEL(InterlockedCompareExchange128);
void MemoryBarrier(void) LOCKSTEP_LABEL(MemoryBarrier);
void FlushProcessWriteBuffers(void) LOCKSTEP_LABEL(FlushProcessWriteBuffers);
LOCKSTEP_END_C

#define _InterlockedCompareExchange128 InterlockedCompareExchange128
#define __faststorefence MemoryBarrier

#define _ReadWriteBarrier() __asm__ __volatile__("" ::: "memory")
#define _ReadBarrier _ReadWriteBarrier
#define _WriteBarrier _ReadWriteBarrier
#define YieldProcessor _ReadWriteBarrier

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.

#define LOCKSTEP_CALL(name, operation, order, value, comparand)                            \
    lockstep_interlocked(#name, operation, order, target, sizeof *target, (LONG64)(value), \
                         (LONG64)(comparand))

// The shapes of function. Sums are unsigned, because they wrap around.

#define LOCKSTEP_STEP(name, order, type, step)                                     \
    LOCKSTEP_INLINE type name(type volatile* target) {                             \
        return (type)((ULONG64)LOCKSTEP_CALL(name, LOCKSTEP_ADD, order, step, 0) + \
                      (ULONG64)(step));                                            \
    }

#define LOCKSTEP_SUM(name, order, type, unused)                                     \
    LOCKSTEP_INLINE type name(type volatile* target, type value) {                  \
        return (type)((ULONG64)LOCKSTEP_CALL(name, LOCKSTEP_ADD, order, value, 0) + \
                      (ULONG64)value);                                              \
    }

#define LOCKSTEP_SUBTRACT(name, order, type, unused)                         \
    LOCKSTEP_INLINE type name(type volatile* target, type value) {           \
        return (type)LOCKSTEP_CALL(name, LOCKSTEP_ADD, order, 0 - value, 0); \
    }

#define LOCKSTEP_UPDATE(name, order, type, operation)                 \
    LOCKSTEP_INLINE type name(type volatile* target, type value) {    \
        return (type)LOCKSTEP_CALL(name, operation, order, value, 0); \
    }

#define LOCKSTEP_COMPARE(name, order, type, unused)                                           \
    LOCKSTEP_INLINE type name(type volatile* target, type value, type comparand) {            \
        return (type)LOCKSTEP_CALL(name, LOCKSTEP_COMPARE_EXCHANGE, order, value, comparand); \
    }

// A bit number past the first word reaches into the words that follow.
#define LOCKSTEP_BIT(name, order, type, operation)                                     \
    LOCKSTEP_INLINE BOOLEAN name(type volatile* base, type bit) {                      \
        type volatile* target = base + (bit >> (sizeof bit == 8 ? 6 : 5));             \
        ULONG64 mask = 1ULL << (bit & (sizeof bit * 8 - 1));                           \
        ULONG64 value = (operation) == LOCKSTEP_AND ? ~mask : mask;                    \
        return ((ULONG64)LOCKSTEP_CALL(name, operation, order, value, 0) & mask) != 0; \
    }

#define LOCKSTEP_READ(name, order, type)                              \
    LOCKSTEP_INLINE type name(type const volatile* source) {          \
        type volatile* target = (type volatile*)source;               \
        return (type)LOCKSTEP_CALL(name, LOCKSTEP_LOAD, order, 0, 0); \
    }

#define LOCKSTEP_WRITE(name, order, type)                          \
    LOCKSTEP_INLINE void name(type volatile* target, type value) { \
        LOCKSTEP_CALL(name, LOCKSTEP_STORE, order, value, 0);      \
    }

// clang-format off

// One operation in every ordering. The SDK puts the width now before the ordering (`early`), now
// after it (`late`); the compiler's intrinsics always end in the ordering.
#define LOCKSTEP_ORDERINGS(shape, stem, early, late, type, detail)                    \
    shape(Interlocked##stem##early##late, __ATOMIC_SEQ_CST, type, detail)             \
    shape(Interlocked##stem##early##Acquire##late, __ATOMIC_ACQUIRE, type, detail)    \
    shape(Interlocked##stem##early##Release##late, __ATOMIC_RELEASE, type, detail)    \
    shape(Interlocked##stem##early##NoFence##late, __ATOMIC_RELAXED, type, detail)    \
    shape(_Interlocked##stem##early##late, __ATOMIC_SEQ_CST, type, detail)            \
    shape(_Interlocked##stem##early##late##_acq, __ATOMIC_ACQUIRE, type, detail)      \
    shape(_Interlocked##stem##early##late##_rel, __ATOMIC_RELEASE, type, detail)      \
    shape(_Interlocked##stem##early##late##_nf, __ATOMIC_RELAXED, type, detail)

#define LOCKSTEP_OPERATIONS(width, type)                                              \
    LOCKSTEP_ORDERINGS(LOCKSTEP_STEP, Increment, , width, type, 1)                    \
    LOCKSTEP_ORDERINGS(LOCKSTEP_STEP, Decrement, , width, type, -1)                   \
    LOCKSTEP_ORDERINGS(LOCKSTEP_SUM, Add, , width, type, )                            \
    LOCKSTEP_ORDERINGS(LOCKSTEP_UPDATE, Exchange, , width, type, LOCKSTEP_EXCHANGE)   \
    LOCKSTEP_ORDERINGS(LOCKSTEP_UPDATE, ExchangeAdd, , width, type, LOCKSTEP_ADD)     \
    LOCKSTEP_ORDERINGS(LOCKSTEP_COMPARE, CompareExchange, , width, type, )            \
    LOCKSTEP_ORDERINGS(LOCKSTEP_UPDATE, And, width, , type, LOCKSTEP_AND)             \
    LOCKSTEP_ORDERINGS(LOCKSTEP_UPDATE, Or, width, , type, LOCKSTEP_OR)               \
    LOCKSTEP_ORDERINGS(LOCKSTEP_UPDATE, Xor, width, , type, LOCKSTEP_XOR)

#define LOCKSTEP_BITS(width, type)                                                            \
    LOCKSTEP_ORDERINGS(LOCKSTEP_BIT, BitTestAndSet, width, , type, LOCKSTEP_OR)               \
    LOCKSTEP_ORDERINGS(LOCKSTEP_BIT, BitTestAndReset, width, , type, LOCKSTEP_AND)            \
    LOCKSTEP_BIT(InterlockedBitTestAndComplement##width, __ATOMIC_SEQ_CST, type, LOCKSTEP_XOR) \
    LOCKSTEP_BIT(_interlockedbittestandset##width, __ATOMIC_SEQ_CST, type, LOCKSTEP_OR)       \
    LOCKSTEP_BIT(_interlockedbittestandreset##width, __ATOMIC_SEQ_CST, type, LOCKSTEP_AND)

#define LOCKSTEP_ACCESSES(kind, width, type)                            \
    LOCKSTEP_READ(Read##kind##Acquire##width, __ATOMIC_ACQUIRE, type)   \
    LOCKSTEP_READ(Read##kind##NoFence##width, __ATOMIC_RELAXED, type)   \
    LOCKSTEP_WRITE(Write##kind##Release##width, __ATOMIC_RELEASE, type) \
    LOCKSTEP_WRITE(Write##kind##NoFence##width, __ATOMIC_RELAXED, type)

LOCKSTEP_OPERATIONS(8, CHAR)
LOCKSTEP_OPERATIONS(16, SHORT)
LOCKSTEP_OPERATIONS(, LONG)
LOCKSTEP_OPERATIONS(64, LONG64)
LOCKSTEP_BITS(, LONG)
LOCKSTEP_BITS(64, LONG64)
LOCKSTEP_ORDERINGS(LOCKSTEP_UPDATE, ExchangePointer, , , PVOID, LOCKSTEP_EXCHANGE)
LOCKSTEP_ORDERINGS(LOCKSTEP_COMPARE, CompareExchangePointer, , , PVOID, )
LOCKSTEP_ACCESSES(, 8, CHAR)
LOCKSTEP_ACCESSES(, 16, SHORT)
LOCKSTEP_ACCESSES(, , LONG)
LOCKSTEP_ACCESSES(, 64, LONG64)
LOCKSTEP_ACCESSES(Boolean, , BOOLEAN)
LOCKSTEP_ACCESSES(ULong, , DWORD)
LOCKSTEP_ACCESSES(ULong64, , DWORD64)
LOCKSTEP_ACCESSES(ULongPtr, , ULONG_PTR)
LOCKSTEP_ACCESSES(Pointer, , PVOID)
LOCKSTEP_STEP(InterlockedIncrementSizeT, __ATOMIC_SEQ_CST, SIZE_T, 1)
LOCKSTEP_STEP(InterlockedDecrementSizeT, __ATOMIC_SEQ_CST, SIZE_T, -1)
LOCKSTEP_UPDATE(InterlockedExchangeAddSizeT, __ATOMIC_SEQ_CST, SIZE_T, LOCKSTEP_ADD)

#ifdef __cplusplus
// The SDK overloads the plain names for unsigned types.
#define LOCKSTEP_OVERLOADS(prefix, type)                                              \
    LOCKSTEP_STEP(prefix##Increment, __ATOMIC_SEQ_CST, type, 1)                       \
    LOCKSTEP_STEP(prefix##Decrement, __ATOMIC_SEQ_CST, type, -1)                      \
    LOCKSTEP_UPDATE(prefix##Exchange, __ATOMIC_SEQ_CST, type, LOCKSTEP_EXCHANGE)      \
    LOCKSTEP_UPDATE(prefix##ExchangeAdd, __ATOMIC_SEQ_CST, type, LOCKSTEP_ADD)        \
    LOCKSTEP_SUBTRACT(prefix##ExchangeSubtract, __ATOMIC_SEQ_CST, type, )             \
    LOCKSTEP_COMPARE(prefix##CompareExchange, __ATOMIC_SEQ_CST, type, )               \
    LOCKSTEP_UPDATE(prefix##And, __ATOMIC_SEQ_CST, type, LOCKSTEP_AND)                \
    LOCKSTEP_UPDATE(prefix##Or, __ATOMIC_SEQ_CST, type, LOCKSTEP_OR)                  \
    LOCKSTEP_UPDATE(prefix##Xor, __ATOMIC_SEQ_CST, type, LOCKSTEP_XOR)

extern "C++" {
LOCKSTEP_OVERLOADS(Interlocked, ULONG)
LOCKSTEP_OVERLOADS(Interlocked, ULONG64)
LOCKSTEP_OVERLOADS(_Interlocked, ULONG)
LOCKSTEP_OVERLOADS(_Interlocked, ULONG64)
#ifdef __LP64__
// On Windows, int64_t is LONG64 and size_t is ULONG64. Here they are types of their own.
LOCKSTEP_OPERATIONS(64, LONG_PTR)
LOCKSTEP_ACCESSES(, 64, LONG_PTR)
LOCKSTEP_OVERLOADS(Interlocked, ULONG_PTR)
LOCKSTEP_OVERLOADS(_Interlocked, ULONG_PTR)
#ifdef LOCKSTEP_WIDE_LONG
// The program's own `long` could not be made a LONG, and stays 64 bits wide.
LOCKSTEP_OPERATIONS(, LONG_PTR)
LOCKSTEP_ACCESSES(, , LONG_PTR)
#endif
#endif
}
#endif

// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
