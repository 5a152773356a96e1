#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include <lockstep/net/client.hpp>
#include <lockstep/net/match.hpp>
#include <lockstep/replay/output_lock.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/sim/scene.hpp>

#include "match/history.hpp"

namespace lockstep::net::detail {

/// The replay of a match's confirmed ticks. It stores a client's own states and scenes only where its hash
/// was the agreed one.
class Recording {
public:
    /// With an empty `record_to` it does nothing.
    explicit Recording(const MatchOptions& match);

    /// Says where the replay will start: from the server's snapshot, or else a new match. `own` is null
    /// if this client simulates nothing, and otherwise a match of `game`.
    void prepare(ReplayHeader header, std::optional<Snapshot> start, const Simulation* own,
                 const GameInfo* game);
    /// Keeps the scene of a decided tick until that is confirmed, if scenes are recorded.
    void note(const Simulation& simulation);
    bool wants_scenes() const { return !path_.empty() && options_.scenes; }
    /// Does nothing before `prepare`, or once a write has failed. That goes to `on_write_error`.
    void add(const Confirmed& confirmed, const History& history);
    /// Adds the input that the game failed on, and takes no more ticks.
    void end_on(const TickInput& input);
    /// Returns false if there is no replay. Throws what ended it early, each time.
    bool close();
    void discard();

private:
    void keep_earlier_part(const ReplayHeader& header, Tick first) const;
    void fail(const Error& error);
    void open(const Confirmed& confirmed, const History& history);
    void extend(const Confirmed& confirmed, const TickInput& input, const History& history);

    std::filesystem::path path_;
    /// Held until the recorder takes its own.
    OutputLock lock_;
    RecorderOptions options_;
    bool has_ticket_;
    std::function<void(const std::filesystem::path&)> on_part_kept_;
    std::function<void(const Error&)> on_write_error_;
    std::optional<Error> failure_;
    std::optional<ReplayHeader> header_;
    std::optional<Snapshot> start_;
    std::map<Tick, Scene> scenes_;
    std::optional<Recorder> recorder_;
    bool closed_ = false;
};

}  // namespace lockstep::net::detail
