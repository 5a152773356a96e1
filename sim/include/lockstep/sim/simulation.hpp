#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/image.hpp>
#include <lockstep/sim/input.hpp>
#include <lockstep/sim/snapshot.hpp>
#include <lockstep/sim/trace.hpp>
#include <lockstep/sim/violation.hpp>

namespace lockstep {

class Executor;
class Random;
class Scene;

/// What a simulation can do beyond stepping and hashing. Tools fall back, or say what they need.
struct Abilities {
    /// `schema` and `save`: dumps, and differences by field.
    bool fields = false;
    /// `restore` and `migrate`: fast seeking, late joins and rollback.
    bool restore = false;
    bool scene = false;
    bool bot = false;
    bool probe = false;
    /// `violations`.
    bool invariants = false;
    bool events = false;
    bool picture = false;
    /// `hash` is the game's own, and may miss a difference that its fields show.
    bool checksum = false;
    /// `save` writes the game's own save state after its fields.
    bool save_state = false;
    /// The game has one state, which its simulations take turns in.
    bool takes_turns = false;

    friend bool operator==(const Abilities&, const Abilities&) = default;
    // The later members travel as `protocol::later_abilities`.
    LOCKSTEP_FIELDS(fields, restore, scene, bot, probe, invariants, events)
};

/// Something that happened in a game's rules, as against a scene's events, which are for show.
struct RuleEvent {
    std::string name;
    Entity target;

    friend bool operator==(const RuleEvent&, const RuleEvent&) = default;
    LOCKSTEP_FIELDS(name, target)
};

/// One running match, as replays, networks and tools know it. An optional function throws `Error` if it is
/// lacking.
class Simulation {
public:
    Simulation() = default;
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    virtual ~Simulation() = default;

    virtual Tick tick() const = 0;
    virtual void step(const TickInput& input) = 0;
    /// Should cover the tick and everything that can change a later step.
    virtual Hash hash() const = 0;

    /// Does now the part of the next step that needs no input, such as AI. A host may call this on a quiet
    /// frame between two ticks; no hash, snapshot or scene can tell whether it did.
    virtual void think() {}

    /// Lends it threads, until the next call; null takes them back. No result depends on them.
    virtual void set_executor(Executor* /*executor*/) {}

    virtual Abilities abilities() const { return {}; }

    /// Describes the bytes that `save` would write now.
    virtual Schema schema() const;
    /// A number that changes whenever `schema` does, so that a tool that reads every tick need not ask for
    /// that each time. 0 says that it may have changed.
    virtual std::uint64_t schema_revision() const { return 0; }
    /// What the match reads and never changes, such as the specs of its resources. It has no types if the
    /// game names none.
    virtual Snapshot constants() const { return {}; }
    /// Replaces `out` with the state, tick included, reusing its memory.
    virtual void save(Bytes& out) const;
    /// Returns to a state that `save` wrote under the present field lists. This is the fast path, for
    /// rollback. Bad bytes throw `Error`, after which only another `restore` is allowed.
    virtual void restore(ByteView state);
    /// As `restore`, by field name, from a state of another schema. New fields get their starting values.
    virtual void migrate(const Value& state);
    /// Throws `Error` if it is not safe to step from this state. It follows every load of bytes that came
    /// from outside the process, and not a rollback.
    virtual void validate() const {}

    /// Does a `step`, and reports each system as it ends, with its random draws. Any simulation in this
    /// process can.
    virtual void trace(const TickInput& input, const TraceOptions& options, const TraceReport& report);

    /// Replaces `out` with what can be seen now.
    virtual void scene(Scene& out) const;
    /// Replaces `out` with the frame that the game itself draws for `player` now.
    virtual void picture(std::uint32_t player, Image& out) const;
    /// Writes into `input`, which holds the last tick's values, what a bot would do as `player`.
    virtual void bot(std::uint32_t player, Random& random, TickInput& input) const;

    /// Asks the game's own read-only questions, such as rays and paths, at random. An audit checks that this
    /// changes nothing.
    virtual void probe(Random& random) const;

    /// Checks the game's invariants on the present state. Only tests and fuzzing ask, so it may be slow.
    virtual Violations violations() const;
    /// The events that the last step delivered, in order. They are not state, so a load forgets them.
    virtual std::vector<RuleEvent> events() const;

    /// The state with its schema.
    Snapshot snapshot() const;
    /// For comparing two runs of one build: `hash`, and beside a game's own checksum, its fields too.
    Hash full_hash() const;
    /// Takes on a snapshot from any build, and validates it. If it throws `Error`, the state is as it was.
    void load(const Snapshot& snapshot);
};

}  // namespace lockstep
