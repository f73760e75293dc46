// Win32's clocks all read the virtual one. Local time is UTC.
#include "checker/engine/clock.hpp"
#include "checker/engine/failure.hpp"
#include "checker/libc/calendar.hpp"
#include "checker/memory/access.hpp"
#include "checker/win32/everyday/everyday.hpp"

namespace lockstep::checker {
namespace {

// File times and the performance counter both count in units of 100 ns.
constexpr Time unit = 100;
constexpr LONGLONG units_per_millisecond = millisecond / unit;
constexpr LONGLONG units_per_second = 1000 * units_per_millisecond;
constexpr LONGLONG seconds_from_1601_to_1970 = 11'644'473'600;

Time uptime() {
    return uptime_origin + read_clock();
}

LONGLONG read_wall_clock() {
    read_clock();
    return file_time_now();
}

ULONGLONG read_file_time(const FILETIME* time) {
    check_read(time, sizeof *time);
    return ULONGLONG{time->dwHighDateTime} << 32 | time->dwLowDateTime;
}

BOOL write_file_time(FILETIME* to, ULONGLONG time) {
    store_result(to, FILETIME{static_cast<DWORD>(time), static_cast<DWORD>(time >> 32)});
    return TRUE;
}

BOOL write_system_time(SYSTEMTIME* to, LONGLONG file_time) {
    if (file_time < 0) return fail_with(ERROR_INVALID_PARAMETER);
    const std::tm fields = to_calendar(file_time / units_per_second - seconds_from_1601_to_1970);
    const auto word = [](LONGLONG value) { return static_cast<WORD>(value); };
    store_result(to, SYSTEMTIME{word(fields.tm_year + 1900), word(fields.tm_mon + 1),
                                word(fields.tm_wday), word(fields.tm_mday), word(fields.tm_hour),
                                word(fields.tm_min), word(fields.tm_sec),
                                word(file_time % units_per_second / units_per_millisecond)});
    return TRUE;
}

/// Negative if there is no such moment.
LONGLONG file_time_of(const SYSTEMTIME& time) {
    std::tm fields{};
    fields.tm_year = time.wYear - 1900;
    fields.tm_mon = time.wMonth - 1;
    fields.tm_mday = time.wDay;
    fields.tm_hour = time.wHour;
    fields.tm_min = time.wMinute;
    fields.tm_sec = time.wSecond;
    const std::int64_t seconds = from_calendar(fields);
    const std::tm normal = to_calendar(seconds);
    const bool exists = normal.tm_mon == fields.tm_mon && normal.tm_mday == fields.tm_mday &&
                        time.wMinute < 60 && time.wSecond < 60 && time.wMilliseconds < 1000;
    if (!exists || time.wYear > 30'827) return -1;
    return (seconds + seconds_from_1601_to_1970) * units_per_second +
           time.wMilliseconds * units_per_millisecond;
}

BOOL write_counter(LARGE_INTEGER* to, LONGLONG value) {
    if (to == nullptr) return fail_with(ERROR_NOACCESS);
    store_result(&to->QuadPart, value);
    return TRUE;
}

/// `direction` is 1 from the zone's time to UTC, and -1 back.
BOOL change_zone(const TIME_ZONE_INFORMATION* zone, int direction, const SYSTEMTIME* from,
                 SYSTEMTIME* to) {
    check_read(from, sizeof *from);
    if (zone != nullptr) check_read(zone, sizeof *zone);
    if (zone != nullptr && zone->DaylightDate.wMonth != 0) unsupported("daylight saving time");
    const LONGLONG time = file_time_of(*from);
    const LONGLONG minutes = zone == nullptr ? 0 : zone->Bias * direction;
    return write_system_time(to, time < 0 ? time : time + minutes * 60 * units_per_second);
}

}  // namespace

LOCKSTEP_EXPORT DWORD GetTickCount() {
    enter_everyday("GetTickCount");
    return static_cast<DWORD>(uptime() / millisecond);
}

LOCKSTEP_EXPORT DWORD timeGetTime() {
    enter_everyday("timeGetTime");
    return static_cast<DWORD>(uptime() / millisecond);
}

LOCKSTEP_EXPORT ULONGLONG GetTickCount64() {
    enter_everyday("GetTickCount64");
    return uptime() / millisecond;
}

LOCKSTEP_EXPORT DWORD64 ReadTimeStampCounter() {
    enter_everyday("ReadTimeStampCounter");
    return uptime();
}

LOCKSTEP_EXPORT void lockstep__sleep(unsigned milliseconds) {
    enter("_sleep", Dialect::win32, Family::sleeps);
    sleep_for(milliseconds * millisecond);
}

LOCKSTEP_EXPORT BOOL QueryPerformanceCounter(LARGE_INTEGER* count) {
    enter_everyday("QueryPerformanceCounter");
    return write_counter(count, uptime() / unit);
}

LOCKSTEP_EXPORT BOOL QueryPerformanceFrequency(LARGE_INTEGER* frequency) {
    enter_everyday("QueryPerformanceFrequency");
    return write_counter(frequency, units_per_second);
}

LOCKSTEP_EXPORT BOOL QueryUnbiasedInterruptTime(PULONGLONG time) {
    enter_everyday("QueryUnbiasedInterruptTime");
    store_result(time, uptime() / unit);
    return TRUE;
}

LOCKSTEP_EXPORT void GetSystemTimeAsFileTime(LPFILETIME time) {
    enter_everyday("GetSystemTimeAsFileTime");
    write_file_time(time, read_wall_clock());
}

LOCKSTEP_EXPORT void GetSystemTimePreciseAsFileTime(LPFILETIME time) {
    enter_everyday("GetSystemTimePreciseAsFileTime");
    write_file_time(time, read_wall_clock());
}

LOCKSTEP_EXPORT void GetSystemTime(LPSYSTEMTIME time) {
    enter_everyday("GetSystemTime");
    write_system_time(time, read_wall_clock());
}

LOCKSTEP_EXPORT void GetLocalTime(LPSYSTEMTIME time) {
    enter_everyday("GetLocalTime");
    write_system_time(time, read_wall_clock());
}

LOCKSTEP_EXPORT BOOL SystemTimeToFileTime(const SYSTEMTIME* from, LPFILETIME to) {
    enter_everyday("SystemTimeToFileTime");
    check_read(from, sizeof *from);
    const LONGLONG time = file_time_of(*from);
    return time < 0 ? fail_with(ERROR_INVALID_PARAMETER) : write_file_time(to, time);
}

LOCKSTEP_EXPORT BOOL FileTimeToSystemTime(const FILETIME* from, LPSYSTEMTIME to) {
    enter_everyday("FileTimeToSystemTime");
    return write_system_time(to, static_cast<LONGLONG>(read_file_time(from)));
}

LOCKSTEP_EXPORT BOOL FileTimeToLocalFileTime(const FILETIME* from, LPFILETIME to) {
    enter_everyday("FileTimeToLocalFileTime");
    return write_file_time(to, read_file_time(from));
}

LOCKSTEP_EXPORT BOOL LocalFileTimeToFileTime(const FILETIME* from, LPFILETIME to) {
    enter_everyday("LocalFileTimeToFileTime");
    return write_file_time(to, read_file_time(from));
}

LOCKSTEP_EXPORT DWORD GetTimeZoneInformation(LPTIME_ZONE_INFORMATION zone) {
    enter_everyday("GetTimeZoneInformation");
    store_result(zone, TIME_ZONE_INFORMATION{0, L"UTC", {}, 0, L"UTC", {}, 0});
    return TIME_ZONE_ID_UNKNOWN;
}

LOCKSTEP_EXPORT BOOL SystemTimeToTzSpecificLocalTime(const TIME_ZONE_INFORMATION* zone,
                                                     const SYSTEMTIME* from, LPSYSTEMTIME to) {
    enter_everyday("SystemTimeToTzSpecificLocalTime");
    return change_zone(zone, -1, from, to);
}

LOCKSTEP_EXPORT BOOL TzSpecificLocalTimeToSystemTime(const TIME_ZONE_INFORMATION* zone,
                                                     const SYSTEMTIME* from, LPSYSTEMTIME to) {
    enter_everyday("TzSpecificLocalTimeToSystemTime");
    return change_zone(zone, 1, from, to);
}

LOCKSTEP_EXPORT LONG CompareFileTime(const FILETIME* first, const FILETIME* second) {
    enter_everyday("CompareFileTime");
    const ULONGLONG left = read_file_time(first);
    const ULONGLONG right = read_file_time(second);
    return (left > right) - (left < right);
}

LOCKSTEP_EXPORT MMRESULT timeGetDevCaps(LPTIMECAPS periods, UINT /*size*/) {
    enter_everyday("timeGetDevCaps");
    store_result(periods, TIMECAPS{1, 1'000'000});
    return TIMERR_NOERROR;
}

LOCKSTEP_EXPORT MMRESULT timeBeginPeriod(UINT /*milliseconds*/) {
    enter_everyday("timeBeginPeriod");
    return TIMERR_NOERROR;
}

LOCKSTEP_EXPORT MMRESULT timeEndPeriod(UINT /*milliseconds*/) {
    enter_everyday("timeEndPeriod");
    return TIMERR_NOERROR;
}

}  // namespace lockstep::checker
