#include "checking/submission.hpp"

#include <doctest/doctest.h>

#include <map>

#include "platform/files.hpp"

namespace lockstep {
namespace {

/// The file that is found among these, or else the complaint.
std::string found_among(const std::map<std::string, std::string>& files) {
    const TemporaryFolder folder;
    for (const auto& [name, text] : files) {
        write_file(folder.path() / std::filesystem::u8path(name), text);
    }
    try {
        return find_submission(folder.path(), "event_queue.c")
            .lexically_relative(folder.path())
            .generic_u8string();
    } catch (const SubmissionError& error) {
        return error.what();
    }
}

TEST_CASE("the file is found under the names that people give it") {
    for (const char* name :
         {"Event_Queue.C", "event_queue-1.c", "event_queue (2).c", "event-queue.c",
          "doejane_12_34_event_queue.c", "a/José M/event_queue.c", "EventQueue.c",
          "event_queue.c.txt", "event_queue.cpp", "build/event_queue.c"}) {
        CHECK(found_among({{name, "int x;"}, {"main.c", "int y;"}, {"event_queue.h", "int z;"}}) ==
              name);
    }
    CHECK(found_among({{"homework.c", "int x;"}, {"notes.md", "x"}}) == "homework.c");
}

TEST_CASE("litter, tests and identical copies are no second candidate") {
    CHECK(found_among({{"event_queue.c", "int x;\n"},
                       {"old/event_queue.c", "int x;\r\n"},
                       {"__MACOSX/event_queue.c", "1"},
                       {"._event_queue.c", "2"},
                       {"x64/Debug/event_queue.c", "3"},
                       {"test_event_queue.c", "4"},
                       {"event_queue.c~", "5"}}) == "event_queue.c");
}

TEST_CASE("what cannot be graded is refused with its cause") {
    CHECK(found_among({{"event_queue.c", "int x;"}, {"event_queue-1.c", "int y;"}}) ==
          "2 files could be event_queue.c: event_queue-1.c, event_queue.c; keep one, or name it");
    CHECK(found_among({{"event_queue.c", "\xEF\xBB\xBF\r\n"}}) == "event_queue.c is empty");
    CHECK(found_among({{"event_queue.c", "%PDF-1.7"}}) ==
          "event_queue.c is a PDF, not source code");
    CHECK(found_among({{"answer.pdf", "%PDF-1.7"}}) == "answer.pdf is a PDF, not source code");
    CHECK(found_among({{"a.md", "x"}, {"b.h", "y"}}) ==
          "no event_queue.c among the files: a.md, b.h");
    CHECK(found_among({}) == "no event_queue.c: the folder is empty");
}

}  // namespace
}  // namespace lockstep
