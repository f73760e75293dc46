// Linked into every C++ guest, uninstrumented. It replaces the parts of libstdc++ that synchronise
// or allocate without calling the C library, and those that must run a destructor as they unwind,
// and tells the model of the library's writes to a container.
#include <unwind.h>

#include <cstddef>
#include <cstring>
#include <exception>
#include <new>
#include <typeinfo>

extern "C" {
void* lockstep_operator_new(std::size_t size, std::size_t alignment, const void* caller);
void lockstep_operator_delete(void* block, const void* caller);
int lockstep_guard_acquire(void* guard, const void* caller);
void lockstep_guard_finish(void* guard, int initialised, const void* caller);
int lockstep_once_begin(void* once, const void* caller);
void lockstep_once_finish(void* once, int initialised, const void* caller);
void lockstep_exception_shared(const void* exception);
[[noreturn]] void lockstep_library_assertion(const char* condition, const void* caller);
[[noreturn]] void lockstep_terminate(const char* type, const char* what);
[[noreturn]] void lockstep_pthread_exit(void* result);
int lockstep_is_guest_code(const void* address);
void lockstep_library_write(const void* address, std::size_t size, const void* caller);

// std::ios_base::Init::Init. Weak, so that the streams are linked only if the program uses them.
[[gnu::weak, gnu::visibility("hidden")]] void _ZNSt8ios_base4InitC1Ev(void* init);
void real_exception_release(void* pointer) __asm__(
    "__real__ZNSt15__exception_ptr13exception_ptr10_M_releaseEv");
void wrapped_exception_release(void* pointer) __asm__(
    "__wrap__ZNSt15__exception_ptr13exception_ptr10_M_releaseEv");
void __real___cxa_end_catch();

struct ListNode {
    ListNode* next;
    ListNode* previous;
};
struct TreeNode {
    int colour;
    TreeNode* parent;
    TreeNode* left;
    TreeNode* right;
};
void __real__ZNSt8__detail15_List_node_base7_M_hookEPS0_(ListNode* node, ListNode* before);
void __real__ZNSt8__detail15_List_node_base9_M_unhookEv(ListNode* node);
void __real__ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_(bool on_left,
                                                                              TreeNode* node,
                                                                              TreeNode* parent,
                                                                              TreeNode* header);
TreeNode* __real__ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_(TreeNode* node,
                                                                              TreeNode* header);
}

#define CALLER __builtin_return_address(0)

namespace {

void* allocate(std::size_t size, std::align_val_t alignment, const void* caller) {
    void* const block = lockstep_operator_new(size, static_cast<std::size_t>(alignment), caller);
    if (block == nullptr) throw std::bad_alloc();
    return block;
}

constexpr std::align_val_t natural{alignof(std::max_align_t)};

// Setting up the standard streams takes longer than a whole schedule, so it is done once.
void prepare_streams() {
    static char init;
    // Through data, since code cannot reach from the guest to a missing function's address of 0.
    static void (*volatile construct)(void*) = _ZNSt8ios_base4InitC1Ev;
    if (construct != nullptr) construct(&init);
}
[[gnu::used, gnu::section(".lockstep_prepare")]] void (*const prepare)() = prepare_streams;

_Unwind_Reason_Code exit_outside_guest(int /*version*/, _Unwind_Action actions,
                                       _Unwind_Exception_Class /*kind*/,
                                       _Unwind_Exception* /*exception*/, _Unwind_Context* context,
                                       void* result) {
    const void* const address = reinterpret_cast<const void*>(_Unwind_GetIP(context));
    if ((actions & _UA_END_OF_STACK) != 0 || lockstep_is_guest_code(address) == 0) {
        lockstep_pthread_exit(result);
    }
    return _URC_NO_REASON;
}

}  // namespace

// A program may still replace them. On Windows that takes a flag of the linker instead.
#ifdef _WIN32
#define REPLACEABLE
#else
#define REPLACEABLE [[gnu::weak]]
#endif
REPLACEABLE void* operator new(std::size_t size) {
    return allocate(size, natural, CALLER);
}
REPLACEABLE void* operator new[](std::size_t size) {
    return allocate(size, natural, CALLER);
}
REPLACEABLE void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate(size, alignment, CALLER);
}
REPLACEABLE void* operator new[](std::size_t size, std::align_val_t alignment) {
    return allocate(size, alignment, CALLER);
}
REPLACEABLE void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return lockstep_operator_new(size, alignof(std::max_align_t), CALLER);
}
REPLACEABLE void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return lockstep_operator_new(size, alignof(std::max_align_t), CALLER);
}
REPLACEABLE void operator delete(void* block) noexcept {
    lockstep_operator_delete(block, CALLER);
}
REPLACEABLE void operator delete[](void* block) noexcept {
    lockstep_operator_delete(block, CALLER);
}
REPLACEABLE void operator delete(void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}
REPLACEABLE void operator delete[](void* block, std::size_t /*size*/) noexcept {
    operator delete[](block);
}

#if _GLIBCXX_RELEASE >= 12
namespace std {
[[noreturn]] void __glibcxx_assert_fail(const char* /*file*/, int /*line*/,
                                        const char* /*function*/, const char* condition) noexcept {
    lockstep_library_assertion(condition != nullptr ? condition : "this to be unreachable", CALLER);
}
}  // namespace std
#endif

void __gnu_cxx::__verbose_terminate_handler() {
    if (std::current_exception() == nullptr) lockstep_terminate(nullptr, nullptr);
    try {
        throw;
    } catch (const std::exception& uncaught) {
        lockstep_terminate(typeid(uncaught).name(), uncaught.what());
    } catch (...) {
        lockstep_terminate("", nullptr);
    }
}

extern "C" {

int __cxa_guard_acquire(long long* guard) {
    return lockstep_guard_acquire(guard, CALLER);
}
void __cxa_guard_release(long long* guard) noexcept {
    lockstep_guard_finish(guard, 1, CALLER);
}
void __cxa_guard_abort(long long* guard) noexcept {
    lockstep_guard_finish(guard, 0, CALLER);
}

// An exception's reference count is atomic but uninstrumented: these two supply its edges.
void wrapped_exception_release(void* pointer) {
    const void* exception = nullptr;
    std::memcpy(&exception, pointer, sizeof exception);
    lockstep_exception_shared(exception);
    real_exception_release(pointer);
}
void __wrap___cxa_end_catch() {
    static_cast<void>(std::current_exception());  // its destructor makes the edge
    __real___cxa_end_catch();
}

// A list's links are changed by the library, and read by the program.
void __wrap__ZNSt8__detail15_List_node_base7_M_hookEPS0_(ListNode* node, ListNode* before) {
    lockstep_library_write(&before->previous, sizeof(void*), CALLER);
    lockstep_library_write(&before->previous->next, sizeof(void*), CALLER);
    __real__ZNSt8__detail15_List_node_base7_M_hookEPS0_(node, before);
}
void __wrap__ZNSt8__detail15_List_node_base9_M_unhookEv(ListNode* node) {
    lockstep_library_write(&node->next->previous, sizeof(void*), CALLER);
    lockstep_library_write(&node->previous->next, sizeof(void*), CALLER);
    __real__ZNSt8__detail15_List_node_base9_M_unhookEv(node);
}

// So are those of a map or a set. Any of them may move, and every search begins at the header.
void __wrap__ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_(bool on_left,
                                                                              TreeNode* node,
                                                                              TreeNode* parent,
                                                                              TreeNode* header) {
    lockstep_library_write(header, sizeof *header, CALLER);
    __real__ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_(on_left, node, parent,
                                                                             header);
}
TreeNode* __wrap__ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_(TreeNode* node,
                                                                              TreeNode* header) {
    lockstep_library_write(header, sizeof *header, CALLER);
    return __real__ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_(node, header);
}

// The standard streams stay unbuffered, so that what is printed belongs to the schedule that did
// so.
bool __wrap__ZNSt8ios_base15sync_with_stdioEb(bool /*synchronised*/) {
    return true;
}

// std::random_device would ask the processor, and no schedule could then be repeated.
int lockstep_rand_s(unsigned* value);
unsigned __wrap__ZNSt13random_device9_M_getvalEv() {
    unsigned value = 0;
    lockstep_rand_s(&value);
    return value;
}
void __wrap__ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE() {}
void __wrap__ZNSt13random_device7_M_finiEv() {}

int pthread_once(void* once, void (*initialise)()) {
    if (lockstep_once_begin(once, CALLER) == 0) return 0;
    try {
        initialise();
    } catch (...) {
        lockstep_once_finish(once, 0, CALLER);
        throw;
    }
    lockstep_once_finish(once, 1, CALLER);
    return 0;
}

[[noreturn]] void pthread_exit(void* result) {
    static thread_local _Unwind_Exception unwinding;
    _Unwind_ForcedUnwind(&unwinding, exit_outside_guest, result);
    lockstep_pthread_exit(result);
}

}  // extern "C"
