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

/// As text, or as JSON with `--json`.
void print_entry(const Context& context, const TestEntry& entry);

/// What was checked. With `--json` it is a log line, so that each line of results is one file.
void print_totals(const Context& context, const TestTotals& totals);

}  // namespace lockstep::cli
