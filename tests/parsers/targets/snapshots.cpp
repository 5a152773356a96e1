// Snapshots, which are then played on. `snapshot` mutates the bytes and their schema, and `state` keeps the
// structure and changes the numbers in it.

#include <memory>

#include <outpost/game.hpp>

#include <lockstep/sim/bots.hpp>
#include <lockstep/sim/fields.hpp>

#include "parsers/games.hpp"
#include "parsers/parts.hpp"
#include "parsers/target.hpp"

namespace lockstep::parsers {
namespace {

/// Where a field lies in a state.
struct Extent {
    std::size_t offset;
    std::size_t size;
};

/// A match in progress, into which states are loaded.
class Subject {
public:
    Subject(const Game& game, const Setup& setup, Tick ticks)
        : info_(game.info), players_(setup.players), simulation_(game.start(setup)) {
        Bots bots(1, players_, info_.controls);
        while (simulation_->tick() < ticks) simulation_->step(bots.next(*simulation_));
        own = simulation_->snapshot();
        find_fields(own.fields());
    }

    void play_from(const Snapshot& snapshot) {
        simulation_->restore(own.state);
        simulation_->load(snapshot);
        play(*simulation_, info_, players_, 4);
    }

    Snapshot own;
    std::vector<Extent> fields;

private:
    void find_fields(const Value& value) {
        const std::size_t offset = value.bytes().data() - own.state.data();
        if (scalar_size(value.kind()) != 0) fields.push_back({offset, value.bytes().size()});
        for (std::size_t at = 4; value.kind() == Kind::text && at < value.bytes().size(); at += 2)
            fields.push_back({offset + at, 1});
        for (const Field& field : value.fields()) find_fields(field.value);
        for (const Value& item : value.items()) find_fields(item);
        for (const EntityFields& entity : value.entities()) {
            for (const Field& element : entity.elements) find_fields(element.value);
        }
    }

    GameInfo info_;
    std::uint32_t players_;
    std::unique_ptr<Simulation> simulation_;
};

using Subjects = std::vector<std::shared_ptr<Subject>>;

/// The first byte picks the subject. Each edit then has two bytes for a field, and four for its new value.
Target edits_of(const Subjects& subjects) {
    constexpr std::size_t edit_bytes = 6;
    Target target{.run = [subjects](ByteView input) {
        Source source(input);
        Subject& subject = *subjects[source.get<std::uint8_t>() % subjects.size()];
        Snapshot snapshot = subject.own;
        while (source.remaining() >= edit_bytes) {
            const auto [offset, size] = subject.fields[source.get<std::uint16_t>() % subject.fields.size()];
            const ByteView value = source.take(4);
            std::copy_n(value.begin(), std::min(size, value.size()), &snapshot.state[offset]);
        }
        snapshot.tick = load_little<Tick>(snapshot.state.data());
        subject.play_from(snapshot);
    }};
    // A seed gives some fields the values that they have.
    for (std::size_t index = 0; index < subjects.size(); ++index) {
        const Subject& subject = *subjects[index];
        for (std::size_t first = 0; first < subject.fields.size(); first += 64) {
            Bytes& seed = target.seeds.emplace_back(1, static_cast<std::uint8_t>(index));
            for (std::size_t field = first; field < std::min(first + 64, subject.fields.size()); ++field) {
                append(seed, to_bytes(static_cast<std::uint16_t>(field)));
                const auto [offset, size] = subject.fields[field];
                Bytes value(&subject.own.state[offset], &subject.own.state[offset] + size);
                value.resize(4);
                append(seed, value);
            }
        }
    }
    return target;
}

}  // namespace

Target snapshot_target() {
    const Subjects subjects{std::make_shared<Subject>(ledger(), Setup{}, 3),
                            std::make_shared<Subject>(workshop(), Setup{}, 2),
                            std::make_shared<Subject>(caravan(), Setup{}, 3)};
    // A part for the schema and one for the state, so that the state may change its size.
    Target target{.run = [subjects](ByteView input) {
        const std::vector<ByteView> parts = parts_of(input, 4);
        if (parts.size() < 2) throw Error("a part is missing");
        const Snapshot snapshot{load_little<Tick>(parts[1].data()), from_bytes<Schema>(parts[0]),
                                Bytes(parts[1].begin(), parts[1].end())};
        bool played = false;
        for (const auto& subject : subjects) {
            accepts([&] { inspect(snapshot.fields(), subject->own.fields()); });
            played |= accepts([&] { subject->play_from(snapshot); });
        }
        if (!played) throw Error("no game takes it");
    }};
    for (const auto& subject : subjects) {
        Bytes& seed = target.seeds.emplace_back();
        add_part(seed, to_bytes(subject->own.schema));
        add_part(seed, subject->own.state);
    }
    return target;
}

Target state_target() {
    return edits_of(
        {std::make_shared<Subject>(ledger(), Setup{}, 3), std::make_shared<Subject>(workshop(), Setup{}, 2),
         std::make_shared<Subject>(caravan(), Setup{}, 3),
         std::make_shared<Subject>(outpost::game(), Setup{.level = "mission", .players = 2}, 90)});
}

Target planted_target() { return edits_of({std::make_shared<Subject>(careless_ledger(), Setup{}, 3)}); }

}  // namespace lockstep::parsers
