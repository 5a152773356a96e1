#include "match/recording.hpp"

#include <algorithm>

#include "frame/text.hpp"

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
    constexpr std::uint32_t default_keyframe_seconds = 30;
    if (!arguments.has("keyframes")) return default_keyframe_seconds * tick_rate;
    constexpr std::size_t most_digits = 6;
    constexpr std::uint64_t second = 1'000'000;
    const std::string text = arguments.text("keyframes");
    const std::size_t point = std::min(text.find('.'), text.size());
    const std::string whole = text.substr(0, point);
    std::string fraction = text.substr(std::min(point + 1, text.size()));
    const std::string digits = whole + fraction;
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos ||
        whole.size() > most_digits) {
        throw UsageError("--keyframes needs seconds below a million, such as 30 or 0.5, not '" + text + "'");
    }
    if (digits.find_first_not_of('0') == std::string::npos) return 0;
    fraction.resize(most_digits, '0');
    const std::uint64_t microseconds = std::stoull(whole + fraction);
    const std::uint64_t ticks = (microseconds * tick_rate + second / 2) / second;
    return static_cast<std::uint32_t>(std::max<std::uint64_t>(ticks, 1));
}

}  // namespace lockstep::cli
