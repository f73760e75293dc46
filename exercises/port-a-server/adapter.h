// Server as plain functions, for checks.cpp.
#pragma once

#include "host.hpp"

struct Service;

extern "C" {
/// Null if the constructor throws.
Service* service_create(Host* host, int workers, int limit, int period_ms);
int service_served(Service* service);
void service_delete(Service* service);
}
