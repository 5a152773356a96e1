#pragma once

#include <memory>
#include <optional>
#include <utility>

#include <lockstep/sim/base/float_mode.hpp>
#include <lockstep/sim/base/witness.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/fields/validator.hpp>
#include <lockstep/sim/game.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep {
namespace detail {

/// Learns the names of the random streams that a state's constructor makes.
struct NameCollector final : Witness {
    void named(Label label) override { names.add(label); }
    NameTable names;
};

}  // namespace detail

/// Runs a plain struct as a `Simulation`. `State` needs a constructor from `const Setup&`,
/// `void step(const TickInput&)` and a field list. It may also have:
///  - `void scene(Scene&) const`, `void probe(Random&) const`, `void check(Violations&) const` and
///    `void bot(std::uint32_t player, Random&, TickInput&) const`;
///  - `void picture(std::uint32_t player, Image&) const`;
///  - `static constexpr bool own_hash = true`, to keep `Hash hash() const` beside a field list;
///  - `void validate() const`, as may any record in it, which throws `Error` for a state unsafe to step;
///  - `static constexpr bool can_restore = false`, when its field list can be written but not read back;
///  - `static constexpr bool has_fields = false`, with `Hash hash() const` in place of a field list.
///    That hash is used as it is, so recordings made from the game's own loop verify.
template <class State>
class StructSimulation final : public Simulation {
public:
    explicit StructSimulation(const Setup& setup) : setup_(setup) {
        const DefaultFloatMode mode;
        detail::NameCollector collector;
        match_.emplace(setup_);
        names_ = std::move(collector.names);
    }

    State& state() { return match_->state; }
    const State& state() const { return match_->state; }

    Tick tick() const override { return match_->tick; }

    void step(const TickInput& input) override {
        const DefaultFloatMode mode;
        state().step(input);
        ++match_->tick;
#ifdef LOCKSTEP_CHECKED
        if constexpr (has_fields) {
            detail::NanFinder finder;
            write_fields(finder, *match_);
            if (finder.met_nan()) detail::report_nan(*this, {});
        }
#endif
    }

    Hash hash() const override {
        const DefaultFloatMode mode;
        if constexpr (has_fields && !own_hash) {
            return hash_of(*match_);
        } else {
            return state().hash();
        }
    }

    Abilities abilities() const override {
        return {has_fields,  can_restore,           has_scene, has_bot, has_probe, has_invariants, false,
                has_picture, has_fields && own_hash};
    }

    Schema schema() const override {
        if constexpr (has_fields) return schema_of(*match_, names_);
        return Simulation::schema();
    }

    std::uint64_t schema_revision() const override {
        if constexpr (has_fields) {
            if (!schema_is_fixed_) {
                SchemaBuilder builder;
                describe_fields(builder, *match_);
                schema_is_fixed_ = !builder.depends_on_value();
            }
        }
        return schema_is_fixed_.value_or(false) ? 1 : 0;
    }

    void save(Bytes& out) const override {
        const DefaultFloatMode mode;
        if constexpr (has_fields) return to_bytes(*match_, out);
        Simulation::save(out);
    }

    void restore(ByteView bytes) override {
        if constexpr (can_restore) {
            const DefaultFloatMode mode;
            Source source(bytes);
            read_fields(source, *match_);
            return source.expect_end();
        }
        Simulation::restore(bytes);
    }

    void migrate(const Value& stored) override {
        const DefaultFloatMode mode;
        if constexpr (can_restore) return migrate_fields(stored, match_.emplace(setup_));
        Simulation::migrate(stored);
    }

    void validate() const override {
        if constexpr (can_restore)
            detail::Validator<false>(setup_, nullptr).visit(const_cast<State&>(state()));
    }

    void scene(Scene& out) const override {
        if constexpr (has_scene) {
            out.reset(tick());
            return state().scene(out);
        }
        Simulation::scene(out);
    }

    void picture(std::uint32_t player, Image& out) const override {
        if constexpr (has_picture) {
            state().picture(player, out);
            return out.check();
        }
        Simulation::picture(player, out);
    }

    void bot(std::uint32_t player, Random& random, TickInput& input) const override {
        const DefaultFloatMode mode;
        if constexpr (has_bot) return state().bot(player, random, input);
        Simulation::bot(player, random, input);
    }

    void probe(Random& random) const override {
        if constexpr (has_probe) return state().probe(random);
        Simulation::probe(random);
    }

    Violations violations() const override {
        if constexpr (has_invariants) {
            Violations found;
            state().check(found);
            return found;
        }
        return Simulation::violations();
    }

private:
    static constexpr bool has_fields = !requires { requires !State::has_fields; };
    static constexpr bool can_restore = has_fields && !requires { requires !State::can_restore; };
    static constexpr bool own_hash = requires { requires State::own_hash; };
    static constexpr bool has_picture = requires(const State& state, Image& out) { state.picture(0U, out); };
    static constexpr bool has_scene = requires { &State::scene; };
    static constexpr bool has_bot = requires { &State::bot; };
    static constexpr bool has_probe = requires { &State::probe; };
    static constexpr bool has_invariants =
        requires(const State& state, Violations& found) { state.check(found); };

    struct Match {
        explicit Match(const Setup& setup) : state(setup) {}
        Tick tick = 0;
        State state;
        LOCKSTEP_FIELDS(tick, state)
    };

    Setup setup_;
    NameTable names_;
    std::optional<Match> match_;
    mutable std::optional<bool> schema_is_fixed_;
};

/// The game whose state is the struct `State` and whose controls are the fields of `Pad`.
template <class State, class Pad>
Game make_game(GameInfo info) {
    info.controls = controls_of<Pad>();
    return {std::move(info),
            [](const Setup& setup) { return std::make_unique<StructSimulation<State>>(setup); }};
}

}  // namespace lockstep
