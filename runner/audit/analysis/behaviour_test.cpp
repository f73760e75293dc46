#include <doctest/doctest.h>

#include "audit/scanner/preprocessor.hpp"
#include "audit/testing.hpp"
#include "base/text.hpp"

namespace lockstep::audit::testing {
namespace {

/// "no", or the verdict on the first primitive and its cause.
std::string verdict(const std::string& source) {
    const Inventory inventory = audit_of(source);
    REQUIRE(!inventory.primitives.empty());
    const Primitive& first = inventory.primitives.front();
    std::string text(to_string(first.change()));
    return first.reasons.empty() ? text
                                 : text.append(": ").append(to_string(first.reasons[0].cause));
}

std::string with_lock(const std::string& body) {
    return verdict(R"(
        #define IN EnterCriticalSection(&lock)
        #define OUT LeaveCriticalSection(&lock)
        CRITICAL_SECTION lock;
        void inner() { IN; OUT; }
        void middle() { inner(); }
        struct Guard {
            Guard(CRITICAL_SECTION& cs) : cs_(cs) { EnterCriticalSection(&cs_); }
            ~Guard() { LeaveCriticalSection(&cs_); }
            CRITICAL_SECTION& cs_;
        };
        void outer(void (*callback)()) {)" +
                   body + "}");
}

TEST_CASE("re-entry is followed through calls, branches and guards") {
    CHECK(with_lock("IN; middle(); OUT;") == "yes: reentry");
    CHECK(with_lock("(EnterCriticalSection)(&lock); inner(); OUT;") == "yes: reentry");
    CHECK(with_lock("IN; IN; OUT; OUT;") == "yes: reentry");
    CHECK(with_lock("IN; if (bad) { OUT; return; } middle(); OUT;") == "yes: reentry");
    CHECK(with_lock("IN; if (bad) goto out; OUT; return; out: inner(); OUT;") == "yes: reentry");
    CHECK(with_lock("Guard guard(lock); middle();") == "yes: reentry");

    CHECK(with_lock("IN; puts(text); OUT; middle();") == "no");
    CHECK(with_lock("{ Guard guard(lock); } middle();") == "no");
    CHECK(with_lock("if (a) IN; else IN; OUT;") == "no");
    CHECK(with_lock("if (a) IN; work(); if (a) OUT; middle();") == "no");
    CHECK(with_lock("for (;;) { IN; if (done) { OUT; break; } OUT; } middle();") == "no");
    CHECK(with_lock("switch (x) { case 1: IN; OUT; break; default: middle(); }") == "no");
    CHECK(with_lock("IN; __try { return; } __finally { OUT; }") == "no");
    CHECK(with_lock("IN; later = [] { middle(); }; OUT;") == "no");
}

TEST_CASE("the audit says so when it cannot follow a lock") {
    CHECK(with_lock("IN; callback(); OUT;") == "cannot tell: reentry");
    CHECK(with_lock("IN; (*callback)(); OUT;") == "cannot tell: reentry");
    CHECK(with_lock("if (a) IN; middle(); if (a) OUT;") == "cannot tell: reentry");
    CHECK(with_lock("IN;") == "cannot tell: reentry");
    CHECK(with_lock("library_call(&lock);") == "cannot tell: unseen");
    CHECK(verdict("CRITICAL_SECTION unused;") == "cannot tell: unseen");
}

TEST_CASE("a prototype inside a function is no pointer") {
    CHECK(with_lock("int twice(int x); IN; twice(1); OUT;") == "no");
    CHECK(with_lock("extern void middle(void); IN; middle(); OUT;") == "yes: reentry");
    CHECK(with_lock("Result look(Item* item); IN; look(0); OUT;") == "no");
    CHECK(with_lock("int (*twice)(int); IN; twice(1); OUT;") == "cannot tell: reentry");
}

TEST_CASE("the library's members lead nowhere, but those of what it holds may") {
    const auto with_items = [](const std::string& call) {
        return verdict(
            R"(CRITICAL_SECTION lock; struct Item { int n; }; struct Other { int size() {} };
            void f(std::unique_ptr<Item>& item, std::vector<Item*> all, std::string name) {
                EnterCriticalSection(&lock);)" +
            call + "LeaveCriticalSection(&lock); }");
    };
    CHECK(with_items("item.get(); all.size(); name.size();") == "no");
    CHECK(with_items("item->run();") == "cannot tell: reentry");
    CHECK(with_items("all[i]->run();") == "cannot tell: reentry");
}

TEST_CASE("a multiple wait on one handle is a single wait") {
    const auto waiting = [](const std::string& wait) {
        return verdict("HANDLE e[1]; void f() { e[0] = CreateEvent(0, 1, 0, 0); SetEvent(e[0]);" +
                       wait + "}");
    };
    CHECK(waiting("WaitForMultipleObjects(1, e, TRUE, INFINITE);") == "no");
    CHECK(waiting("WaitForMultipleObjectsEx(1, e, TRUE, INFINITE, TRUE);") == "yes: system");
    CHECK(waiting("MsgWaitForMultipleObjects(1, e, 0, 5, QS_ALLINPUT);") == "yes: multiple-wait");
}

TEST_CASE("only what can be converted as it stands is ranked, and tests come last") {
    const std::string lock =
        "void f() { EnterCriticalSection(&a); later(); LeaveCriticalSection(&a); }";
    const Inventory inventory = audit_of(
        Files{{"a.cpp", "static CRITICAL_SECTION a; static void (*later)(void);" + lock},
              {"b.c",
               "struct Header { SRWLOCK unused; INIT_ONCE once; }; HANDLE lost;"
               "void g() { lost = CreateEvent(0, 0, 0, 0); library(lost); SetEvent(lost); }"},
              {"tests/c.cpp",
               "HANDLE done; void h() { done = CreateEvent(0, 1, 0, 0);\nSetEvent(done);\n"
               "WaitForSingleObject(done, INFINITE); }"}});
    CHECK(verdict("struct Header { SRWLOCK unused; };") == "cannot tell: unseen");
    REQUIRE(inventory.conversions.size() == 2);
    CHECK(inventory.conversions[0].to == "std::recursive_mutex");
    CHECK(contains(inventory.conversions[1].reason,
                   "waited for at tests/c.cpp:3, signalled at tests/c.cpp:2"));
}

TEST_CASE("a kill that follows a stop and a join is a hazard, but is no conversion") {
    const auto audit_stop = [](const std::string& awaited) {
        return audit_of(Files{{"a.c", "void stop(HANDLE t, HANDLE u) { if (WaitForSingleObject(" +
                                          awaited + ", 900)) TerminateThread(t, 1); }"}});
    };
    CHECK(audit_stop("t").hazards.size() == 1);
    CHECK(audit_stop("t").conversions.empty());
    CHECK(audit_stop("u").conversions.size() == 1);
}

TEST_CASE("a member of a public structure is not ranked, since its users would break") {
    const Inventory inventory =
        audit_of(Files{{"include/loop.h", "struct Loop { CRITICAL_SECTION lock; };"},
                       {"loop.c",
                        "static CRITICAL_SECTION own; void f(struct Loop* loop) {\n"
                        "EnterCriticalSection(&loop->lock);\nLeaveCriticalSection(&loop->lock);\n"
                        "EnterCriticalSection(&own); LeaveCriticalSection(&own); }"}});
    REQUIRE(inventory.conversions.size() == 1);
    CHECK(inventory.conversions[0].what == "own");
}

TEST_CASE("C code is ranked only where it has a lighter Win32 form to turn to") {
    const auto conversions_in = [](const std::string& file) {
        return audit_of(
                   Files{
                       {"lock.c",
                        "void take(CRITICAL_SECTION* c) { EnterCriticalSection(c); }\n"
                        "void give(CRITICAL_SECTION* c) { LeaveCriticalSection(c); }"},
                       {file,
                        "static CRITICAL_SECTION own; static SRWLOCK slim;\n"
                        "void f() { take(&own); give(&own); }\n"
                        "void g() { AcquireSRWLockShared(&slim); ReleaseSRWLockShared(&slim); }"}})
            .conversions;
    };
    CHECK(conversions_in("portable.c").empty());
    const std::vector<Conversion> for_windows = conversions_in("win/tty.c");
    REQUIRE(for_windows.size() == 1);
    CHECK(contains(for_windows[0].reason, "no longer call `take`"));
}

TEST_CASE("a macro of whole statements does not hide the call after it") {
    CHECK(verdict("#define LOCALS int n = size();\nCRITICAL_SECTION a;\n"
                  "void f() { LOCALS EnterCriticalSection(&a); LeaveCriticalSection(&a); }") ==
          "no");
}

TEST_CASE("a long table is passed over, and what follows it is read") {
    for (const char* entry : {"0x1F,", "{1, -2, {\"x\"}},", "RED | BOLD,"}) {
        std::string table;
        for (int i = 0; i < 5000; ++i) table += entry;
        const std::string source = "Row rows[] = {" + table + "}; SRWLOCK after;";
        std::size_t kept = 0;
        preprocess(
            source, [&](const std::vector<Token>& code) { kept += code.size(); },
            [](const std::vector<Token>&) {});
        CHECK(kept < 400);
        CHECK(listed(audit_of(source)) == "SRWLOCK after");
    }
}

TEST_CASE("a member is re-entered only on the same object") {
    const std::string account = R"(
        struct Account {
            CCriticalSection lock;
            int get() { CSingleLock hold(&lock, TRUE); return n; }
            int f(Account* other);
        };
        int Account::f(Account* other) { CSingleLock hold(&lock, TRUE); return )";
    CHECK(verdict(account + "get(); }") == "yes: reentry");
    CHECK(verdict(account + "this->get(); }") == "yes: reentry");
    CHECK(verdict(account + "other->get(); }") == "cannot tell: reentry");
    CHECK(verdict(account + "n; }") == "no");

    const std::string in_c = R"(
        typedef struct { CRITICAL_SECTION lock; } Q;
        void size(Q* queue) { EnterCriticalSection(&queue->lock); LeaveCriticalSection(&queue->lock); }
        void f(Q* q, Q* r) { EnterCriticalSection(&q->lock); )";
    CHECK(verdict(in_c + "size(q); LeaveCriticalSection(&q->lock); }") == "yes: reentry");
    CHECK(verdict(in_c + "size(r); LeaveCriticalSection(&q->lock); }") == "cannot tell: reentry");
}

TEST_CASE("the reason names the chain of calls") {
    const Inventory inventory = audit_of(R"(HANDLE m;
        void c() { WaitForSingleObject(m, INFINITE); ReleaseMutex(m); }
        void b() { c(); }
        void a() { m = CreateMutex(0, 0, 0); WaitForSingleObject(m, INFINITE); b(); ReleaseMutex(m); })");
    const Reason& reason = inventory.primitives.at(0).reasons.at(0);
    CHECK(reason.text == "taken again while held, in `a -> b -> c`");
    CHECK(reason.location.line == 2);
    CHECK(inventory.primitives[0].target() == "std::recursive_mutex");
}

TEST_CASE("an auto-reset event counts work if each wake takes one item") {
    const auto event = [](const std::string& producer, const std::string& consumer) {
        return verdict("HANDLE e; void make() { e = CreateEvent(0, FALSE, 0, 0); }\nvoid put() {" +
                       producer + "SetEvent(e); }\nvoid get() { for (;;) {" +
                       "WaitForSingleObject(e, INFINITE);" + consumer + "} }");
    };
    CHECK(event("items.push_back(1);", "items.pop_front();") == "yes: counts-work");
    CHECK(event("q->count++;", "--q->count;") == "yes: counts-work");
    CHECK(event("items.push(1);", "while (!items.empty()) items.pop();") == "no");
    CHECK(event("dirty = 1;", "redraw();") == "no");
    CHECK(event("++count;", "redraw();") == "cannot tell: counts-work");
}

TEST_CASE("what only a kernel object can do") {
    const auto mutex = [](const std::string& name, const std::string& body) {
        return verdict("HANDLE m; void f(const char* given) { m = CreateMutex(0, 0, " + name +
                       ");" + body + "ReleaseMutex(m); }");
    };
    const std::string wait = "WaitForSingleObject(m, INFINITE);";
    CHECK(mutex("NULL", wait) == "no");
    CHECK(mutex("TEXT(\"x\")", wait) == "yes: other-processes");
    CHECK(mutex("0", "WaitForSingleObjectEx(m, INFINITE, TRUE);") == "yes: system");
    CHECK(mutex("given", wait) == "cannot tell: other-processes");
    CHECK(mutex("0", "if (WaitForSingleObject(m, INFINITE) == WAIT_ABANDONED) mend();") ==
          "yes: abandonment");
    CHECK(mutex("0", "HANDLE all[2]; all[1] = m; WaitForMultipleObjects(2, all, 0, 1);") ==
          "yes: multiple-wait");
    CHECK(verdict("void f() { OVERLAPPED o; HANDLE e = CreateEvent(0, 1, 0, 0); o.hEvent = e; }") ==
          "yes: system");
}

std::string hazards(const std::string& source) {
    std::string text;
    for (const Hazard& hazard : audit_of(source).hazards) {
        text.append(text.empty() ? "" : ", ").append(hazard.rule->id);
    }
    return text;
}

std::string hazards_in(const std::string& body) {
    return hazards("HANDLE s; void make() { s = CreateSemaphore(0, 1, 1, 0); }\nvoid f() {" + body +
                   "}");
}

TEST_CASE("calls that are hazards in themselves") {
    CHECK(hazards_in("TerminateThread(t, 0);") == "terminate-thread");
    CHECK(hazards_in("::PulseEvent(e);") == "pulse-event");
    CHECK(hazards("BOOL WINAPI TerminateThread(HANDLE, DWORD);").empty());
}

TEST_CASE("a condition wait needs a loop, its own or its caller's") {
    const std::string lock = "EnterCriticalSection(&l);";
    const std::string wait = "SleepConditionVariableCS(&c, &l, INFINITE);";
    CHECK(hazards_in(lock + "if (!ready)" + wait) == "wait-without-loop");
    CHECK(hazards_in("if (!ready)" + wait) == "wait-without-loop");
    CHECK(hazards_in(lock + "do {" + wait + "} while (0);") == "wait-without-loop");
    CHECK(hazards_in(lock + "while (a) {}" + wait) == "wait-without-loop");
    CHECK(hazards_in(lock + "while (!ready)" + wait).empty());
    CHECK(hazards_in(lock + "do" + std::string(" ") + wait + "while (!ready);").empty());
    CHECK(hazards_in(lock + "again: if (!ready) {" + wait + "goto again; }").empty());

    const std::string wrapper = "void nap() {" + wait + "}";
    CHECK(hazards(wrapper) == "wait-without-loop");
    CHECK(hazards("void nap(CV* cv) { SleepConditionVariableCS(cv, 0, INFINITE); }").empty());
    CHECK(hazards(wrapper + "void f() {" + lock + "while (!ready) nap(); }").empty());
    CHECK(hazards(wrapper + "void f() {" + lock + "if (!ready) nap(); }") == "wait-without-loop");
}

TEST_CASE("a release must be earned, and its result read") {
    const std::string release = "ok = ReleaseSemaphore(s, 1, 0);";
    CHECK(hazards_in("if (a) ::ReleaseSemaphore(s, 1, 0);") == "ignored-release");
    CHECK(hazards_in("(void)ReleaseSemaphore(s, 1, 0);").empty());
    CHECK(hazards_in("CHECK(ReleaseSemaphore(s, 1, 0));").empty());

    CHECK(hazards_in("WaitForSingleObject(s, 50);" + release) == "release-after-timeout");
    CHECK(hazards_in("r = WaitForSingleObject(s, ms); if (!r) work();" + release) ==
          "release-after-timeout");
    CHECK(hazards("void f(HANDLE m) { WaitForSingleObject(m, 5); ReleaseMutex(m); }") ==
          "release-after-timeout");
    CHECK(hazards_in("if (WaitForSingleObject(s, 50)) error.raise();" + release).empty());
    CHECK(hazards_in("WaitForSingleObject(s, INFINITE);" + release).empty());
    CHECK(hazards_in("if (WaitForSingleObject(s, 50)) return;" + release).empty());
    CHECK(hazards_in("if (!WaitForSingleObject(s, 50)) {" + release + "}").empty());
    CHECK(hazards_in("while (WaitForSingleObject(s, 50)) {}" + release).empty());
}

TEST_CASE("a named create needs a test for reuse") {
    const std::string create = "h = CreateEventA(0, 0, 0, \"name\");";
    CHECK(hazards_in(create) == "unchecked-name");
    CHECK(hazards_in(create + "if (GetLastError() == ERROR_ALREADY_EXISTS) return;").empty());
    CHECK(hazards_in("h = OpenEventA(0, 0, \"name\");").empty());

    const std::string test = "GetLastError() == ERROR_ALREADY_EXISTS";
    CHECK(hazards_in(create + "if (!h) { if (" + test + ") return; }") == "unchecked-name");
    CHECK(hazards_in(create + "if (h == NULL && " + test + ") return;") == "unchecked-name");
    CHECK(hazards_in(create + "if (h) use(); else if_so(" + test + ");") == "unchecked-name");
    CHECK(hazards_in(create + "if (!h || " + test + ") return;").empty());
    CHECK(hazards_in(create + "if (NULL == h) fail(); else if (" + test + ") return;").empty());
    CHECK(hazards_in(create + "if (!h) {" + create + "old = " + test + "; }").empty());
}

TEST_CASE("native calls are read, or said not to be") {
    const std::string source = R"(HANDLE e; RTL_SRWLOCK lock;
        void f(HANDLE t) {
            NtCreateEvent(&e, EVENT_ALL_ACCESS, 0, SynchronizationEvent, FALSE);
            ZwPulseEvent(e, 0); NtWaitForSingleObject(e, FALSE, NULL); NtTerminateThread(t, 0);
            RtlAcquireSRWLockShared(&lock); NtWaitForKeyedEvent(0, t, 0, 0); RtlZeroMemory(t, 1);
        })";
    const Inventory inventory = audit_of(source);
    CHECK(listed(inventory) == "SRWLOCK lock, auto-reset event e");
    CHECK(inventory.primitives.at(0).has_readers);
    CHECK(!inventory.primitives.at(1).has_timeout);
    CHECK(hazards(source) == "pulse-event, terminate-thread");
    REQUIRE(inventory.notes.size() == 1);
    CHECK(ends_with(inventory.notes[0].text, "does not follow NtWaitForKeyedEvent"));
}

TEST_CASE("only _beginthread's handle must not be waited on") {
    const std::string wait = "void g() { WaitForSingleObject(t, INFINITE); }";
    CHECK(hazards("HANDLE t; void f() { t = (HANDLE)_beginthread(run, 0, 0); }" + wait) ==
          "beginthread-wait");
    CHECK(hazards("HANDLE t; void f() { t = (HANDLE)_beginthreadex(0, 0, run, 0, 0, 0); }" + wait)
              .empty());
    CHECK(hazards_in("HANDLE t[2]; t[i] = reinterpret_cast<HANDLE>(_beginthread(run, 0, 0));"
                     "WaitForMultipleObjects(2, t, TRUE, INFINITE);") == "beginthread-wait");
}

TEST_CASE("volatile is a hazard only as a flag") {
    const std::string loop = "void run() { while (!stop) work(); }";
    CHECK(hazards("volatile BOOL stop; void f() { stop = TRUE; }" + loop) == "volatile-flag");
    CHECK(
        hazards("volatile LONG stop; void f() { stop = 0; InterlockedExchange(&stop, 1); }" + loop)
            .empty());
    CHECK(hazards("volatile sig_atomic_t stop; void f() { stop = 1; }" + loop).empty());
    CHECK(hazards("volatile int stop; void f() { stop = 0; ++stop; }" + loop).empty());
    CHECK(hazards("BOOL stop; void f() { stop = TRUE; }" + loop).empty());
}

}  // namespace
}  // namespace lockstep::audit::testing
