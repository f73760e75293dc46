// File mappings. All the views of one have the same addresses, so races between them are seen.
#include <algorithm>

#include "checker/engine/failure.hpp"
#include "checker/memory/heap.hpp"
#include "checker/memory/ordering.hpp"
#include "checker/win32/io/disk_files.hpp"
#include "checker/win32/names.hpp"

namespace lockstep::checker {
namespace {

constexpr std::size_t view_alignment = 65'536;

class Mapping;
PerRun<RunVector<Mapping*>> mappings;

class Mapping final : public KernelObject {
public:
    static constexpr Type object_type = Type::mapping;

    Mapping(MemoryFile* file, std::size_t size, bool is_writable)
        : KernelObject("file mapping", object_type),
          file_(file),
          size_(size),
          is_writable_(is_writable),
          memory_(
              static_cast<char*>(heap_provide((size + page_bytes - 1) / page_bytes * page_bytes))) {
        for (const Mapping* other : *mappings) {
            if (file != nullptr && other->file_ == file && (is_writable || other->is_writable_))
                unsupported("a second mapping of one file");
        }
        mappings->push_back(this);
        if (file == nullptr) return;
        if (file->size() < size) file->resize(size);
        file->read(0, size).copy(memory_, size);
    }

    [[nodiscard]] bool is_signalled(const Thread* /*waiter*/) const override { return false; }

    /// The one that has a view at `address`, or anywhere round it if it need not be `exact`.
    static Mapping* viewed_at(const void* address, bool exact) {
        for (Mapping* mapping : *mappings) {
            const RunVector<const void*>& views = mapping->views_;
            if (exact ? std::count(views.begin(), views.end(), address) != 0
                      : !views.empty() &&
                            address_of(address) - address_of(mapping->memory_) < mapping->size_)
                return mapping;
        }
        return fail_with<Mapping*>(ERROR_INVALID_ADDRESS);
    }

    void* map(DWORD access, std::uint64_t offset, std::size_t size) {
        if (access == FILE_MAP_COPY) unsupported("a copy-on-write view");
        if (offset % view_alignment != 0) return fail_with<void*>(ERROR_MAPPED_ALIGNMENT);
        const std::size_t pages = (size_ + page_bytes - 1) / page_bytes * page_bytes;
        if (offset >= size_ || size > pages - offset ||
            ((access & FILE_MAP_WRITE) != 0 && !is_writable_))
            return fail_with<void*>(ERROR_ACCESS_DENIED);
        trace(this, "maps a view of {o}");
        views_.push_back(memory_ + offset);
        return memory_ + offset;
    }

    void flush() const {
        if (file_ != nullptr && is_writable_) file_->write(0, {memory_, size_});
    }

    void unmap(const void* view) {
        trace(this, "unmaps a view of {o}");
        views_.erase(std::find(views_.begin(), views_.end(), view));
        flush();
        let_go();
    }

    void on_last_close() override {
        touch_everything();
        let_go();
    }

    /// What a thread did through its view is over once it has unmapped that.
    void let_go() {
        release(users_left_);
        if (open_handles != 0 || !views_.empty()) return;
        acquire(users_left_);
        mappings->erase(std::find(mappings->begin(), mappings->end(), this));
        heap_free(memory_);
    }

private:
    MemoryFile* file_;
    std::size_t size_;
    bool is_writable_;
    char* memory_;
    RunVector<const void*> views_;
    VectorClock users_left_;
};

HANDLE create_mapping(HANDLE handle, DWORD protection, DWORD size_high, DWORD size_low,
                      const char* name) {
    std::uint64_t size = std::uint64_t{size_high} << 32 | size_low;
    const DWORD pages = protection & ~DWORD{SEC_COMMIT};
    if (pages != PAGE_READWRITE && pages != PAGE_READONLY)
        unsupported("this protection of a file mapping");
    const bool is_writable = pages == PAGE_READWRITE;
    MemoryFile* contents = nullptr;
    if (handle != INVALID_HANDLE_VALUE && handle != nullptr) {
        DiskFile* const file = DiskFile::step_on(handle);
        if (file == nullptr) return nullptr;
        if (!file->may_read || (is_writable && !file->may_write))
            return fail_with<HANDLE>(ERROR_ACCESS_DENIED);
        contents = &file->contents;
        if (size == 0) size = contents->size();
        if (size > contents->size() && !is_writable)
            return fail_with<HANDLE>(ERROR_NOT_ENOUGH_MEMORY);
    }
    if (size == 0)
        return fail_with<HANDLE>(contents != nullptr ? ERROR_FILE_INVALID
                                                     : ERROR_INVALID_PARAMETER);
    if (const std::optional<HANDLE> answer =
            create_existing(Mapping::object_type, name, all_rights))
        return *answer;
    touch_everything();
    return publish(make<Mapping>(contents, size, is_writable), name, all_rights);
}

}  // namespace

LOCKSTEP_EXPORT HANDLE CreateFileMappingA(HANDLE file, LPSECURITY_ATTRIBUTES /*security*/,
                                          DWORD protection, DWORD size_high, DWORD size_low,
                                          LPCSTR name) {
    enter_win32("CreateFileMapping", Family::files);
    return create_mapping(file, protection, size_high, size_low, read_name(name));
}

LOCKSTEP_EXPORT HANDLE CreateFileMappingW(HANDLE file, LPSECURITY_ATTRIBUTES /*security*/,
                                          DWORD protection, DWORD size_high, DWORD size_low,
                                          LPCWSTR name) {
    enter_win32("CreateFileMapping", Family::files);
    return create_mapping(file, protection, size_high, size_low, read_name(name));
}

LOCKSTEP_OPEN_CALLS(OpenFileMapping, Family::files, Mapping::object_type)

LOCKSTEP_EXPORT LPVOID MapViewOfFile(HANDLE handle, DWORD access, DWORD offset_high,
                                     DWORD offset_low, SIZE_T size) {
    enter_win32("MapViewOfFile", Family::files);
    if (inject_fault(setup_calls)) return nullptr;
    take_kernel_step(handle);
    auto* const mapping =
        object_of<Mapping>(handle, (access & FILE_MAP_WRITE) != 0 ? FILE_MAP_WRITE : 0);
    return mapping == nullptr
               ? nullptr
               : mapping->map(access, std::uint64_t{offset_high} << 32 | offset_low, size);
}

LOCKSTEP_EXPORT BOOL FlushViewOfFile(LPCVOID view, SIZE_T /*size*/) {
    enter_win32("FlushViewOfFile", Family::files);
    take_kernel_step(view);
    const Mapping* const mapping = Mapping::viewed_at(view, false);
    if (mapping != nullptr) mapping->flush();
    return mapping != nullptr ? TRUE : FALSE;
}

LOCKSTEP_EXPORT BOOL UnmapViewOfFile(LPCVOID view) {
    enter_win32("UnmapViewOfFile", Family::files);
    take_kernel_step(view);
    Mapping* const mapping = Mapping::viewed_at(view, true);
    if (mapping != nullptr) mapping->unmap(view);
    return mapping != nullptr ? TRUE : FALSE;
}

}  // namespace lockstep::checker
