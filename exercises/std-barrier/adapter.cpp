#include "adapter.h"

#include "barrier.hpp"

struct Meeting {
    Barrier barrier;
};

Meeting* barrier_create(int parties) {
    return new Meeting{Barrier(parties)};
}

bool barrier_arrive_and_wait(Meeting* meeting) {
    return meeting->barrier.arrive_and_wait();
}

void barrier_leave(Meeting* meeting) {
    meeting->barrier.leave();
}

void barrier_destroy(Meeting* meeting) {
    delete meeting;
}
