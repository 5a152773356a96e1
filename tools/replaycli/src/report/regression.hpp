#pragma once

#include <string>
#include <vector>

#include <lockstep/replay/regression/compare.hpp>

#include "report/json.hpp"

namespace lockstep::cli {

/// What a report needs beside the `Regression`.
struct RegressionContext {
    /// This tool, as the shell must get it.
    std::string program = "replaycli";
    std::string file;
    std::uint32_t tick_rate = default_tick_rate;
    /// A recording of the new run, from `rerecord`; empty if there is none.
    std::string new_recording;
    /// The commands of `--exec` and `--against`; empty if not given.
    std::string exec;
    std::string against;
};

/// The lines below `regression_headline`, not indented and not yet `printable`. A plain pass has none.
std::vector<std::string> regression_details(const Regression& result, const RegressionContext& context);

/// The shell command that shows old against new at the difference. Empty unless the verdict is `differs`.
std::string view_command_for(const Regression& result, const RegressionContext& context);

/// An object, to which the caller adds its own keys, such as `file` and `ok`.
Json regression_json(const Regression& result, const RegressionContext& context);

}  // namespace lockstep::cli
