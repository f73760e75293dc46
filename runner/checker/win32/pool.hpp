// The Vista thread pool: pools, their threads, and what all callback objects share.
#pragma once

#include "checker/sync/leaks.hpp"
#include "checker/win32/kernel_object.hpp"

namespace lockstep::checker {

/// Anything that the guest knows by a PTP_ pointer. The pointer is only a name, which leads to
/// nothing that the guest can read.
class PoolEntity : public Object {
public:
    enum class Type : std::uint8_t {
        pool,
        group,
        work,
        timer,
        wait,
        simple,
        io,
        registered_wait,
        timer_queue,
        queue_timer
    };

    PoolEntity(const char* kind_name, Type entity_type);

    /// The entity that the call in progress was given. It must be open, and of that type.
    static PoolEntity& named_by(const void* pointer, Type type);

    /// Makes it the guest's to close, and gives its pointer.
    template <class Pointer>
    Pointer issue() {
        resource_ = &track_resource(*this, "closed");
        trace(this, "creates {o}");
        return pointer<Pointer>();
    }

    template <class Pointer>
    [[nodiscard]] Pointer pointer() const {
        return static_cast<Pointer>(const_cast<void*>(handle));
    }

    void mark_closed();
    [[nodiscard]] bool is_closed() const { return closed_by_ != nullptr; }

    const Type type;

protected:
    ~PoolEntity() = default;

    /// Whether the caller may go on using it although it has been closed.
    [[nodiscard]] virtual bool outlives_close() const { return false; }

private:
    Resource* resource_ = nullptr;
    const Thread* closed_by_ = nullptr;
};

/// A step that may change any pool, or anything that belongs to one.
inline void take_pool_step(const void* pointer) {
    take_handle_step(pointer);
    touch(Shared::pool);
}

/// Takes the step of a call on a T, and gives the T.
template <class T>
T& step_on(const void* pointer) {
    take_pool_step(pointer);
    return static_cast<T&>(PoolEntity::named_by(pointer, T::entity_type));
}

class Pool;
class CleanupGroup;

/// A work, timer or wait object, or a simple callback.
class PoolObject : public PoolEntity {
public:
    /// Copies what it needs from `environment`, which may be null.
    PoolObject(const char* kind_name, Type entity_type, void* its_context,
               const TP_CALLBACK_ENVIRON* environment);

    /// Queues one callback, which follows all that `cause` knows.
    void queue_callback(const VectorClock& cause, DWORD result = 0);

    /// Queues one callback, which follows all that the caller has done.
    void submit();

    /// The rest of a WaitForThreadpool...Callbacks step.
    void wait_for_callbacks(bool cancel_pending);

    /// Neither waits nor cancels, but nothing new is queued.
    void close();

    /// Whether none of its callbacks is queued or running.
    [[nodiscard]] bool is_idle() const { return outstanding_ == 0; }

    [[nodiscard]] const Pool& pool() const { return *pool_; }

    virtual void invoke(PTP_CALLBACK_INSTANCE instance, DWORD result) = 0;

    /// Part of the step with which one of its callbacks ends.
    virtual void after_callback() {}

    /// Stops its timer or wait.
    virtual void disarm() {}

    [[nodiscard]] std::vector<int> holders() const override;

    void* const context;
    PTP_SIMPLE_CALLBACK finalization = nullptr;  ///< run after a simple callback

protected:
    ~PoolObject() = default;

private:
    friend class CleanupGroup;
    friend struct Callback;

    [[nodiscard]] bool outlives_close() const override;
    /// Says whether there were any.
    bool cancel_queued();
    void count_callbacks(int outstanding, int associated);

    Pool* pool_;
    PTP_CLEANUP_GROUP_CANCEL_CALLBACK on_cancel_ = nullptr;
    int outstanding_ = 0;  ///< queued or running
    int associated_ = 0;   ///< the same, less those that have disassociated themselves
    bool none_outstanding_ = true;
    bool none_associated_ = true;
    VectorClock callbacks_done_;
};

/// A callback that is running, and what is to be done when it returns.
struct Callback {
    /// The caller's own, which `instance` must name.
    static Callback& named_by(PTP_CALLBACK_INSTANCE instance);

    void run(DWORD result);
    void disassociate();

    PoolObject& object;
    const Thread& thread;
    bool associated = true;
    const void* requested_at = nullptr;
    CRITICAL_SECTION* section = nullptr;
    HANDLE mutex = nullptr;
    HANDLE semaphore = nullptr;
    LONG semaphore_count = 0;
    HANDLE event = nullptr;

private:
    void do_requested_actions();
};

class Pool final : public PoolEntity {
public:
    static constexpr Type entity_type = Type::pool;

    explicit Pool(Origin origin = Origin::default_pool)
        : PoolEntity("thread pool", entity_type), origin_(origin) {}

    static Pool& process_default();

    TP_POOL_STACK_INFORMATION stack{1 << 20, 4096};  ///< only remembered

    void set_maximum(DWORD threads);
    void set_minimum(DWORD threads);
    [[nodiscard]] bool has_spare_thread() const { return running_ < maximum_; }

    /// Of a pool whose maximum is 1. It is started if need be.
    Thread& only_thread();

    void enqueue(PoolObject& object, const VectorClock& cause, DWORD result);
    /// Says how many it dropped.
    int drop_queued(const PoolObject& object);

private:
    struct Queued {
        PoolObject* object;
        VectorClock cause;
        DWORD result;
    };

    void update();
    void add_thread();
    [[noreturn]] void serve();

    const Origin origin_;
    DWORD maximum_ = 500;
    DWORD running_ = 0;
    DWORD threads_ = 0;
    Thread* latest_thread_ = nullptr;
    bool can_start_ = false;
    RunVector<Queued> queue_;
};

class CleanupGroup final : public PoolEntity {
public:
    static constexpr Type entity_type = Type::group;

    CleanupGroup() : PoolEntity("cleanup group", entity_type) {}

    void add(PoolObject& member) { members_.push_back(&member); }
    void close_members(bool cancel_pending, void* cleanup_context);
    void close();

private:
    RunVector<PoolObject*> members_;
};

}  // namespace lockstep::checker
