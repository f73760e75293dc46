// Stands in for a GCC with native thread-local storage, as MSYS2's is. Clang compiles this to that
// kind, and every thread-local variable of a guest and of its C++ library is then kept inside it.
#include <stddef.h>

struct EmulatedVariable {
    size_t size;
    size_t alignment;
    void* unused;
    const char* initial_value;
};

enum { most_variables = 16, largest_variable = 64 };

struct Instance {
    _Alignas(16) char bytes[largest_variable];
    const struct EmulatedVariable* variable;
};

static _Thread_local int unused_instances = most_variables;
// Where GCC puts an inline variable, which sorts after MinGW's own mark of the end.
__attribute__((section(".tls$_Z"))) static _Thread_local struct Instance instances[most_variables];

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's --wrap gives the name
void* __wrap___emutls_get_address(const struct EmulatedVariable* variable) {
    for (int index = unused_instances; index < most_variables; ++index) {
        if (instances[index].variable == variable) return instances[index].bytes;
    }
    if (unused_instances == 0 || variable->size > largest_variable) __builtin_trap();
    struct Instance* const instance = &instances[--unused_instances];
    instance->variable = variable;
    for (size_t at = 0; variable->initial_value != NULL && at < variable->size; ++at) {
        instance->bytes[at] = variable->initial_value[at];
    }
    return instance->bytes;
}
