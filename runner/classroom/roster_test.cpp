#include "classroom/roster.hpp"

#include <doctest/doctest.h>

namespace lockstep::classroom {
namespace {

using intake::Student;
using Rows = std::vector<std::optional<std::size_t>>;
constexpr std::nullopt_t none = std::nullopt;

Student folder(const std::string& name) {
    return {name, "", {name}, "", false};
}

Student canvas(const std::string& name, const std::string& user_id) {
    return {name + "_" + user_id, name, {user_id}, "", false};
}

Rows match(std::string_view roster, const std::vector<Student>& students) {
    return match_students(parse_roster(roster), students);
}

TEST_CASE("a roster's header is found under a title, and blank rows are nobody") {
    const Roster roster =
        parse_roster("Name;Systems, spring\n\nName;ID;Quiz\n;;\nAnn;1;3\n\nBo;2;4\n");
    CHECK(roster.header == 2);
    CHECK(roster.student_rows == std::vector<std::size_t>{4, 6});
    CHECK(describe_row(roster, 6) == "Bo (2)");
    CHECK_THROWS_WITH(parse_roster("1,2\n3,4\n"), doctest::Contains("no column says who"));
    CHECK_THROWS_WITH(parse_roster("ID,Name\n"), "it lists no students");
}

TEST_CASE("Canvas students are matched by ID, never by another column's number or a namesake") {
    CHECK(
        match("Student,ID,SIS User ID\n  Points Possible,,\n\"Doe, Jo\",11,33\n\"Doe, Jo\",22,44\n"
              "\"Roe, Al\",55,99\n",
              {canvas("doejo", "22"), canvas("doejo", "11"), canvas("roeal", "99")}) ==
        Rows{3, 2, none});
}

TEST_CASE("Moodle's participant number is matched in its worksheet alone") {
    const std::vector<Student> students{{"Zoë Roy_7", "Zoe\u0308 Roy", {}, "7", false}};
    CHECK(match("Identifier,Full name\nParticipant 8,Zoë Roy\nParticipant 7,Zoë Roy\n", students) ==
          Rows{2});
    CHECK(match("ID number,First name,Surname\n7,Al,Roe\n9,Zoë,Roy\n", students) == Rows{2});
    CHECK(match("Username,Name\nalroe7,Al Roe\nzroy,Zoë Roy\n", students) == Rows{2});
}

Student moodle(const std::string& name, const std::string& number) {
    return {name + "_" + number, name, {}, number, false};
}

TEST_CASE("a team's number is never taken for a participant's") {
    using Teams = std::vector<std::vector<std::size_t>>;
    const auto rows = [](std::string_view roster, const std::vector<Student>& students) {
        return match_students_and_teams(parse_roster(roster), students);
    };
    constexpr const char* worksheet =
        "Identifier,Full name,Group\nParticipant 1,Ann Ash,Red\nParticipant 2,Bo Birch,Blue: 1\n"
        "Participant 3,Cy Cedar,Red\n";
    CHECK(rows(worksheet, {moodle("Red", "2"), moodle("Blue 1", "3")}) == Teams{{1, 3}, {2}});
    CHECK(rows(worksheet, {moodle("Red", "2"), moodle("Red", "3"), moodle("Green", "1")}) ==
          Teams(3));
    CHECK(rows(worksheet, {moodle("Red-Cy Cedar", "3"), moodle("Bo B. Birch", "2")}) ==
          Teams{{3}, {2}});
    CHECK(rows("Identifier,Full name\nParticipant 2,Bo Birch\n", {moodle("Red", "2")}) == Teams(1));
    CHECK(rows("Identifier,Group\nParticipant 2,Blue\n", {moodle("Red", "2")}) == Teams(1));
    CHECK(rows("Identifier,Group\nParticipant 2,Blue\n", {moodle("Participant", "2")}) ==
          Teams{{1}});
}

TEST_CASE("folders are matched by login, email, number or name") {
    CHECK(match("Name,Email,ID\nAnn Lee,ALee@example.edu,1\n\"Núñez, José\",j@example.edu,2\n"
                "Bo Li,b@example.edu,#42\n",
                {folder("alee"), folder("jose-nunez"), folder("0042"), folder("stranger")}) ==
          Rows{1, 2, 3, none});
}

TEST_CASE("a roster may have been through a spreadsheet") {
    const Roster roster = parse_roster("ID,Student\n,Points Possible\n11.0,Jo\n");
    CHECK(roster.points_row == 1);
    CHECK(match_students(roster, {canvas("doejo", "11")}) == Rows{2});
}

TEST_CASE("where two rows or two students would fit, nobody is matched") {
    CHECK(match("Name\nJo Doe\nJo Doe\n", {folder("jo doe")}) == Rows{none});
    CHECK(match("Username\njo\n", {folder("Jo"), folder("jo")}) == Rows{none, none});
}

}  // namespace
}  // namespace lockstep::classroom
