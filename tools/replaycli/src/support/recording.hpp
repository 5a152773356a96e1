#pragma once

#include <functional>

#include <lockstep/replay/recorder.hpp>
#include <lockstep/sim/base/error.hpp>

#include "support/command.hpp"

namespace lockstep::cli {

/// Runs `record`, which plays a match and closes `recorder`. If it throws, the earlier file is put back, and
/// the `Error` says on which tick it stopped and where the journal is.
void record_or_abandon(Recorder& recorder, const std::function<void()>& record);

/// What `--keyframes SECONDS` asks for, or the default.
std::uint32_t keyframe_interval_ticks(const Arguments& arguments, std::uint32_t tick_rate);

/// The line that tells of a finished recording.
std::string recorded_text(const std::filesystem::path& file, const ReplayHeader& header, Tick ticks,
                          Hash last_hash);

/// Prints that line, or an object with `--json`.
void report_recording(const Context& context, const std::filesystem::path& file, const ReplayHeader& header,
                      Tick ticks, Hash last_hash);

}  // namespace lockstep::cli
