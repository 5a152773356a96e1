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
#include "match/ticket_file.hpp"
#include "wire/input_codec.hpp"

namespace lockstep::net {
namespace {

/// `options`, with the ticket that an earlier run has left, unless it has one of its own.
MatchOptions with_ticket(MatchOptions options, const detail::TicketFile& file) {
    const std::optional<Ticket> left = file.read();
    if (!options.ticket) options.ticket = left;
    return options;
}

std::optional<GameIdentity> own_identity(const std::optional<Game>& game, const MatchOptions& options) {
    if (!game) return std::nullopt;
    GameIdentity identity = identify(game->info, options.content);
    if (simulates(options.mode)) identity.fields = usual_fields(*game);
    return identity;
}

}  // namespace

/// Drives a simulation from a `Client`'s events. Only the states of ticks that the server has decided give
/// hashes, evidence and the recording. Under prediction, `Rollback` says when the simulation steps.
class Match::Core {
public:
    Core(std::optional<Game> game, MatchOptions options, Time now);

    std::vector<Bytes> update(Time now);
    void reconnect(Time now);
    bool can_reconnect() const;
    bool close() { return recording_.close(); }
    void discard() { recording_.discard(); }
    void leave();
    std::vector<Bytes> hang_up(Time now);
    bool reconnecting() const { return ending_ ? can_reconnect() : kept_until_ && !welcomed_; }
    void set_input_delay(Tick ticks) {
        client_.set_input_delay(ticks);
        options_.input_delay = ticks;
    }
    void set_on_tick(std::function<void(const Simulation&)> on_tick) {
        options_.on_tick = std::move(on_tick);
    }

    Client& client() { return client_; }
    const std::optional<Ending>& ending() const { return ending_; }
    const Simulation* shown() const { return simulation_.get(); }
    float blend(Time now) const;
    MatchStatistics statistics() const;

private:
    ClientOptions client_options() const;

    void handle(const Welcomed& welcomed);
    void handle(const Started& started);
    void handle(const Confirmed& confirmed);
    void handle(const StateWanted& wanted) { wanted_.push_back(wanted); }
    void handle(const Desync& desync);
    void handle(const SceneArrived& arrived);
    void handle(const Ending& ending);

    /// Throws `Error` if the game cannot play the server's setup.
    Predictor make_predictor() const;
    /// Throws `Error` if the game cannot start from there.
    void start_simulation(const Game& game, const std::optional<Snapshot>& snapshot);
    void stop_simulation();
    /// Reports and keeps the decided state.
    void report_state();
    void report_hash(Hash hash);
    void play(Time now);
    void play_decided(const TickInput& input);
    /// The game has thrown on its last input. Records up to that input, so that the replay repeats the
    /// failure.
    void record_failure();
    void give_input(Time now);
    void send_states();

    std::optional<Game> game_;
    detail::TicketFile ticket_file_;
    /// The ticket is none that the caller or the server has given, so it may be of another match.
    bool ticket_may_be_stale_;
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
    /// This connection has had a `Welcomed`.
    bool welcomed_ = false;
    bool left_ = false;
    /// Once a connection has ended: when the server stops keeping its slots.
    std::optional<Time> kept_until_;
    Time updated_{};

    std::unique_ptr<Simulation> simulation_;
    /// The tick of the newest state in the history. The simulation may be ahead of it.
    Tick decided_ = 0;
    detail::History history_;
    detail::Presenter presenter_;
    std::optional<detail::Rollback> rollback_;
    std::optional<detail::ThinPresenter> thin_presenter_;
    std::vector<StateWanted> wanted_;
    /// Those of the ticks that are played and not yet confirmed.
    std::map<Tick, Hash> own_hashes_;
    /// The last of each local player.
    std::vector<TickInput> inputs_;
};

Match::Core::Core(std::optional<Game> game, MatchOptions options, Time now)
    : game_(std::move(game)),
      ticket_file_(options),
      ticket_may_be_stale_(!options.ticket),
      options_(with_ticket(std::move(options), ticket_file_)),
      identity_(own_identity(game_, options_)),
      recording_(options_),
      client_(client_options(), now),
      history_(options_.history_bytes),
      presenter_(options_.on_scene) {}

ClientOptions Match::Core::client_options() const {
    if (simulates(options_.mode) && !game_) throw Error("a client that simulates needs the game");
    if (options_.ticks_per_update == 0) throw Error("an update must be allowed at least one tick");
    if (options_.max_prediction > limits::predicted_ticks) {
        throw Error(fmt::format("prediction runs at most {} ticks ahead, not {}", limits::predicted_ticks,
                                options_.max_prediction));
    }
    return {.name = options_.name,
            .role = options_.role,
            .game = identity_,
            .simulates = simulates(options_.mode),
            .wants_scenes = options_.mode == Mode::thin,
            .eager = options_.eager,
            .password = options_.password,
            .ticket = options_.ticket,
            .resume_after = statistics_.confirmed_tick,
            .timeout = options_.timeout,
            .ticket_may_be_stale = ticket_may_be_stale_,
            .players = options_.players,
            .predicts = options_.mode == Mode::predict,
            .input_delay = options_.input_delay};
}

std::vector<Bytes> Match::Core::update(Time now) {
    updated_ = now;
    statistics_.rollback_depth = 0;
    for (const ClientEvent& event : client_.poll(now)) {
        if (!wrong_match_ || std::holds_alternative<Ending>(event))
            std::visit([&](const auto& one) { handle(one); }, event);
    }
    if (started_ && !ending_) {
        play(now);
        give_input(now);
        if (thin_presenter_) thin_presenter_->show_due(client_);
        if (rollback_) rollback_->run_ahead();
    }
    return client_.flush(now);
}

void Match::Core::handle(const Welcomed& welcomed) {
    const ReplayHeader& header = client_.header();
    try {
        if (!header_) {
            header_ = header;
            inputs_.assign(options_.players, TickInput(1, header.controls));
        } else if (header.setup != header_->setup || header.controls != header_->controls) {
            throw Error("it is not the one that this client was in");
        }
        if (welcomed.scenes_only && !options_.record_to.empty())
            throw Error(
                "it hides things from its players, so a thin one cannot record it; join with no output");
        if (options_.mode == Mode::thin) thin_presenter_.emplace(options_.on_scene, make_predictor());
    } catch (const Error& error) {
        wrong_match_ = true;
        return client_.give_up(
            {EndReason::unavailable, fmt::format("cannot play the server's match: {}", error.what())});
    }
    ticket_may_be_stale_ = false;
    options_.ticket = welcomed.ticket;
    welcomed_ = true;
    try {
        if (welcomed.ticket) ticket_file_.write(*welcomed.ticket);
    } catch (const Error& error) {
        if (options_.on_write_error) options_.on_write_error(error);
    }
    if (options_.on_welcome) options_.on_welcome(welcomed);
}

void Match::Core::handle(const Ending& ending) {
    ending_ = ending;
    if (welcomed_) kept_until_ = updated_ - client_.status(updated_).silence + client_.time_to_return();
    if (can_reconnect()) return;
    if (rollback_) rollback_->retreat();
    const bool over = ended_in_order(ending.reason) || ending.reason == EndReason::undecided ||
                      ending.reason == EndReason::abandoned;
    if (header_ && over) ticket_file_.remove();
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
    if (options_.mode != Mode::predict || !client_.slot()) return;
    if (const Abilities can = simulation_->abilities(); !can.fields || !can.restore)
        throw Error("prediction needs a game that can save and restore its state");
    rollback_.emplace(detail::Rollback::Parts{simulation_.get(), &client_, &history_, &presenter_, &options_,
                                              &statistics_});
}

void Match::Core::stop_simulation() {
    // Evidence that was asked for is of the states that are about to go.
    send_states();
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
    report_hash(simulation_->hash());
    recording_.note(*simulation_);
    if (options_.on_tick) options_.on_tick(*simulation_);
}

void Match::Core::report_hash(Hash hash) {
    decided_ = client_.tick();
    client_.report_hash(own_hashes_[decided_] = hash);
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
        play_decided(*input);
        send_states();
    }
}

void Match::Core::play_decided(const TickInput& input) {
    // Whoever looks at a decided tick needs the simulation in that state, with the events of its step.
    const bool watched = options_.on_tick || recording_.wants_scenes();
    if (auto right = rollback_ && !watched ? rollback_->confirm(input) : std::nullopt) {
        history_.add(std::move(right->state));
        return report_hash(right->hash);
    }
    try {
        rollback_ ? rollback_->step(input) : simulation_->step(input);
    } catch (...) {
        record_failure();
        throw;
    }
    report_state();
    if (rollback_) return;
    ++statistics_.steps;
    presenter_.show(*simulation_);
    presenter_.settle(client_.tick());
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
        const std::vector<std::uint32_t> slots = client_.slots();
        std::vector<TickInput> inputs = inputs_;
        TickInput all(options_.players, client_.header().controls);
        for (std::uint32_t player = 0; player < options_.players; ++player) {
            if (options_.input) options_.input({*tick, slots[player], shown(), player}, inputs[player]);
            inputs[player].check(1, client_.header().controls);
            detail::copy_player(inputs[player], 0, all, player);
            inputs[player].clear_commands();
        }
        client_.add_input(all);
        inputs_ = std::move(inputs);
    }
}

void Match::Core::send_states() {
    if (!simulation_) return;
    std::erase_if(wanted_, [&](const StateWanted& wanted) {
        if (wanted.tick > decided_) return false;
        const Tick tick = wanted.exact ? wanted.tick : decided_;
        const std::optional<Snapshot> state = history_.at(tick);
        client_.send_state(wanted, tick, state ? detail::pack_state(*state) : Bytes{});
        return true;
    });
}

bool Match::Core::can_reconnect() const {
    return ending_ && !left_ && kept_until_ > updated_ &&
           (ending_->reason == EndReason::lost || ending_->reason == EndReason::stalled);
}

void Match::Core::leave() {
    // While it is connecting again there is nobody to tell, and it has still been lost.
    if (kept_until_ && !welcomed_) client_.give_up({EndReason::lost, "the connection to the server broke"});
    left_ = true;
    client_.leave();
}

std::vector<Bytes> Match::Core::hang_up(Time now) {
    if (ending_) return {};
    if (welcomed_) ticket_file_.remove();
    leave();
    return client_.flush(now);
}

void Match::Core::reconnect(Time now) {
    statistics_ = statistics();
    client_ = Client(client_options(), now);
    ending_.reset();
    wanted_.clear();
    started_ = welcomed_ = wrong_match_ = false;
    ++statistics_.reconnects;
}

float Match::Core::blend(Time now) const {
    if (!rollback_) return client_.blend(now);
    return rollback_->shown() == client_.present_tick() ? client_.input_blend(now) : 1;
}

MatchStatistics Match::Core::statistics() const {
    MatchStatistics statistics = statistics_;
    statistics.history_bytes = history_.bytes();
    const ClientStatus status = client_.status(updated_);
    statistics.stalled_ticks += status.stalled_ticks;
    statistics.replaced_inputs += status.replaced_inputs;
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
void Match::set_input_delay(Tick ticks) { core_->set_input_delay(ticks); }
void Match::set_on_tick(std::function<void(const Simulation&)> on_tick) {
    core_->set_on_tick(std::move(on_tick));
}
void Match::leave() { core_->leave(); }
std::vector<Bytes> Match::hang_up(Time now) { return core_->hang_up(now); }
bool Match::reconnecting() const { return core_->reconnecting(); }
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
