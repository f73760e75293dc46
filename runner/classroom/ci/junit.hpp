// JUnit XML, in pieces, so that a class's can be written a student at a time.
#pragma once

#include <string>
#include <string_view>

#include "classroom/marks.hpp"

namespace lockstep::classroom {

constexpr std::string_view junit_start =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
constexpr std::string_view junit_end = "</testsuites>\n";

/// A class's file has no timelines, because GitLab reads at most 30 MB.
enum class JunitDetail { brief, timelines };

/// A <testsuite> for each exercise, with a <testcase> for each check. An undecided check is an
/// <error>, not a <failure>.
std::string junit_suites(const Assignment& assignment, const StudentResult& result,
                         JunitDetail detail);

}  // namespace lockstep::classroom
