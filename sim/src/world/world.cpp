#include <algorithm>
#include <utility>

#include <lockstep/sim/base/float_mode.hpp>
#include <lockstep/sim/world.hpp>

namespace lockstep {
namespace {

/// Handlers may send events that are handled in turn, this many times over; the rest waits for the next step.
constexpr std::uint32_t most_event_rounds = 64;

}  // namespace

World::World(Rules rules, Setup setup)
    : rules_(std::move(rules)),
      setup_(std::move(setup)),
      names_(rules_.names_),
      handlers_(rules_.events_.size()),
      streams_(rules_.streams_, setup_.seed),
      timers_(rules_.events_),
      store_(rules_.elements_),
      scheduler_([this] {
          for (const auto& prepare : rules_.preparers_) prepare(*this);
      }),
      chunks_(rules_.elements_, store_, streams_, scheduler_),
      plan_(rules_.elements_, store_, streams_, scheduler_),
      sent_(rules_.events_),
      delivering_(rules_.events_) {
    const DefaultFloatMode mode;
    for (const Rules::EventHandler& handler : rules_.handlers_) {
        const std::uint32_t element =
            handler.element != nullptr ? rules_.elements_.index_of(*handler.element) : 0;
        handlers_[rules_.events_.index_of(*handler.event)].push_back({&handler, element});
    }
    for (const auto& global : rules_.globals_) globals_.push_back(global.info());
    for (const auto& service : rules_.services_) services_.push_back(service.info(*this));
    for (const Rules::Function& start : rules_.starts_) {
        start(*this);
        settle();
    }
    streams_.end_step();
    // It has held a second copy of every entity of the level.
    changes_ = {};
    store_.trim();
    started_ = true;
    validate();
}

const TickInput& World::input() const {
    LOCKSTEP_ASSERT(input_ != nullptr && !plan_.made_, "only systems and handlers can read input");
    return *input_;
}

void World::sort_by_position() { changes().sort_by_position(rules_.elements_.index_of<Pose>()); }

void World::think() {
    if (plan_.made_) return;
    const DefaultFloatMode mode;
    plan_.begin(tick_ + 1);
    for (const auto& thinker : rules_.thinkers_) {
        begin_system(thinker.name, thinker.site);
        thinker.run(*this, plan_);
        plan_.end_thinker();
    }
}

void World::step(const TickInput& input) {
    LOCKSTEP_ASSERT(input_ == nullptr, "a step is in progress, or one threw and the world was not restored");
    const DefaultFloatMode mode;
    if (!changes_.empty() || !sent_.empty()) settle();
    input_ = &input;
    think();
    // Each thinker is named a second time, so that a trace blames it for what it planned.
    for (std::size_t i = 0; i < rules_.thinkers_.size(); ++i) {
        begin_system(rules_.thinkers_[i].name, rules_.thinkers_[i].site);
        plan_.carry_out(i);
    }
    plan_.made_ = false;
    shown_.reset(tick_ + 1);
    delivered_.clear();
    begin_system("timers");
    timers_.move_due(tick_, sent_);
    take_effect();
    expect_no_nan("timers");
    for (const auto& system : rules_.systems_) {
        begin_system(system.name, system.site);
        system.run(*this);
        take_effect();
        expect_no_nan(system.name);
    }
    streams_.end_step();
    input_ = nullptr;
    ++tick_;
    ++revision_;
}

void World::settle() {
    LOCKSTEP_ASSERT(input_ == nullptr, "during a step, changes take effect when each system returns");
    const DefaultFloatMode mode;
    plan_.discard();
    // Once before, so that what a handler asks does not depend on whether the host asked earlier.
    ++revision_;
    take_effect();
    ++revision_;
}

void World::expect_no_nan([[maybe_unused]] std::string_view system) const {
#ifdef LOCKSTEP_CHECKED
    detail::NanFinder finder;
    write(finder);
    if (finder.met_nan()) detail::report_nan(*this, system);
#endif
}

void World::take_effect() {
    changes_.apply(store_);
    for (std::uint32_t round = 0; round < most_event_rounds && !sent_.empty(); ++round) {
        std::swap(sent_, delivering_);
        // Targets lie anywhere in a large world, so their memory is asked for some events ahead.
        constexpr std::size_t lead = 6;
        const std::vector<detail::EventQueue::Event>& events = delivering_.events();
        for (std::size_t at = 0; at < events.size(); ++at) {
            if (at + 2 * lead < events.size()) {
                store_.prefetch_slot(events[at + 2 * lead].target);
                store_.prefetch_elements(events[at + lead].target);
            }
            deliver(events[at]);
        }
        delivering_.clear();
    }
    if (!sent_.empty()) sent_.move_due(tick_, timers_);
}

void World::deliver(const detail::EventQueue::Event& event) {
    if (event.target && !alive(event.target)) return;
    delivered_.push_back({event.type, event.target});
    for (const auto& [handler, element] : handlers_[event.type]) {
        void* value = handler->element != nullptr ? get(event.target, element) : nullptr;
        if (handler->element != nullptr && value == nullptr) continue;
        handler->run(*this, event.target, value, delivering_.value(event));
    }
    for (const Rules::EventObserver& observer : rules_.observers_)
        observer(*this, event.target, event.type, delivering_.value(event));
    if (!changes_.empty()) changes_.apply(store_);
}

void World::send_after(Tick ticks, Entity target, std::uint32_t type, const void* event) {
    scheduler_.expect_idle();
    const Tick due = tick_ + std::min(ticks, UINT32_MAX - tick_);
    (ticks == 0 ? sent_ : timers_).push(due, target, type, event);
}

EntityRandom World::random(Label stream, Entity entity) {
    scheduler_.expect_idle();
    return streams_.open(stream, draw_tick(), entity, store_.index_count());
}

Abilities World::abilities() const {
    return {.fields = true,
            .restore = true,
            .scene = true,
            .bot = static_cast<bool>(rules_.bot_),
            .probe = !rules_.probes_.empty(),
            .invariants = !rules_.invariants_.empty(),
            .events = true};
}

void World::scene(Scene& out) const {
    out.reset(tick_);
    out.add_events(shown_);
    for (const Rules::SceneFunction& function : rules_.scenes_) function(*this, out);
}

void World::probe(Random& random) const {
    for (const Rules::ProbeFunction& function : rules_.probes_) function(*this, random);
}

Violations World::violations() const {
    Violations found;
    for (const auto& invariant : rules_.invariants_) {
        const auto complain = [&](Entity entity, std::string detail) {
            found.push_back({invariant.name, entity, std::move(detail)});
        };
        try {
            invariant.run(*this, complain);
        } catch (const std::exception& error) {
            complain({}, std::string("it threw: ") + error.what());
        } catch (...) {
            complain({}, "it threw an exception of an unknown type");
        }
    }
    return found;
}

std::vector<RuleEvent> World::events() const {
    std::vector<RuleEvent> events;
    events.reserve(delivered_.size());
    for (const auto& [type, target] : delivered_) events.push_back({rules_.events_[type].text, target});
    return events;
}

void World::bot(std::uint32_t player, Random& random, TickInput& input) const {
    if (!rules_.bot_) return Simulation::bot(player, random, input);
    const DefaultFloatMode mode;
    rules_.bot_(*this, player, random, input);
}

}  // namespace lockstep
