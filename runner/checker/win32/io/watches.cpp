// Each handle hears of one change, so that the code which handles changes is run, and then of none.
#include "checker/win32/io/watches.hpp"

#include <algorithm>
#include <cstring>

#include "checker/engine/outside.hpp"
#include "checker/win32/handles.hpp"
#include "checker/win32/io/requests.hpp"

namespace lockstep::checker {
namespace {

constexpr std::wstring_view changed_name = L"changed.txt";

class WatchedFolder final : public FileObject {
public:
    WatchedFolder(const char* path, DWORD flags) : FileObject("folder", false, false, flags) {
        name = path;
    }

    void start(IoRequest& request) override {
        if (std::exchange(has_changed_, true)) {
            expect_from_outside("another change in a folder");
            return waiting_.push_back(&request);
        }
        describe_change(request);
        request.finish(ERROR_SUCCESS);
    }

    void withdraw(const IoRequest& request) override {
        waiting_.erase(std::remove(waiting_.begin(), waiting_.end(), &request), waiting_.end());
    }

    void on_last_close() override {
        touch_everything();
        for (IoRequest* request : std::exchange(waiting_, {})) request->finish(ERROR_SUCCESS);
    }

    DWORD filter = 0;

private:
    /// A buffer that is too small gets nothing.
    void describe_change(IoRequest& request) const {
        constexpr std::size_t header = offsetof(FILE_NOTIFY_INFORMATION, FileName);
        constexpr DWORD name_bytes = changed_name.size() * sizeof(WCHAR);
        constexpr DWORD of_names = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME;
        if (request.size < header + name_bytes) return;
        const DWORD action = (filter & of_names) != 0 ? FILE_ACTION_ADDED : FILE_ACTION_MODIFIED;
        const FILE_NOTIFY_INFORMATION change{0, action, name_bytes, {}};
        request.bytes.resize(header + name_bytes);
        std::memcpy(request.bytes.data(), &change, header);
        std::memcpy(request.bytes.data() + header, changed_name.data(), name_bytes);
    }

    bool has_changed_ = false;
    RunVector<IoRequest*> waiting_;
};

}  // namespace

HANDLE open_folder(const char* path, DWORD flags) {
    auto& folder = make<WatchedFolder>(path, flags);
    trace(&folder, "opens {o}");
    return open_handle(folder);
}

LOCKSTEP_EXPORT BOOL ReadDirectoryChangesW(HANDLE folder, LPVOID changes, DWORD size,
                                           BOOL /*is_deep*/, DWORD filter, LPDWORD read,
                                           LPOVERLAPPED overlapped,
                                           LPOVERLAPPED_COMPLETION_ROUTINE routine) {
    enter_win32("ReadDirectoryChangesW", Family::files);
    FileObject* const file = step_on_file(folder);
    if (file == nullptr) return FALSE;
    if (std::string_view(file->kind) != "folder" || filter == 0)
        return fail_with(ERROR_INVALID_PARAMETER);
    static_cast<WatchedFolder*>(file)->filter = filter;
    auto& request = make<IoRequest>(IoRequest::Kind::read);
    request.buffer = static_cast<char*>(changes);
    request.size = size;
    request.overlapped = overlapped;
    request.routine = routine;
    // Unlike ReadFile, it succeeds by being queued.
    return issue(*file, request, read) != FALSE || request.is_pending ? TRUE : FALSE;
}

}  // namespace lockstep::checker
