#include <optional>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/hasher.hpp>
#include <lockstep/sim/simulation.hpp>

namespace lockstep {
namespace {

[[noreturn]] void lacks(const char* what) { throw Error(std::string("this game's simulation ") + what); }

}  // namespace

void Image::check() const {
    const std::string size = std::to_string(width) + " by " + std::to_string(height) + " pixels";
    if (width == 0 || height == 0 || width > most_pixels_a_side || height > most_pixels_a_side)
        throw Error("the game's picture has " + size + "; a side may have 1 to " +
                    std::to_string(most_pixels_a_side));
    if (rgb.size() != std::size_t{3} * width * height)
        throw Error("the game's picture has " + std::to_string(rgb.size()) + " bytes for " + size);
}

Schema Simulation::schema() const { lacks("does not list its fields"); }
void Simulation::save(Bytes& /*out*/) const { lacks("does not list its fields"); }
void Simulation::restore(ByteView /*state*/) { lacks("cannot load a state"); }
void Simulation::migrate(const Value& /*state*/) {
    lacks("cannot load a state that has other fields than its own");
}
void Simulation::scene(Scene& /*out*/) const { lacks("has no scene"); }
void Simulation::picture(std::uint32_t /*player*/, Image& /*out*/) const { lacks("draws no picture"); }
void Simulation::bot(std::uint32_t /*player*/, Random& /*random*/, TickInput& /*input*/) const {
    lacks("has no bot");
}

void Simulation::probe(Random& /*random*/) const { lacks("has no queries to probe"); }
Violations Simulation::violations() const { lacks("has no invariants"); }
std::vector<RuleEvent> Simulation::events() const { lacks("does not report its events"); }

Snapshot Simulation::snapshot() const {
    Snapshot snapshot{.tick = tick(), .schema = schema()};
    save(snapshot.state);
    return snapshot;
}

Hash Simulation::full_hash() const {
    const Hash own = hash();
    const Abilities can = abilities();
    if (!can.checksum) return own;
    // Only a walk's schema takes far longer than its bytes, and the NaNs of one build are alike.
    if (!can.takes_turns) return own ^ snapshot().field_hash();
    Bytes state;
    save(state);
    return own ^ hash_bytes(can.save_state ? without_save_state(state) : state);
}

void Simulation::load(const Snapshot& snapshot) {
    std::optional<Bytes> before;
    try {
        save(before.emplace());
    } catch (const Error&) {
        // A step that threw may have left no state to go back to.
        before.reset();
    }
    try {
        const bool both_save_states = snapshot.schema.has_save_state() && abilities().save_state;
        if (both_save_states || snapshot.schema.types == schema().types) {
            restore(snapshot.state);
        } else {
            migrate(snapshot.fields());
        }
        if (tick() != snapshot.tick) {
            throw Error("the snapshot of tick " + std::to_string(snapshot.tick) +
                        " holds the state of tick " + std::to_string(tick()));
        }
        validate();
    } catch (const Error&) {
        if (before) restore(*before);
        throw;
    }
}

}  // namespace lockstep
