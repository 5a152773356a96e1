#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <lockstep/net/match.hpp>

#include "match/history.hpp"
#include "match/recording.hpp"
#include "match/rollback.hpp"
#include "match/screen.hpp"
#include "match/thin_view.hpp"

namespace lockstep::net {

class Match::Core {
public:
    Core(std::optional<Game> game, MatchOptions options, Time now);

    std::vector<Bytes> update(Time now);
    void reconnect(Time now);
    bool can_reconnect() const;
    bool close() { return recording_.close(); }
    void discard() { recording_.discard(); }

    Client& client() { return client_; }
    const std::optional<Ending>& ending() const { return ending_; }
    const Simulation* shown() const;
    float blend(Time now) const { return rollback_ ? client_.input_blend(now) : client_.blend(now); }
    MatchStatistics statistics() const;

private:
    ClientOptions client_options() const;

    void handle(const Welcomed& welcomed);
    void handle(const Started& started);
    void handle(const Confirmed& confirmed);
    void handle(const StateWanted& wanted) { wanted_.push_back(wanted); }
    void handle(const Desync& desync);
    void handle(const SceneArrived& arrived);
    void handle(const Ending& ending) { ending_ = ending; }

    /// Throws `Error` if the game cannot play the server's setup.
    Predictor make_predictor() const;
    /// Throws `Error` if the game cannot start from there.
    void start_simulation(const Game& game, const std::optional<Snapshot>& snapshot);
    void stop_simulation();
    /// Reports and keeps the decided state.
    void take_stock();
    void play(Time now);
    /// The game has thrown on its last input. Records up to that input, so that the replay repeats the
    /// failure.
    void record_failure();
    void give_input(Time now);
    void send_states();

    std::optional<Game> game_;
    MatchOptions options_;
    MatchStatistics statistics_;
    std::optional<GameIdentity> identity_;
    /// Before the client, so that a second writer of its file never asks for a slot.
    detail::Recording recording_;
    Client client_;
    std::optional<Ending> ending_;
    /// Of the match that the first connection was welcomed to.
    std::optional<ReplayHeader> header_;
    /// This connection leads to a match that it cannot play, whose ticks must stay out of the recording.
    bool astray_ = false;
    /// This connection has had a `Started`.
    bool started_ = false;

    /// It steps on decided input only.
    std::unique_ptr<Simulation> simulation_;
    detail::History history_;
    detail::Screen screen_;
    std::optional<detail::Rollback> rollback_;
    std::optional<detail::ThinView> thin_view_;
    std::vector<StateWanted> wanted_;
    /// Those of the ticks that are played and not yet confirmed.
    std::map<Tick, Hash> own_hashes_;
    TickInput input_;
};

}  // namespace lockstep::net
