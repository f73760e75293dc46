// Till as plain functions, for checks.cpp.
#pragma once

struct Shop;

enum class Recount { done, busy, threw };

/// What a `count` returns to have the adapter throw.
constexpr int miscount = -1;

extern "C" {
Shop* till_create(int opening);
int till_cash(const Shop* shop);
void till_pay_in(Shop* shop, int amount);
bool till_pay_out(Shop* shop, int amount);
Recount till_recount(Shop* shop, int timeout_ms, int (*count)(int cash, void* context),
                     void* context);
void till_destroy(Shop* shop);
}
