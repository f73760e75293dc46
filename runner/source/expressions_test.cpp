#include "source/expressions.hpp"

#include <doctest/doctest.h>

namespace lockstep {
namespace {

TEST_CASE("an object is named by what its creation is assigned to") {
    CHECK(assigned_expression("q->ready = CreateEventW(NULL, FALSE, FALSE, NULL);") == "q->ready");
    CHECK(assigned_expression("if (!(c->h[i] = (HANDLE)_beginthreadex(0, 0, f, c, 0, 0)))") ==
          "c->h[i]");
    CHECK(assigned_expression("auto* node = new Node;") == "node");
    CHECK(assigned_expression("a = CreateEvent(0); b = CreateEvent(0);").empty());
    CHECK(assigned_expression("return CreateEvent(0);").empty());
}

TEST_CASE("an object is named by the operand of a call") {
    CHECK(operand_expression("EnterCriticalSection(&q->lock);", "EnterCriticalSection",
                             "critical section") == "q->lock");
    const char* sleep = "while (x) SleepConditionVariableCS(&q->cv, &q->cs, INFINITE);";
    CHECK(operand_expression(sleep, "SleepConditionVariableCS", "condition variable") == "q->cv");
    CHECK(operand_expression(sleep, "SleepConditionVariableCS", "critical section") == "q->cs");
    CHECK(operand_expression("WaitOnAddress((void*)&m->state, &c, 4, t);", "WaitOnAddress",
                             "variable") == "m->state");
    CHECK(operand_expression("std::unique_lock<std::mutex> lock(this->mutex_);",
                             "pthread_mutex_lock", "mutex") == "mutex_");
    CHECK(operand_expression("full_.wait(lock, [&] { return q.size(); });", "pthread_cond_wait",
                             "condition variable") == "full_");
}

TEST_CASE("a line with two candidates names neither") {
    CHECK(operand_expression("std::scoped_lock both(a.m, b.m);", "pthread_mutex_lock", "mutex")
              .empty());
    CHECK(operand_expression("SetEvent(a); SetEvent(b);", "SetEvent", "event").empty());
    CHECK(operand_expression("WaitForMultipleObjects(2, both, 0, 0);", "WaitForMultipleObjects",
                             "event")
              .empty());
    CHECK(shared_variable({"q->a = q->b++;", "return q->a + q->b;"}).empty());
}

TEST_CASE("a racing variable is the one that is written and that both lines mention") {
    CHECK(shared_variable({"if (q->closed || q->count)", "q->closed = TRUE;"}) == "q->closed");
    CHECK(shared_variable({"pool.post([&] { done++; });"}) == "done");
    CHECK(shared_variable({"items_.push_back(x);", "return items_.empty();"}) == "items_");
    CHECK(shared_variable({"int n = ++total;", "int n = ++total;"}) == "total");
}

TEST_CASE("a lambda's thread is named by its variable") {
    CHECK(started_thread("std::thread producer([&] {") == "producer");
    CHECK(started_thread("workers_.emplace_back([this] { run(); });") == "worker");
}

}  // namespace
}  // namespace lockstep
