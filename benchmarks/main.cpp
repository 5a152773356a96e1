#include <algorithm>
#include <exception>
#include <iostream>
#include <string_view>

#include "support/reporter.hpp"

int main(int argc, char** argv) try {
    char** const end = std::remove(argv + 1, argv + argc, std::string_view("--json"));
    const bool json = end != argv + argc;
    argc = static_cast<int>(end - argv);
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;

    lockstep::bench::TargetReporter reporter(json);
    if (benchmark::RunSpecifiedBenchmarks(&reporter) == 0) return 2;
    return reporter.failed() ? 1 : 0;
} catch (const std::exception& error) {
    std::cerr << "a benchmark failed: " << error.what() << '\n';
    return 1;
}
