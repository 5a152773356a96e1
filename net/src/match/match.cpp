#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <lockstep/net/match.hpp>
#include <lockstep/sim/base/error.hpp>

#include "match/history.hpp"
#include "match/packed_state.hpp"
#include "match/presenter.hpp"
#include "match/recording.hpp"
#include "match/rollback.hpp"

namespace lockstep::net {
namespace {

/// Bounds the cost of one rollback.
constexpr Tick most_guessed_ticks = 64;

std::optional<GameIdentity> own_identity(const std::optional<Game>& game, const MatchOptions& options) {
    if (!game) return std::nullopt;
    GameIdentity identity = identify(game->info, options.content);
    if (simulates(options.mode)) identity.fields = usual_fields(*game);
    return identity;
}

}  // namespace

/// Drives a simulation from a `Client`'s events. The simulation steps only on input that the server has
/// decided, and alone gives hashes, evidence and the recording. Prediction is a second one, in `Rollback`.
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
    void report_state();
    void play(Time now);
    /// The game has thrown on its last input. Records up to that input, so that the replay repeats the
    /// failure.
    void record_failure();
    void give_input(Time now);
    void send_states();
    void add_rollback_counts(MatchStatistics& statistics) const;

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
    bool wrong_match_ = false;
    /// This connection has had a `Started`.
    bool started_ = false;

    /// It steps on decided input only.
    std::unique_ptr<Simulation> simulation_;
    detail::History history_;
    detail::Presenter presenter_;
    std::optional<detail::Rollback> rollback_;
    std::optional<detail::ThinPresenter> thin_presenter_;
    std::vector<StateWanted> wanted_;
    /// Those of the ticks that are played and not yet confirmed.
    std::map<Tick, Hash> own_hashes_;
    TickInput input_;
};

Match::Core::Core(std::optional<Game> game, MatchOptions options, Time now)
    : game_(std::move(game)),
      options_(std::move(options)),
      identity_(own_identity(game_, options_)),
      recording_(options_),
      client_(client_options(), now),
      history_(options_.history_bytes),
      presenter_(options_.on_scene) {}

ClientOptions Match::Core::client_options() const {
    if (simulates(options_.mode) && !game_) throw Error("a client that simulates needs the game");
    if (options_.ticks_per_update == 0) throw Error("an update must be allowed at least one tick");
    return {.name = options_.name,
            .role = options_.role,
            .game = identity_,
            .simulates = simulates(options_.mode),
            .wants_scenes = options_.mode == Mode::thin,
            .eager = options_.eager || (options_.mode == Mode::predict && options_.role == Role::player),
            .password = options_.password,
            .ticket = options_.ticket,
            .resume_after = statistics_.confirmed_tick,
            .timeout = options_.timeout};
}

std::vector<Bytes> Match::Core::update(Time now) {
    for (const ClientEvent& event : client_.poll(now)) {
        if (!wrong_match_ || std::holds_alternative<Ending>(event))
            std::visit([&](const auto& one) { handle(one); }, event);
    }
    if (started_ && !ending_) {
        play(now);
        give_input(now);
        if (thin_presenter_) thin_presenter_->show_due(client_);
        if (rollback_) {
            rollback_->run_ahead(history_.newest(),
                                 std::min(client_.input_tick(), client_.tick() + most_guessed_ticks),
                                 [&](Tick tick) { return client_.own_input(tick); });
        }
    }
    return client_.flush(now);
}

void Match::Core::handle(const Welcomed& welcomed) {
    const ReplayHeader& header = client_.header();
    try {
        if (!header_) {
            header_ = header;
            input_ = TickInput(1, header.controls);
        } else if (header.setup != header_->setup || header.controls != header_->controls) {
            throw Error("it is not the one that this client was in");
        }
        if (options_.mode == Mode::thin) thin_presenter_.emplace(options_.on_scene, make_predictor());
    } catch (const Error& error) {
        wrong_match_ = true;
        return client_.give_up(
            {EndReason::unavailable, fmt::format("cannot play the server's match: {}", error.what())});
    }
    options_.ticket = welcomed.ticket;
    if (options_.on_welcome) options_.on_welcome(welcomed);
}

Predictor Match::Core::make_predictor() const {
    if (!game_ || !game_->predictor || !options_.on_scene || !client_.slot()) return {};
    return game_->predictor(complete_setup(game_->info, client_.header().setup));
}

void Match::Core::handle(const Started& started) {
    stop_simulation();
    std::optional<Snapshot> snapshot;
    try {
        if (!started.state.empty()) snapshot = detail::unpack_state(started.state, started.tick);
        if (game_ && simulates(options_.mode)) start_simulation(*game_, snapshot);
    } catch (const Error& error) {
        stop_simulation();
        started_ = false;
        return client_.give_up(
            {EndReason::unavailable,
             fmt::format("cannot start from the state of tick {}: {}", started.tick, error.what())});
    }
    if (std::exchange(started_, true)) {
        ++statistics_.restores;
    } else if (!statistics_.confirmed_tick) {
        recording_.prepare(client_.header(), std::move(snapshot), simulation_.get(),
                           game_ ? &game_->info : nullptr);
    }
    if (!simulation_) return;
    report_state();
    presenter_.cut();
    presenter_.show(*simulation_);
}

void Match::Core::start_simulation(const Game& game, const std::optional<Snapshot>& snapshot) {
    const ReplayHeader& header = client_.header();
    // A new one, since what went wrong may lie outside the state that a snapshot replaces.
    simulation_ = game.start(header.setup);
    // The handshake saw the fields of the default setup, and another level may have others.
    if (header.schema && simulation_->abilities().fields) {
        if (const auto mismatch = find_mismatch(*header.schema, simulation_->schema()))
            throw Error(mismatch->text);
    }
    if (snapshot) simulation_->load(*snapshot);
    const auto slot = client_.slot();
    if (options_.mode != Mode::predict || !slot) return;
    if (const Abilities can = simulation_->abilities(); !can.fields || !can.restore)
        throw Error("prediction needs a game that can save and restore its state");
    rollback_.emplace(game.start(header.setup), simulation_->tick(),
                      TickInput(header.setup.players, header.controls), *slot, presenter_);
}

void Match::Core::stop_simulation() {
    // Evidence that was asked for is of the states that are about to go.
    send_states();
    add_rollback_counts(statistics_);
    rollback_.reset();
    simulation_.reset();
    history_.clear();
    own_hashes_.clear();
}

void Match::Core::handle(const Confirmed& confirmed) {
    if (!statistics_.first_tick) statistics_.first_tick = confirmed.tick;
    statistics_.confirmed_tick = confirmed.tick;
    statistics_.confirmed_hash = confirmed.hash;
    recording_.add(confirmed, history_);
    own_hashes_.erase(own_hashes_.begin(), own_hashes_.upper_bound(confirmed.tick));
}

void Match::Core::handle(const Desync& desync) {
    ++statistics_.desyncs;
    if (options_.on_desync) options_.on_desync(desync);
}

void Match::Core::handle(const SceneArrived& arrived) {
    try {
        if (!thin_presenter_) throw Error("nobody asked for it");
        thin_presenter_->add(arrived.scene);
    } catch (const Error& error) {
        client_.give_up(
            {EndReason::misbehaved, fmt::format("the server sent a bad scene: {}", error.what())});
    }
}

void Match::Core::report_state() {
    if (simulation_->abilities().fields) history_.add(*simulation_);
    client_.report_hash(own_hashes_[simulation_->tick()] = simulation_->hash());
    recording_.note(*simulation_);
    if (options_.on_tick) options_.on_tick(*simulation_);
}

void Match::Core::play(Time now) {
    if (!simulation_) {
        while (client_.next_tick(now) != nullptr) continue;
        return;
    }
    send_states();
    for (std::uint32_t played = 0; played < options_.ticks_per_update; ++played) {
        history_.trim(client_.evidence_tick(), client_.unconfirmed_tick());
        const TickInput* input = history_.full(client_.unconfirmed_tick()) ? nullptr : client_.next_tick(now);
        if (input == nullptr) break;
        try {
            simulation_->step(*input);
        } catch (...) {
            record_failure();
            throw;
        }
        report_state();
        send_states();
        if (rollback_) {
            rollback_->decide(*simulation_, *input);
        } else {
            presenter_.show(*simulation_);
            presenter_.settle(client_.tick());
        }
    }
}

void Match::Core::record_failure() {
    const Tick failed = client_.tick() - 1;
    // After a desync, or across a restore, the agreed ticks do not lead to this state.
    const Tick next =
        statistics_.confirmed_tick ? *statistics_.confirmed_tick + 1 : client_.unconfirmed_tick();
    if (next != client_.unconfirmed_tick()) return;
    for (Tick tick = next; tick <= failed; ++tick) {
        Confirmed own{tick, own_hashes_.at(tick)};
        if (statistics_.confirmed_tick || tick != next) own.input = *client_.decided_input(tick - 1);
        recording_.add(own, history_);
    }
    recording_.end_on(*client_.decided_input(failed));
}

void Match::Core::give_input(Time now) {
    while (const auto tick = client_.input_due(now)) {
        TickInput input = input_;
        if (options_.input) options_.input({*tick, client_.slot().value_or(0), shown()}, input);
        client_.add_input(input);
        input_ = std::move(input);
        input_.clear_commands();
    }
}

void Match::Core::send_states() {
    if (!simulation_) return;
    std::erase_if(wanted_, [&](const StateWanted& wanted) {
        if (wanted.tick > simulation_->tick()) return false;
        const Tick tick = wanted.exact ? wanted.tick : simulation_->tick();
        const std::optional<Snapshot> state = history_.at(tick);
        client_.send_state(wanted, tick, state ? detail::pack_state(*state) : Bytes{});
        return true;
    });
}

bool Match::Core::can_reconnect() const {
    return header_ && ending_ &&
           (ending_->reason == EndReason::lost || ending_->reason == EndReason::stalled);
}

void Match::Core::reconnect(Time now) {
    client_ = Client(client_options(), now);
    ending_.reset();
    wanted_.clear();
    started_ = wrong_match_ = false;
    ++statistics_.reconnects;
}

const Simulation* Match::Core::shown() const {
    const Simulation* guess = rollback_ ? rollback_->guess() : nullptr;
    return guess != nullptr ? guess : simulation_.get();
}

void Match::Core::add_rollback_counts(MatchStatistics& statistics) const {
    if (!rollback_) return;
    statistics.rollbacks += rollback_->rollbacks();
    statistics.replayed_ticks += rollback_->replayed_ticks();
}

MatchStatistics Match::Core::statistics() const {
    MatchStatistics statistics = statistics_;
    statistics.history_bytes = history_.bytes();
    add_rollback_counts(statistics);
    return statistics;
}

Match::Match(std::optional<Game> game, MatchOptions options, Time now)
    : core_(std::make_unique<Core>(std::move(game), std::move(options), now)) {}
Match::Match(Match&&) noexcept = default;
Match& Match::operator=(Match&&) noexcept = default;
Match::~Match() = default;

void Match::receive(Time now, ByteView datagram) { core_->client().receive(now, datagram); }
void Match::disconnect() { core_->client().disconnect(); }
std::vector<Bytes> Match::update(Time now) { return core_->update(now); }

void Match::set_paused(bool paused) { core_->client().set_paused(paused); }
void Match::leave() { core_->client().leave(); }
bool Match::can_reconnect() const { return core_->can_reconnect(); }
void Match::reconnect(Time now) { core_->reconnect(now); }
bool Match::close() { return core_->close(); }
void Match::discard() { core_->discard(); }

const std::optional<Ending>& Match::ending() const { return core_->ending(); }
bool Match::closed() const { return core_->client().closed(); }
const Client& Match::client() const { return core_->client(); }
const Simulation* Match::simulation() const { return core_->shown(); }
float Match::blend(Time now) const { return core_->blend(now); }
MatchStatistics Match::statistics() const { return core_->statistics(); }

}  // namespace lockstep::net
