#include "support/recording.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace lockstep::cli {

void record_or_abandon(Recorder& recorder, const std::function<void()>& record) {
    std::string cause;
    try {
        return record();
    } catch (const std::exception& error) {
        cause = error.what();
    } catch (...) {
        cause = "the game threw an exception of an unknown type";
    }
    const std::filesystem::path journal = recorder.abandon();
    if (journal.empty()) throw Error(cause);
    throw Error("recording stopped at " + tick_text(recorder.tick(), recorder.header().tick_rate) + ": " +
                cause + "; what was recorded is in " + journal.string());
}

std::uint32_t keyframe_interval_ticks(const Arguments& arguments, std::uint32_t tick_rate) {
    constexpr std::int64_t second = 1'000'000;
    const std::int64_t microseconds =
        arguments.seconds("keyframes").value_or(std::chrono::seconds(30)).count();
    if (microseconds == 0) return 0;
    return static_cast<std::uint32_t>(
        std::max<std::int64_t>((microseconds * tick_rate + second / 2) / second, 1));
}

std::string recorded_text(const std::filesystem::path& file, const ReplayHeader& header, Tick ticks,
                          Hash last_hash) {
    return file.string() + ": recorded " + count_text(ticks, "tick") + " (" +
           time_text(ticks, header.tick_rate) + ") of " + header.game + ", " +
           count_text(header.setup.players, "player") + ", last hash " + hash_text(last_hash);
}

void report_recording(const Context& context, const std::filesystem::path& file, const ReplayHeader& header,
                      Tick ticks, Hash last_hash) {
    if (!context.arguments.has("json"))
        return context.console.print(recorded_text(file, header, ticks, last_hash));
    Json report = Json::object();
    report.set("file", file.string()).set("game", header.game).set("seed", header.setup.seed);
    report.set("ticks", ticks).set("players", header.setup.players).set("last_hash", hash_text(last_hash));
    context.console.print_json(report);
}

}  // namespace lockstep::cli
