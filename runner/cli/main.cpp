#include <algorithm>
#include <cstdio>
#include <exception>

#include "base/escape.hpp"
#include "cli/command.hpp"
#include "cli/parser.hpp"
#include "platform/system.hpp"
#include "platform/terminal.hpp"

namespace lockstep::cli {
namespace {

int run(const std::vector<std::string>& arguments) {
    try {
        return run_command_line(arguments);
    } catch (const std::exception& failure) {
        write_to(Stream::errors, "lockstep: " + terminal_safe(failure.what()) + "\n");
        // Not from the context: parsing may have failed before it came to the flag.
        if (std::count(arguments.begin(), arguments.end(), "--json") > 0) {
            print_json(Json::object({{"verdict", "error"}, {"message", failure.what()}}));
        }
        return exit_error;
    }
}

}  // namespace
}  // namespace lockstep::cli

int main(int argc, char** argv) {
    try {
        lockstep::prepare_terminal();
        return lockstep::cli::run(lockstep::program_arguments(argc, argv));
    } catch (const std::exception& failure) {  // Even reporting an error failed.
        std::fprintf(stderr, "lockstep: %s\n", failure.what());
        return lockstep::cli::exit_error;
    }
}
