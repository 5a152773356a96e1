#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <vector>

#include <lockstep/sim/game.hpp>
#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/world/change_buffer.hpp>
#include <lockstep/sim/world/plan.hpp>
#include <lockstep/sim/world/query.hpp>
#include <lockstep/sim/world/rules.hpp>
#include <lockstep/sim/world/streams.hpp>

namespace lockstep {

class Content;

/// Entities made of elements, stepped by systems. See docs/reference/world.md.
///
/// Spawning, destroying, adding and removing take effect in the order asked, when the running system or event
/// handlers return. Until then every reference to an element stays valid.
class World final : public Simulation {
public:
    /// Makes the services and runs the start functions.
    World(Rules rules, Setup setup);

    const Rules& rules() const { return rules_; }
    const Setup& setup() const { return setup_; }
    /// The input of the step in progress.
    const TickInput& input() const;
    /// The text behind the names in the state.
    const NameTable& names() const { return names_; }
    NameTable& names() { return names_; }
    /// Changes with every step, load and `settle`, so that a cache can tell that it is stale. It is not
    /// state.
    std::uint64_t revision() const { return revision_; }

    /// The id can be stored and sent events at once, but the entity is not alive until the change takes
    /// effect.
    template <class... Elements>
    Entity spawn(const Elements&... elements) {
        scheduler_.expect_idle();
        const Entity id = store_.reserve();
        [[maybe_unused]] Blueprint& values = changes_.spawn(id);
        (add_part(values, elements), ...);
        return id;
    }

    void destroy(Entity id) { changes().destroy(id); }

    /// Gives the entity these elements, replacing any that it has.
    template <class... Elements>
    void add(Entity id, const Elements&... elements) {
        Blueprint& values = changes().add(id);
        (add_part(values, elements), ...);
    }

    template <class T>
    void remove(Entity id) {
        changes().remove(id, rules_.elements_.index_of<T>());
    }

    /// Reorders each table that has a `Pose`, so that entities which are near each other lie together in
    /// memory. It takes effect as a spawn does. Ids stay, and the iteration order changes, which is state.
    void sort_by_position();

    bool alive(Entity id) const { return store_.alive(id); }
    /// One more than the highest `Entity::index` in use, for a service that keeps an array by it.
    std::uint32_t index_count() const { return store_.index_count(); }

    /// Null if the entity is gone or lacks the element.
    template <class T>
    T* get(Entity id) {
        return reinterpret_cast<T*>(store_.find(id, rules_.elements_.index_of<T>(), sizeof(T)));
    }
    template <class T>
    const T* get(Entity id) const {
        return const_cast<World*>(this)->get<T>(id);
    }

    template <class T>
    bool has(Entity id) const {
        return get<T>(id) != nullptr;
    }

    /// As `get`, by an index into `Rules::elements`, for code that knows elements only by their field lists.
    void* get(Entity id, std::uint32_t element) {
        return store_.find(id, element, rules_.elements_[element].info.size);
    }
    const void* get(Entity id, std::uint32_t element) const {
        return const_cast<World*>(this)->get(id, element);
    }

    /// Calls `function([Entity,] Elements&...)` for each entity that has them all, in iteration order.
    /// An element given as a pointer, such as `const Armour*`, is optional and may be null.
    template <class... Elements, class Function>
    void each(Function&& function) {
        detail::for_each<Elements...>(rules_.elements_, store_, function);
    }
    template <class... Elements, class Function>
    void each(Function&& function) const {
        detail::for_each<detail::ReadOnly<Elements>...>(rules_.elements_, store_, function);
    }

    /// Calls `function(ids, Elements*...)` with the columns of each table that `each` would visit, for loops
    /// of your own. The column of an optional element may be null.
    template <class... Elements, class Function>
    void each_table(Function&& function) {
        detail::for_each_table<Elements...>(rules_.elements_, store_, function);
    }
    template <class... Elements, class Function>
    void each_table(Function&& function) const {
        detail::for_each_table<detail::ReadOnly<Elements>...>(rules_.elements_, store_, function);
    }

    /// Calls `function(WorldChunk&, Entity, Elements&...)` as `each` would, in chunks that the executor may
    /// run at once. The function may change the elements that it is given, and read what no call changes; for
    /// anything else it asks the chunk. The result is the same on any number of threads.
    template <class... Elements, class Function>
    void each_parallel(const Function& function) {
        chunks_.run<Elements...>(*this, draw_tick(), function);
    }

    /// As `each_parallel`, for work that is quicker on many entities at once, such as a batch of queries.
    /// `pick(Batch<Item>&, Entity, Elements&...)` adds at most one item for each entity.
    /// `work(WorldChunk&, std::span<const Item>)` gets those of one chunk in order, up to `batch_size` at a
    /// time.
    template <class Item, class... Elements, class Pick, class Work>
    void each_batch(const Pick& pick, const Work& work) {
        chunks_.run_batches<Item, Elements...>(*this, draw_tick(), pick, work);
    }

    /// Calls `task(chunk)` for each number below `count`, perhaps at once: for a service with arrays of its
    /// own.
    void run_chunks(std::uint32_t count, ChunkTask task) const { scheduler_.run(count, task); }

    /// Whether they may, so that a service can skip the cost of cutting up its work. No result may depend on
    /// it.
    bool has_executor() const { return scheduler_.has_executor(); }

    /// How many entities have all of these elements.
    template <class... Elements>
    std::uint32_t count() const {
        std::uint32_t total = 0;
        each<Elements...>([&](const Elements&...) { ++total; });
        return total;
    }

    template <class T>
    T& global() {
        return static_cast<detail::GlobalOf<T>&>(*globals_[rules_.globals_.index_of<T>()]).value;
    }
    template <class T>
    const T& global() const {
        return const_cast<World*>(this)->global<T>();
    }

    /// A service is not state, so even a constant world may update its caches.
    template <class T>
    T& service() const {
        const std::uint32_t index = rules_.services_.index_of<T>();
        LOCKSTEP_ASSERT(index < services_.size(), "a service can use only those that were added before it");
        return *static_cast<T*>(services_[index].get());
    }

    /// Delivers the event after the running system, in the order sent, unless the target is gone by then.
    /// With no target, it reaches only handlers that ask for no element.
    template <class Event>
    void send(Entity target, const Event& event) {
        send_after(0, target, event);
    }

    /// A timer: delivers the event before the first system of the step that is `ticks` later. Timers are
    /// state.
    template <class Event>
    void send_after(Tick ticks, Entity target, const Event& event) {
        send_after(ticks, target, rules_.events_.index_of<Event>(), &event);
    }
    /// The same by an index into `Rules::events`.
    void send_after(Tick ticks, Entity target, std::uint32_t type, const void* event);

    /// Stops the target's timers of one type.
    template <class Event>
    void cancel(Entity target) {
        scheduler_.expect_idle();
        timers_.cancel(target, rules_.events_.index_of<Event>());
    }

    /// Puts a cosmetic event in this step's scene. It is not state, and no rule can read it.
    void show(Label name, Entity entity, Vec3 position, std::span<const EventDatum> data = {}) {
        scheduler_.expect_idle();
        shown_.add_event(name, entity, position, data);
    }
    void show(Label name, Entity entity, Vec3 position, std::initializer_list<EventDatum> data) {
        show(name, entity, position, std::span(data.begin(), data.size()));
    }

    /// Draws keyed by seed, stream, tick, entity and draw number, so that no entity disturbs another's.
    EntityRandom random(Label stream, Entity entity = {});

    /// Outside a step, as in a test: makes pending changes and delivers pending events.
    void settle();

    Tick tick() const override { return tick_; }
    void step(const TickInput& input) override;
    Hash hash() const override;
    void think() override;
    void set_executor(Executor* executor) override { scheduler_.set_executor(executor); }
    Abilities abilities() const override;
    Schema schema() const override;
    std::uint64_t schema_revision() const override;
    Snapshot constants() const override;
    void save(Bytes& out) const override;
    void restore(ByteView state) override;
    void migrate(const Value& state) override;
    /// Asks each element, global and timer, and each record inside them, that has a `validate` of its own.
    void validate() const override;
    void scene(Scene& out) const override;
    void bot(std::uint32_t player, Random& random, TickInput& input) const override;
    void probe(Random& random) const override;
    Violations violations() const override;
    std::vector<RuleEvent> events() const override;

private:
    struct BoundHandler {
        const Rules::EventHandler* handler;
        std::uint32_t element;
    };

    struct Delivery {
        std::uint32_t type;
        Entity target;
    };

    template <class T>
    void add_part(Blueprint& values, const T& element) const {
        if constexpr (std::is_same_v<T, Blueprint>) {
            values.add(element);
        } else {
            values.add(rules_.elements_.index_of<T>(), &element, sizeof(T));
        }
    }

    detail::ChangeBuffer& changes() {
        scheduler_.expect_idle();
        return changes_;
    }
    /// Draws are keyed by the tick that they help to make, which keeps the start's apart from the first
    /// step's.
    Tick draw_tick() const { return started_ ? tick_ + 1 : 0; }
    void take_effect();
    /// In a checked build.
    void expect_no_nan(std::string_view system) const;
    void deliver(const detail::EventQueue::Event& event);
    void write(Sink& sink) const;
    void forget_step();

    Rules rules_;
    Setup setup_;
    NameTable names_;
    std::vector<std::vector<BoundHandler>> handlers_;

    // The state.
    Tick tick_ = 0;
    detail::Streams streams_;
    std::vector<std::unique_ptr<detail::Global>> globals_;
    detail::EventQueue timers_;
    detail::EntityStore store_;

    // The step in progress.
    const TickInput* input_ = nullptr;
    mutable detail::ChunkScheduler scheduler_;
    detail::Chunks<World> chunks_;
    Plan plan_;
    detail::ChangeBuffer changes_;
    detail::EventQueue sent_;
    detail::EventQueue delivering_;
    Scene shown_;
    std::vector<Delivery> delivered_;

    bool started_ = false;
    std::uint64_t revision_ = 0;
    mutable std::optional<bool> types_are_fixed_;
    std::vector<std::shared_ptr<void>> services_;
};

/// The game that runs `rules` in a `World`, and whose controls are the fields of `Pad`.
template <class Pad>
Game make_game(GameInfo info, Rules rules) {
    info.controls = controls_of<Pad>();
    rules.join(info);
    // A game that reads content, and has none built in, starts from an empty file.
    if (rules.has_service<Content>() && info.content.empty()) info.content["content.toml"] = "";
    auto shared = std::make_shared<const Rules>(std::move(rules));
    return {.info = std::move(info),
            .create = [shared](const Setup& setup) { return std::make_unique<World>(*shared, setup); },
            .rules = shared};
}

}  // namespace lockstep
