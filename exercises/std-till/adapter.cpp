#include "adapter.h"

#include <chrono>

#include "till.hpp"

struct Shop {
    Till till;
};

namespace {
// Not derived from std::exception: a till has to pass on whatever is thrown.
struct CountFailed {};
}  // namespace

Shop* till_create(int opening) {
    return new Shop{Till(opening)};
}

int till_cash(const Shop* shop) {
    return shop->till.cash();
}

void till_pay_in(Shop* shop, int amount) {
    shop->till.pay_in(amount);
}

bool till_pay_out(Shop* shop, int amount) {
    return shop->till.pay_out(amount);
}

Recount till_recount(Shop* shop, int timeout_ms, int (*count)(int, void*), void* context) {
    const auto count_or_throw = [count, context](int cash) {
        const int counted = count(cash, context);
        if (counted == miscount) throw CountFailed{};
        return counted;
    };
    try {
        const bool is_done =
            shop->till.recount(std::chrono::milliseconds(timeout_ms), count_or_throw);
        return is_done ? Recount::done : Recount::busy;
    } catch (const CountFailed&) {
        return Recount::threw;
    }
}

void till_destroy(Shop* shop) {
    delete shop;
}
