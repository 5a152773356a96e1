#include "match/core.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <lockstep/sim/base/error.hpp>

#include "match/packed_state.hpp"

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

Match::Core::Core(std::optional<Game> game, MatchOptions options, Time now)
    : game_(std::move(game)),
      options_(std::move(options)),
      identity_(own_identity(game_, options_)),
      recording_(options_),
      client_(client_options(), now),
      history_(options_.history_bytes),
      screen_(options_.on_scene) {}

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
        if (!astray_ || std::holds_alternative<Ending>(event))
            std::visit([&](const auto& one) { handle(one); }, event);
    }
    if (started_ && !ending_) {
        play(now);
        give_input(now);
        if (thin_view_) thin_view_->show_due(client_);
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
        if (options_.mode == Mode::thin) thin_view_.emplace(options_.on_scene, make_predictor());
    } catch (const Error& error) {
        astray_ = true;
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
    take_stock();
    screen_.cut();
    screen_.show(*simulation_);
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
                      TickInput(header.setup.players, header.controls), *slot, screen_);
}

void Match::Core::stop_simulation() {
    // Evidence that was asked for is of the states that are about to go.
    send_states();
    if (rollback_) {
        statistics_.rollbacks += rollback_->rollbacks();
        statistics_.replayed_ticks += rollback_->replayed_ticks();
    }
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
        if (!thin_view_) throw Error("nobody asked for it");
        thin_view_->add(arrived.scene);
    } catch (const Error& error) {
        client_.give_up(
            {EndReason::misbehaved, fmt::format("the server sent a bad scene: {}", error.what())});
    }
}

void Match::Core::take_stock() {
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
        take_stock();
        send_states();
        if (rollback_) {
            rollback_->decide(*simulation_, *input);
        } else {
            screen_.show(*simulation_);
            screen_.settle(client_.tick());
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
    started_ = astray_ = false;
    ++statistics_.reconnects;
}

const Simulation* Match::Core::shown() const {
    const Simulation* guess = rollback_ ? rollback_->guess() : nullptr;
    return guess != nullptr ? guess : simulation_.get();
}

MatchStatistics Match::Core::statistics() const {
    MatchStatistics statistics = statistics_;
    statistics.history_bytes = history_.bytes();
    if (rollback_) {
        statistics.rollbacks += rollback_->rollbacks();
        statistics.replayed_ticks += rollback_->replayed_ticks();
    }
    return statistics;
}

}  // namespace lockstep::net
