// Barrier as plain functions, for checks.cpp.
#pragma once

struct Meeting;

extern "C" {
Meeting* barrier_create(int parties);
bool barrier_arrive_and_wait(Meeting* meeting);
void barrier_leave(Meeting* meeting);
void barrier_destroy(Meeting* meeting);
}
