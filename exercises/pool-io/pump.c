#include "pump.h"

#include <stdlib.h>

struct pump {
    HANDLE pipe;
};

pump* pump_start(HANDLE pipe, data_handler on_data, end_handler on_end, void* context) {
    // TODO
    (void)pipe, (void)on_data, (void)on_end, (void)context;
    return NULL;
}

void pump_stop(pump* p) {
    // TODO
    (void)p;
}
