#pragma once

#include <filesystem>
#include <vector>

#include "report/test_entry.hpp"
#include "support/command.hpp"

namespace lockstep::cli {

/// Makes the folder, and takes away the pages of an earlier run, which a build server would publish as this
/// one's. Throws `Error` if its index.html is not ours.
void clear_html_report(const Arguments& arguments, const std::filesystem::path& folder);

/// Writes index.html, and a page for the seconds around each failure that can be drawn.
void write_html_report(const Context& context, const std::vector<TestEntry>& entries,
                       const std::filesystem::path& folder);

}  // namespace lockstep::cli
