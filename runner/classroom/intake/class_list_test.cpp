#include "classroom/intake/class_list.hpp"

#include <doctest/doctest.h>

#include <map>

#include "classroom/intake/zip.hpp"
#include "platform/files.hpp"

namespace lockstep::intake {
namespace {

using Files = std::map<std::string, std::string>;

/// Each student's id, and the paths and contents of their files.
Files describe(const ClassList& list) {
    Files found;
    for (const HandIn& hand_in : list.hand_ins) {
        std::string& files = found[hand_in.student.id];
        for (const TreeEntry& file : hand_in.files) {
            if (file.kind == TreeEntry::Kind::file) {
                files += file.path + "=" + list.tree->read(file, 100) + ";";
            }
        }
    }
    return found;
}

struct Download {
    TemporaryFolder scratch;
    fs::path folder = scratch.path() / "class";
    fs::path zip = scratch.path() / "class.zip";
    fs::path wrapped_zip = scratch.path() / "wrapped.zip";

    explicit Download(const Files& files) {
        ZipWriter plain(zip);
        ZipWriter wrapped(wrapped_zip);
        for (const auto& [name, content] : files) {
            write_file(folder / fs::u8path(name), content);
            plain.add(name, content);
            wrapped.add("download/" + name, content);
            wrapped.add("__MACOSX/download/._" + name, "litter");
        }
        plain.finish();
        wrapped.finish();
    }

    /// Zipped or not, it must be the same class.
    [[nodiscard]] ClassList expect(const Files& students) const {
        CHECK(describe(list_class(zip)) == students);
        CHECK(describe(list_class(wrapped_zip)) == students);
        ClassList list = list_class(folder);
        CHECK(describe(list) == students);
        return list;
    }
};

TEST_CASE("each folder or zip is a student, and stray files are listed") {
    const ClassList list =
        Download({{"ann/q.c", "1"},
                  {"Zoë R/src/q.c", "2"},
                  {"bo.zip", "3"},
                  {"notes.txt", ""},
                  {".DS_Store", ""},
                  {"ann/.git/q.c", ""}})
            .expect({{"ann", "q.c=1;"}, {"Zoë R", "src/q.c=2;"}, {"bo", "bo.zip=3;"}});
    CHECK(list.ignored == std::vector<std::string>{"notes.txt"});
}

TEST_CASE("a class of one is not taken for a wrapping folder") {
    (void)Download(Files{{"ann/q.c", "1"}}).expect({{"ann", "q.c=1;"}});
    (void)Download({{"ann/q.c", "1"}, {"ann/Debug/q.obj", "2"}})
        .expect({{"ann", "Debug/q.obj=2;q.c=1;"}});
}

TEST_CASE("cloned repositories are also known by the login in their names") {
    const ClassList list = Download({{"hw-1-ann/q.c", "1"}, {"hw-1-al-x/q.c", "2"}})
                               .expect({{"hw-1-ann", "q.c=1;"}, {"hw-1-al-x", "q.c=2;"}});
    CHECK(list.hand_ins[0].student.keys == std::vector<std::string>{"hw-1-al-x", "al-x"});
}

TEST_CASE("a Canvas download") {
    const ClassList list = Download({{"doejo_11_901_my_q-1.c", "1"},
                                     {"doejo_11_902_q.h", "2"},
                                     {"doejo_LATE_22_903_q.c", "3"},
                                     {"LATE_anon_x7K_904_q.c", "4"},
                                     {"de_la_cruz_33_text.html", "5"}})
                               .expect({{"anon_x7K", "q.c=4;"},
                                        {"de_la_cruz_33", "text.html=5;"},
                                        {"doejo_11", "my_q-1.c=1;q.h=2;"},
                                        {"doejo_22", "q.c=3;"}});
    CHECK(list.hand_ins[0].student.late);
    CHECK_FALSE(list.hand_ins[2].student.late);
    CHECK(list.hand_ins[3].student.late);
    CHECK(list.hand_ins[3].student.keys == std::vector<std::string>{"22"});
}

TEST_CASE("a Moodle download, in folders or flat") {
    const ClassList list =
        Download({{"Zoë Roy_7_assignsubmission_file_/q.c", "1"},
                  {"Al Roe_8_assignsubmission_file/q.c", "2"},
                  {"Participant_9_assignsubmission_file_my_q.c", "3"}})
            .expect(
                {{"Zoë Roy_7", "q.c=1;"}, {"Al Roe_8", "q.c=2;"}, {"Participant_9", "my_q.c=3;"}});
    CHECK(list.hand_ins[0].student.participant == "8");
}

TEST_CASE("in a Blackboard download the last attempt counts, and receipts tell the user names") {
    const ClassList list =
        Download({{"HW_3_s_ann_attempt_2026-03-01-10-00-00_q.c", "old"},
                  {"HW_3_s_ann_attempt_2026-03-02-09-00-00_q.c", "new"},
                  {"HW_3_s_ann_attempt_2026-03-02-09-00-00.txt", "Name: Ann Lee (s_ann)\r\n"},
                  {"HW_3_s_bo_attempt_2026-03-01-10-00-00_q.c", "2"}})
            .expect({{"s_ann", "q.c=new;"}, {"s_bo", "q.c=2;"}});
    CHECK(list.hand_ins[0].student.name == "Ann Lee");
}

TEST_CASE(
    "a Blackboard download is known by its shape in any language, and Canvas is not taken for it") {
    const ClassList list = Download({{"HW 3_jdoe_poging_2026-03-01-23-59-00_q.c", "1"},
                                     {"HW 3_al_尝试_2026-03-01-10-00-00_q.c", "2"}})
                               .expect({{"jdoe", "q.c=1;"}, {"al", "q.c=2;"}});
    CHECK(list.hand_ins[1].student.handed_in == "2026-03-01 23:59:00");
    (void)Download(Files{{"hw_3_123_Versuch_2026-03-01-10-00-00_q.c", "1"}})
        .expect({{"123", "q.c=1;"}});
    (void)Download({{"doe_11_901_old_2026-03-01-10-00-00_q.c", "1"}, {"roe_12_902_q.c", "2"}})
        .expect({{"doe_11", "old_2026-03-01-10-00-00_q.c=1;"}, {"roe_12", "q.c=2;"}});
}

TEST_CASE("in a zip, names in a code page stay apart even where half a letter is a backslash") {
    const TemporaryFolder scratch;
    ZipWriter zip(scratch.path() / "class.zip");
    zip.add("\x94\x5C\x93\x63/q.c", "1");
    zip.add("\x94\x5C\x91\xE3/q.c", "2");
    zip.finish();
    CHECK(list_class(scratch.path() / "class.zip").hand_ins.size() == 2);
    CHECK(describe(list_class(scratch.path() / "class.zip", {}, "shift-jis")) ==
          Files{{"能田", "q.c=1;"}, {"能代", "q.c=2;"}});
}

TEST_CASE("in a Gradescope export each member of a group has the group's files") {
    const std::string metadata = R"(---
submission_1:
  :submitters:
  - :name: "Ann O'Lee"
    :sid: '007'
    :email: ann@example.edu
  - :name: Bo Li
    :sid:
    :email: bo@example.edu
  :history:
  - :submitters:
    - :name: Somebody Else
)";
    const ClassList list =
        Download({{"submission_metadata.yml", metadata},
                  {"submission_1/q.c", "1"},
                  {"submission_2/q.c", "2"}})
            .expect({{"007", "q.c=1;"}, {"bo@example.edu", "q.c=1;"}, {"submission_2", "q.c=2;"}});
    CHECK(list.hand_ins[0].student.name == "Ann O'Lee");
}

TEST_CASE("what is no class is refused by its cause") {
    const Download download(Files{{"q.c", "1"}});
    CHECK_THROWS_WITH(list_class(download.folder), doctest::Contains("holds no submissions"));
    CHECK_THROWS_WITH(list_class(download.folder / "q.c"), doctest::Contains("not a zip archive"));
    CHECK_THROWS_WITH(list_class(download.folder / "absent"), doctest::Contains("does not exist"));
}

}  // namespace
}  // namespace lockstep::intake
