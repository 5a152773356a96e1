#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include <lockstep/net/client.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/sim/scene.hpp>

#include "match/history.hpp"

namespace lockstep::net::detail {

/// The replay of a match's confirmed ticks. It stores a client's own states and scenes only where its hash
/// was the agreed one.
class Recording {
public:
    /// With an empty path it does nothing.
    Recording(std::filesystem::path path, RecorderOptions options);

    /// Says where the replay will start: from the server's snapshot, or else a new match. `own` may be null.
    void prepare(ReplayHeader header, std::optional<Snapshot> start, const Simulation* own);
    /// Keeps the scene of a decided tick until that is confirmed, if scenes are recorded.
    void note(const Simulation& simulation);
    /// Does nothing before `prepare`, or once it has thrown.
    void add(const Confirmed& confirmed, const History& history);
    /// Adds the input that the game failed on, and takes no more ticks.
    void end_on(const TickInput& input);
    /// Returns false if there is no replay.
    bool close();
    void discard();

private:
    void open(const Confirmed& confirmed, const History& history);
    void extend(const Confirmed& confirmed, const TickInput& input, const History& history);

    std::filesystem::path path_;
    RecorderOptions options_;
    std::optional<ReplayHeader> header_;
    std::optional<Snapshot> start_;
    std::map<Tick, Scene> scenes_;
    std::optional<Recorder> recorder_;
    bool closed_ = false;
};

}  // namespace lockstep::net::detail
