#pragma once

#include <string>
#include <vector>

#include "report/test_entry.hpp"
#include "support/command.hpp"

namespace lockstep::cli {

/// What is said of one entry. It is not yet `printable`.
struct EntryText {
    /// The verdict, without the file's name.
    std::string headline;
    std::vector<std::string> details;
};

EntryText entry_text(const Context& context, const TestEntry& entry);

/// The first tick that shows a failure, if one does.
std::optional<Tick> first_failing_tick(const TestResult& result);

/// What was checked, in a line.
std::string totals_text(const Context& context, const TestTotals& totals);

/// As text, or as JSON with `--json`.
void print_entry(const Context& context, const TestEntry& entry);

/// With `--json` it is a log line, so that each line of results is one file.
void print_totals(const Context& context, const TestTotals& totals);

}  // namespace lockstep::cli
