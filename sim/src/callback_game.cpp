#include <optional>

#include <lockstep/sim/base/float_mode.hpp>
#include <lockstep/sim/callback_game.hpp>
#include <lockstep/sim/scene.hpp>

#include "fields/walkers.hpp"

namespace lockstep {

struct CallbackGame::Shared {
    Callbacks callbacks;
    detail::WalkWriter writer;
    /// The match whose state the game has now.
    const Match* live = nullptr;
    /// What the game was last started with. A state is only ever loaded over a match of its own setup.
    std::optional<Setup> started;
    Tick furthest = 0;
};

class CallbackGame::Match final : public Simulation {
public:
    Match(std::shared_ptr<Shared> shared, Setup setup, bool steps_itself)
        : shared_(std::move(shared)),
          game_(shared_->callbacks),
          setup_(std::move(setup)),
          steps_itself_(steps_itself) {
        if (steps_itself) {
            // The game has already written over the last match.
            shared_->live = nullptr;
            shared_->started = setup_;
        } else {
            park_live_match();
            start();
        }
        shared_->live = this;
        shared_->furthest = 0;
    }

    ~Match() override {
        if (shared_->live == this) shared_->live = nullptr;
    }

    Tick tick() const override { return tick_; }

    Abilities abilities() const override {
        const bool saves = game_.save_state != nullptr;
        return {.fields = game_.walk || saves,
                .restore = game_.walk_loads || saves,
                .scene = game_.scene != nullptr,
                .picture = game_.picture != nullptr,
                .checksum = game_.checksum && game_.walk,
                .save_state = saves,
                .takes_turns = true};
    }

    void step(const TickInput& input) override {
        const DefaultFloatMode mode;
        take_turn();
        if (!steps_itself_) game_.step({input, tick_, tick_ < shared_->furthest});
        shared_->furthest = std::max(shared_->furthest, ++tick_);
#ifdef LOCKSTEP_CHECKED
        try {
            shared_->writer.encode(whole_, Purpose::hash);
        } catch (const Error&) {
            // A walk that fails does so at the next hash, as in any other build.
            return;
        }
        if (shared_->writer.met_nan()) detail::report_nan(*this, {});
#endif
    }

    Hash hash() const override {
        const DefaultFloatMode mode;
        take_turn();
        return game_.checksum ? game_.checksum() : hash_bytes(shared_->writer.encode(whole_, Purpose::hash));
    }

    Schema schema() const override {
        if (!abilities().fields) return Simulation::schema();
        take_turn();
        Schema schema = detail::describe_walk(whole_);
        if (game_.save_state) schema.add_save_state();
        return schema;
    }

    void save(Bytes& out) const override {
        if (!abilities().fields) return Simulation::save(out);
        const DefaultFloatMode mode;
        take_turn();
        detail::locate_walk(whole_);
        const ByteView fields = shared_->writer.encode(whole_, Purpose::save);
        out.assign(fields.begin(), fields.end());
        if (!game_.save_state) return;
        game_.save_state(out);
        BytesSink sink(out);
        sink.put_count(out.size() - fields.size());
        sink.finish();
    }

    void restore(ByteView state) override {
        if (!abilities().restore) return Simulation::restore(state);
        displace();
        load_bytes(state);
    }

    void migrate(const Value& stored) override {
        if (!game_.walk_loads) return Simulation::migrate(stored);
        const DefaultFloatMode mode;
        displace();
        start();
        parked_.clear();
        detail::migrate_walk(stored, whole_);
    }

    /// A walk checks what it loads. So this only leaves the state of this match in the game.
    void validate() const override { take_turn(); }

    void scene(Scene& out) const override {
        if (!game_.scene) return Simulation::scene(out);
        take_turn();
        out.reset(tick_);
        game_.scene(out);
    }

    void picture(std::uint32_t player, Image& out) const override {
        if (!game_.picture) return Simulation::picture(player, out);
        take_turn();
        game_.picture(player, out);
        out.check();
    }

private:
    using Purpose = detail::WalkWriter::Purpose;

    void start() const {
        const DefaultFloatMode mode;
        shared_->started.reset();
        game_.start(setup_);
        shared_->started = setup_;
    }

    void park_live_match() const {
        const Match* live = shared_->live;
        if (live != nullptr && abilities().restore) {
            try {
                live->save(live->parked_);
            } catch (const Error&) {
                // A step or a load that failed may have left nothing to save.
                live->parked_.clear();
            }
        }
        shared_->live = nullptr;
    }

    /// Makes the game ready for a state of this match.
    void displace() const {
        if (shared_->live == this) return;
        park_live_match();
        if (shared_->started != setup_) start();
        shared_->live = this;
    }

    void take_turn() const {
        if (shared_->live == this) return;
        if (parked_.empty())
            throw Error(
                "another match has taken the place of this one; the game has one at a time, and could not "
                "keep this");
        displace();
        try {
            load_bytes(parked_);
        } catch (...) {
            shared_->live = nullptr;
            throw;
        }
    }

    void load_bytes(ByteView state) const {
        const DefaultFloatMode mode;
        if (game_.save_state) {
            const ByteView fields = without_save_state(state);
            tick_ = Source(fields).get<Tick>();
            game_.load_state(
                state.subspan(fields.size(), state.size() - fields.size() - sizeof(std::uint32_t)));
        } else {
            detail::read_walk(state, whole_);
        }
        parked_.clear();
    }

    std::shared_ptr<Shared> shared_;
    const Callbacks& game_;
    Setup setup_;
    bool steps_itself_;
    mutable Tick tick_ = 0;
    /// The state, while another match has the game.
    mutable Bytes parked_;
    /// Laid out as the state of a plain struct is, so that a game may go from one to the other.
    detail::WalkFunction whole_ = [this](Walk& walk) {
        walk.field("tick", tick_);
        walk.begin("state");
        if (game_.walk) game_.walk(walk);
        walk.end();
    };
};

CallbackGame::CallbackGame(GameInfo info, Callbacks callbacks) : shared_(std::make_shared<Shared>()) {
    const auto require = [&](bool holds, const char* need) {
        if (!holds) throw Error(info.name + " needs " + need);
    };
    require(callbacks.checksum || callbacks.walk, "a checksum or a walk");
    require(!callbacks.walk_loads || callbacks.walk, "a walk, since walk_loads is set");
    require(!callbacks.save_state == !callbacks.load_state, "both save_state and load_state, or neither");
    require(!callbacks.walk_loads || !callbacks.save_state, "walk_loads or its own save states, not both");
    shared_->callbacks = std::move(callbacks);
    game_.create = [shared = shared_, name = info.name](const Setup& setup) {
        if (!shared->callbacks.start || !shared->callbacks.step)
            throw Error(name + " needs a start and a step function for this");
        return std::make_unique<Match>(shared, setup, false);
    };
    game_.info = std::move(info);
}

std::unique_ptr<Simulation> CallbackGame::follow(const Setup& setup) const {
    return std::make_unique<Match>(shared_, complete_setup(game_.info, setup), true);
}

}  // namespace lockstep
