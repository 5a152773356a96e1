#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <lockstep/sim/base/call_site.hpp>
#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/fields/plain_type.hpp>
#include <lockstep/sim/fields/validator.hpp>
#include <lockstep/sim/game.hpp>
#include <lockstep/sim/world/catalog.hpp>
#include <lockstep/sim/world/event_queue.hpp>
#include <lockstep/sim/world/field_bounds.hpp>
#include <lockstep/sim/world/global.hpp>

namespace lockstep {

class Plan;
class Random;
class Scene;
class TickInput;
class World;

/// What a game on `World` is made of: the types of its state and the functions that change it.
/// Names appear in dumps and content, and those of elements and events also enter the hash.
class Rules {
public:
    using Function = std::function<void(World&)>;
    using ThinkFunction = std::function<void(const World&, Plan&)>;
    /// `type` is an index into `events()`.
    using EventObserver = std::function<void(World&, Entity target, std::uint32_t type, const void* event)>;
    using SceneFunction = std::function<void(const World&, Scene&)>;
    using ProbeFunction = std::function<void(const World&, Random&)>;
    using Complain = std::function<void(Entity entity, std::string detail)>;
    using InvariantFunction = std::function<void(const World&, const Complain&)>;
    using ContentCheck = std::function<void(const void* element, const Rules&)>;
    using BotFunction = std::function<void(const World&, std::uint32_t player, Random&, TickInput&)>;

    // Whatever needs no type is out of line, which keeps a file of rules quick to compile.
    Rules();
    Rules(const Rules& other);
    Rules(Rules&& other) noexcept;
    Rules& operator=(const Rules& other);
    Rules& operator=(Rules&& other) noexcept;
    ~Rules();

    /// True only the first time for each `module`, so that a function that adds one may be called by all who
    /// need it.
    bool first_use(Label module);

    /// Plain data that entities may have.
    template <class T>
    void element(Label name) {
        add_plain(elements_, name, detail::type_key<T>, plain_type<T>(), validate_each<T>);
    }

    /// Plain data that may be sent to entities.
    template <class T>
    void event(Label name) {
        static_assert(alignof(T) <= detail::EventQueue::alignment,
                      "Lockstep: an event cannot be over-aligned.");
        add_plain(events_, name, detail::type_key<T>, plain_type<T>(), validate_each<T>);
    }

    /// Declares a name that is passed to `World::show`, so that a case can tell its absence from a typo.
    void cosmetic_event(Label name);

    /// Constants that a resource gives, shared by its entities; they are not state. One that has the name of
    /// an element shares that element's table in content files. See docs/reference/content.md.
    template <class T>
    void spec(Label name) {
        add_plain(specs_, name, detail::type_key<T>, plain_type<T>());
    }

    /// Constants of a whole match, from the content's table of that name.
    template <class T>
    void settings(Label name = "settings") {
        add_plain(settings_, name, detail::type_key<T>, plain_type<T>());
    }

    /// Makes content keep a numeric field, such as "Weapon.damage" or "settings.units", within a range.
    void bounds(std::string field, FieldBound least, FieldBound most);

    /// For a limit that depends on several fields: `check(const T&, const Rules&)` throws `Error` to refuse
    /// an element as a resource or a placement gives it.
    template <class T, class Check>
    void check_content(Check check) {
        content_checks_.emplace_back(&detail::type_key<T>, [check](const void* element, const Rules& rules) {
            check(*static_cast<const T*>(element), rules);
        });
    }

    /// Says which revision of a part the game is made of; see `GameInfo::revisions`.
    void revision(std::string part, Revision revision);

    /// Adds to `GameInfo::content_kinds`.
    void content_kind(std::string ending);

    /// Adds a library that decides play, such as "Lua 5.4.4", to `GameInfo::build`.
    void library(std::string release);

    /// Makes these the rules of `game`: they take its tick rate, and add to it what they have declared.
    void join(GameInfo& game);

    /// That of the game, once these rules have joined one.
    std::optional<std::uint32_t> tick_rate() const { return tick_rate_; }

    /// State that exists once in a world. It may hold strings and ordered containers.
    template <class T>
    void global(Label name) {
        add_global(name, detail::type_key<T>, detail::GlobalOf<T>::create, validate_each<T>);
    }

    /// Something that is not state: constants read from the setup, or a cache that never changes a result.
    /// Each world makes one from `const World&` and `options` before it starts, in the order of adding.
    template <class T, class... Options>
    void service(Options... options) {
        add_service(detail::type_key<T>,
                    [... options = std::move(options)](const World& world) -> std::shared_ptr<void> {
                        return std::make_shared<T>(world, options...);
                    });
    }

    /// A random stream, for `World::random`. Like the name of a type, its name has no dot, bracket or space.
    void stream(Label name);
    /// Text that the state holds as a `Name`, so that dumps and scenes can show it.
    Name name(Label text) { return names_.add(text); }

    /// Builds the state of tick 0. Several run in the order added, like systems.
    void start(Function function);
    /// Part of the AI phase, which reads the state as the last step left it, and runs before or at the start
    /// of the next. All such functions see that same state.
    void think(Label name, ThinkFunction function, CallSite site = CallSite::here());
    /// Runs on every step, after the systems that were added before it.
    void system(Label name, Function function, CallSite site = CallSite::here());

    /// Calls `handler(World&, Entity target, const Event&)` for each such event. Handlers run in the order
    /// added.
    template <class Event, class Handler>
    void on(Handler handler) {
        add_handler({&detail::type_key<Event>, nullptr,
                     [handler](World& world, Entity target, void*, const void* event) {
                         handler(world, target, *static_cast<const Event*>(event));
                     }});
    }

    /// Calls `handler(World&, Entity target, Element&, const Event&)` when the target has that element.
    template <class Event, class Element, class Handler>
    void on(Handler handler) {
        add_handler({&detail::type_key<Event>, &detail::type_key<std::remove_const_t<Element>>,
                     [handler](World& world, Entity target, void* element, const void* event) {
                         handler(world, target, *static_cast<Element*>(element),
                                 *static_cast<const Event*>(event));
                     }});
    }

    /// Calls `observer` for every event that is delivered, after its handlers and before their changes take
    /// effect.
    void on_any(EventObserver observer);

    /// Adds to the scene, after the functions that were added before it.
    void scene(SceneFunction function);
    /// Plays for a player when there is no recorded input; see `Simulation::bot`.
    void bot(BotFunction function);

    /// Asks random read-only questions of a service; see `Simulation::probe`.
    void probe(ProbeFunction function);

    /// Runs before every parallel loop, so that a service can bring a cache up to date while it is alone.
    void before_parallel(std::function<void(const World&)> function);

    /// Something that must hold on every tick: `function` complains of each place where it does not. Tests
    /// and fuzzing check it; play does not.
    void invariant(Label name, InvariantFunction function);

    /// A copy that makes an empty world, in which a tool can spawn things to look at.
    Rules without_starts() const;
    template <class T>
    bool has_service() const {
        return services_.find<T>().has_value();
    }

    const Catalog<PlainType>& elements() const { return elements_; }
    const Catalog<PlainType>& events() const { return events_; }
    const Catalog<PlainType>& specs() const { return specs_; }
    const Catalog<PlainType>& all_settings() const { return settings_; }
    const std::map<std::string, FieldBounds>& all_bounds() const { return bounds_; }
    /// In the order added. The last for a type counts.
    const std::vector<std::pair<const detail::TypeKey*, ContentCheck>>& content_checks() const {
        return content_checks_;
    }

private:
    friend class World;

    template <class Run>
    struct System {
        std::string name;
        Run run;
        CallSite site;
    };

    struct EventHandler {
        const detail::TypeKey* event;
        const detail::TypeKey* element;
        std::function<void(World&, Entity target, void* element, const void* event)> run;
    };

    /// Walks an array, and counts the values that pass.
    using Validate = void (*)(detail::Validator<true>&, const void* values, std::size_t count,
                              std::size_t& passed);

    struct TypeValidator {
        const detail::TypeKey* key;
        Validate run;
    };

    using ServiceFactory = std::function<std::shared_ptr<void>(const World&)>;

    template <class T>
    static void validate_each(detail::Validator<true>& archive, const void* values, std::size_t count,
                              std::size_t& passed) {
        for (; passed < count; ++passed) archive.visit(const_cast<T&>(static_cast<const T*>(values)[passed]));
    }

    void add_plain(Catalog<PlainType>& catalog, Label name, const detail::TypeKey& key, const PlainType& type,
                   Validate validate = nullptr);
    void add_global(Label name, const detail::TypeKey& key, std::unique_ptr<detail::Global> (*create)(),
                    Validate validate);
    void add_handler(EventHandler handler);
    void assert_new_system(Label name) const;
    void add_service(const detail::TypeKey& key, ServiceFactory create);

    Catalog<PlainType> elements_;
    Catalog<PlainType> events_;
    Catalog<PlainType> specs_;
    Catalog<PlainType> settings_;
    Catalog<std::unique_ptr<detail::Global> (*)()> globals_;
    Catalog<ServiceFactory> services_;
    std::map<std::string, FieldBounds> bounds_;
    std::vector<std::pair<const detail::TypeKey*, ContentCheck>> content_checks_;
    std::optional<std::uint32_t> tick_rate_;
    Revisions revisions_;
    std::set<std::string> content_kinds_;
    std::set<std::string> libraries_;
    std::set<std::string> cosmetic_events_;
    std::set<std::string> modules_;
    std::set<std::string> streams_;
    NameTable names_;
    std::vector<Function> starts_;
    std::vector<System<ThinkFunction>> thinkers_;
    std::vector<System<Function>> systems_;
    std::vector<EventHandler> handlers_;
    std::vector<EventObserver> observers_;
    std::vector<SceneFunction> scenes_;
    std::vector<ProbeFunction> probes_;
    std::vector<System<InvariantFunction>> invariants_;
    std::vector<TypeValidator> validators_;
    std::vector<std::function<void(const World&)>> preparers_;
    BotFunction bot_;
};

}  // namespace lockstep
