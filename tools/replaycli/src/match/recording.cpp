#include "match/recording.hpp"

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

}  // namespace lockstep::cli
