#include "remote_simulation.hpp"

#include <exception>

#include <lockstep/sim/random/random.hpp>
#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/scene_extras.hpp>

#include "remote_requests.hpp"

namespace lockstep::detail {
namespace {

using protocol::Message;

void check_scene_ranges(const Scene& scene) {
    const auto check = [](SceneRange range, std::size_t size) {
        if (std::uint64_t{range.first} + range.count > size)
            throw Error("a scene refers past the end of a list");
    };
    for (const SceneEntity& entity : scene.entities) {
        check(entity.bones, scene.bones.size());
        check(entity.states, scene.states.size());
    }
    for (const SceneEvent& event : scene.events) check(event.data, scene.data.size());
}

}  // namespace

std::string_view RemoteSimulation::where_is(Message request) {
    switch (request) {
        case Message::trace:
        case Message::profile:
        case Message::advance:
            return {};
        case Message::create:
        case Message::neighbour:
            return at_its_start;
        case Message::violations:
        case Message::violations_between_steps:
            return in_an_invariant;
        case Message::bot:
            return in_its_bot;
        case Message::picture:
            return in_its_picture;
        case Message::probe:
            return in_its_probe;
        case Message::scene:
        case Message::scene_with_paths:
        case Message::scene_extras:
            return in_its_scene;
        case Message::hash:
            return while_hashed;
        case Message::events:
            return while_events_read;
        case Message::schema:
        case Message::schema_revision:
        case Message::constants:
        case Message::save:
            return while_state_read;
        case Message::restore:
        case Message::migrate:
            return "while a state was loaded";
        default:
            return "outside a step";
    }
}

RemoteSimulation::RemoteSimulation(std::shared_ptr<Link> link, const Setup& setup,
                                   const Disturbance& disturbance)
    : link_(std::move(link)) {
    const auto reply = [&] { return linked([&] { return link_->receive(true); }); };
    if (disturbance != Disturbance{}) {
        ask(Message::disturb, disturbance);
        decode(reply());
    }
    if (disturbance.surroundings != Surroundings{}) {
        ask(Message::surround, disturbance.surroundings);
        decode(reply());
    }
    ask(Message::create, setup);
    decode(reply(), tick_, abilities_);
    ask(Message::later_abilities);
    // A server that has none of them need not know the request.
    if (const protocol::Frame later = reply(); later.kind != Message::error) {
        std::apply([&](auto&... parts) { this->decode(later, parts..., has_paths_); },
                   protocol::later_abilities(abilities_));
    }
}

void RemoteSimulation::step(const TickInput& input) {
    queue_step(input, true);
    take_step();
}

void RemoteSimulation::queue_step(const TickInput& input, bool hashed) {
    wire_.take(input);
    linked([&] { link_->send(Message::step, hashed, wire_); });
    queued_.push_back(false);
}

void RemoteSimulation::queue_violations() {
    linked([&] { link_->send(Message::violations_between_steps); });
    queued_.back() = true;
}

void RemoteSimulation::skip_violations() const {
    where_ = in_an_invariant;
    if (std::exchange(violations_due_, false)) linked([&] { link_->receive(); });
}

void RemoteSimulation::take_step() {
    Tick reached = 0;
    hash_.reset();
    try {
        skip_violations();
        violations_due_ = queued_.front();
        queued_.pop_front();
        where_ = {};
        await(reached, hash_);
    } catch (const ChildFailure&) {
        queued_.clear();
        violations_due_ = false;
        hash_.reset();
        throw;
    } catch (const Error&) {
        recover_from_step();
        throw;
    }
    tick_ = reached;
}

/// Skips the refusals of the steps behind one that threw, and learns where that left the game.
void RemoteSimulation::recover_from_step() {
    for (const bool with_violations : std::exchange(queued_, {})) {
        skip_violations();
        linked([&] { link_->receive(); });
        violations_due_ = with_violations;
    }
    ask(Message::tick);
    await(tick_);
}

Hash RemoteSimulation::hash() const {
    if (hash_) return *hash_;
    Hash hash = 0;
    ask(Message::hash);
    await(hash);
    return hash;
}

void RemoteSimulation::think() {
    ask(Message::think);
    await();
}

void RemoteSimulation::lend_threads(const Threading& threading) {
    ask(Message::threading, threading);
    try {
        await();
    } catch (const ChildFailure&) {
        throw;
    } catch (const Error& error) {
        throw Error(std::string("the game's program cannot take threads: ") + error.what());
    }
}

std::uint64_t RemoteSimulation::parallel_loops() const {
    std::uint64_t loops = 0;
    ask(Message::parallel_loops);
    await(loops);
    return loops;
}

Schema RemoteSimulation::schema() const {
    Schema schema;
    ask(Message::schema);
    await(schema);
    expect_sense([&] { schema.check(); });
    return schema;
}

template <class Answer>
bool RemoteSimulation::ask_if_known(Message kind, Answer& answer) const {
    ask(kind);
    const protocol::Frame reply = linked([&] { return link_->receive(true); });
    if (reply.kind == Message::error) return false;
    decode(reply, answer);
    return true;
}

bool RemoteSimulation::can_queue_violations() {
    if (!queues_violations_ && queued_.empty()) {
        Violations found;
        queues_violations_ = ask_if_known(Message::violations_between_steps, found);
    }
    return queues_violations_.value_or(false);
}

std::uint64_t RemoteSimulation::schema_revision() const {
    std::uint64_t revision = 0;
    has_revisions_ = has_revisions_ && ask_if_known(Message::schema_revision, revision) && revision != 0;
    return revision;
}

Snapshot RemoteSimulation::constants() const {
    Snapshot constants;
    if (ask_if_known(Message::constants, constants) && !constants.schema.types.empty())
        expect_sense([&] { constants.fields(); });
    return constants;
}

void RemoteSimulation::save(Bytes& out) const {
    ask(Message::save);
    await(out);
}

void RemoteSimulation::restore(ByteView state) {
    ask(Message::restore, Bytes(state.begin(), state.end()));
    await(tick_);
}

void RemoteSimulation::migrate(const Value& state) {
    // The value may be a part of what its schema describes, and the last type must be its own.
    Schema schema = state.schema();
    schema.types.resize(state.type_id() + 1);
    ask(Message::migrate, schema, Bytes(state.bytes().begin(), state.bytes().end()));
    await(tick_);
}

void RemoteSimulation::trace(const TickInput& input, const TraceOptions& options, const TraceReport& report) {
    constexpr std::uint32_t most_systems = 1'000'000;
    wire_.take(input);
    ask(Message::trace, options, wire_);
    // The rest of the trace must be read even if `report` throws.
    std::exception_ptr from_report;
    for (std::uint32_t count = 0;; ++count) {
        const protocol::Frame reply = linked([&] { return link_->receive(); });
        if (reply.kind != Message::system) {
            decode(reply, tick_);
            break;
        }
        TracedSystem system;
        expect_sense([&] {
            if (count == most_systems) throw Error("a step has more than a million systems");
            protocol::read_payload(reply.payload, system);
        });
        try {
            if (!from_report) report(std::move(system));
        } catch (...) {
            from_report = std::current_exception();
        }
    }
    if (from_report) std::rethrow_exception(from_report);
}

bool RemoteSimulation::can_time_steps() const {
    ask(Message::profile);
    const protocol::Frame reply = linked([&] { return link_->receive(); });
    if (reply.kind == Message::error) return false;
    decode(reply);
    return true;
}

void RemoteSimulation::time_step(const TickInput& input, TimedStep& out) {
    wire_.take(input);
    ask(Message::profile, wire_);
    await(tick_, out);
}

void RemoteSimulation::scene(Scene& out) const {
    out.reset(tick_);
    ask(has_paths_ ? Message::scene_with_paths : Message::scene);
    has_paths_ ? await(out, out.paths) : await(out);
    expect_sense([&] { check_scene_ranges(out); });
    SceneExtras extras;
    has_extras_ = has_extras_ && ask_if_known(Message::scene_extras, extras);
    expect_sense([&] { std::move(extras).apply(out); });
}

void RemoteSimulation::picture(std::uint32_t player, Image& out) const {
    ask(Message::picture, player);
    await(out);
    expect_sense([&] { out.check(); });
}

void RemoteSimulation::start_neighbour(const Setup& setup) {
    ask(Message::neighbour, setup);
    decode(linked([&] { return link_->receive(true); }));
}

void RemoteSimulation::bot(std::uint32_t player, Random& random, TickInput& input) const {
    wire_.take(input);
    ask(Message::bot, player, random, wire_);
    await(random, wire_);
    expect_sense([&] { wire_.give(input); });
}

void RemoteSimulation::probe(Random& random) const {
    ask(Message::probe, random);
    await(random);
}

Violations RemoteSimulation::violations() const {
    Violations found;
    where_ = in_an_invariant;
    if (!std::exchange(violations_due_, false)) ask(Message::violations);
    await(found);
    return found;
}

std::vector<RuleEvent> RemoteSimulation::events() const {
    std::vector<RuleEvent> events;
    ask(Message::events);
    await(events);
    return events;
}

}  // namespace lockstep::detail
