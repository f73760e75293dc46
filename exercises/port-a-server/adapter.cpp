#include "adapter.h"

#include "server.hpp"

struct Service {
    Server server;
};

Service* service_create(Host* host, int workers, int limit, int period_ms) {
    try {
        return new Service{
            Server(*host, Settings{workers, limit, std::chrono::milliseconds(period_ms)})};
    } catch (...) {
        return nullptr;
    }
}

int service_served(Service* service) {
    return service->server.served();
}

void service_delete(Service* service) {
    delete service;
}
