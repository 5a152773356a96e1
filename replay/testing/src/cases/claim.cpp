#include "cases/claim.hpp"

#include <algorithm>

#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>

#include "cases/condition.hpp"
#include "cases/toml_values.hpp"
#include "state/unicode.hpp"

namespace lockstep::cases {
namespace {

bool counts_entities(const Expectation& expectation) {
    return expectation.field.empty() && expectation.state.empty() && expectation.event.empty();
}

std::size_t length_of(const Value& list) {
    const std::vector<Value> items = list.items();
    if (list.kind() == Kind::optional) return items.empty() ? 0 : length_of(items[0]);
    return items.size() + list.entities().size();
}

/// Keeps the first finding of each sort, and words only those.
template <class Describe>
void note_finding(Reading& reading, bool holds, Describe describe) {
    std::optional<std::string>& finding = holds ? reading.fit : reading.misfit;
    if (!finding) finding = describe();
}

}  // namespace

Claim::Claim(const Expectation& expectation, const std::vector<std::string>& game_events)
    : expectation_(expectation),
      picker_(expectation.entities, counts_entities(expectation)),
      known_events_(game_events.begin(), game_events.end()) {
    if (!expectation.field.empty()) key_.emplace(path_.emplace(expectation.field));
    if (expectation.state.empty() && expectation.event.empty() && expectation.count.empty() &&
        (!path_ || expectation.value.empty()))
        throw Error("this expectation checks nothing");
    check_count(expectation.count);
}

void Claim::check(Moment& moment) {
    unconfirmed_names_ = picker_.check(moment);
    if (path_) return check_field(moment, *path_);
    const Abilities& abilities = moment.abilities();
    if (!expectation_.event.empty()) {
        if (!abilities.events && !abilities.scene)
            throw Error("the game reports no events, and has no scene");
    } else if (!abilities.scene && moment.entity_type() == nullptr) {
        throw Error("the game has no entities, in its state or in a scene");
    }
    if (!expectation_.state.empty()) unconfirmed_names_.push_back(expectation_.state);
}

void Claim::check_field(Moment& moment, const FieldPath& path) {
    if (!moment.abilities().fields) throw Error("the game does not list its fields");
    const Schema& schema = moment.schema();
    const Type* top = expectation_.entities.empty() ? &schema.types[schema.root()] : moment.entity_type();
    if (top == nullptr)
        throw Error(
            "the game's state has no entities; pick none, and give the path from the top of the state");
    const Type* type = path.type_in(schema, *top);
    if (type == nullptr) return;
    const std::vector<std::string> names =
        check_condition(expectation_.value, schema, *type, expectation_.field);
    unconfirmed_names_.insert(unconfirmed_names_.end(), names.begin(), names.end());
    const Kind kind = held_type(schema, *type).kind;
    if (!expectation_.count.empty() && (kind < Kind::array || kind == Kind::choice))
        throw Error(expectation_.field + " is not a list, so it has no count");
}

void Claim::search_key(const FieldPath& path, KeySearch& key, Moment& moment) const {
    if (expectation_.entities.empty()) return key.note(path.follow(moment.fields()));
    for (const EntityFields& entity : moment.entities()) key.note(path.follow(entity.elements));
}

void Claim::search(Moment& moment) {
    picker_.search(moment);
    if (path_ && key_ && !key_->found()) search_key(*path_, *key_, moment);
    std::erase_if(unconfirmed_names_, [&](const std::string& name) {
        if (moment.text_of(Name(name)) == name) return true;
        if (!path_ || !expectation_.entities.empty()) return false;
        // A plain struct keeps no text for its names.
        const std::vector<Reached> found = path_->follow(moment.fields());
        return std::any_of(found.begin(), found.end(), [&](const Reached& reached) {
            return reached.value && fits(*reached.value, {.is = Literal{name, true}});
        });
    });
    if (expectation_.event.empty() || known_events_.contains(expectation_.event)) return;
    for (const RuleEvent& event : moment.rule_events()) known_events_.insert(event.name);
    for (const SceneEvent& event : moment.scene().events)
        known_events_.emplace(moment.scene().names.text(event.name));
}

void Claim::expect_found(Moment& moment) const {
    picker_.expect_seen();
    // Any other absent key makes the expectation fail, which is what a change of play should do.
    if (key_ && key_->is_mistyped()) key_->expect_found();
    if (!unconfirmed_names_.empty()) {
        const std::string& name = unconfirmed_names_.front();
        const char* what = name == expectation_.entities.resource ? "resource " : "name ";
        throw Error("the match knows no " + std::string(name == expectation_.state ? "state " : what) +
                    quote(name) + "; " + suggest(name, moment.known_names()));
    }
    const std::string& event = expectation_.event;
    if (event.empty() || known_events_.contains(event)) return;
    throw Error("the event " + quote(event) + " neither happens nor is in GameInfo::events; " +
                suggest(event, std::vector(known_events_.begin(), known_events_.end())));
}

void Claim::prepare(Moment& moment) {
    if (expectation_.event.empty() || expectation_.entities.empty()) return;
    picked_before_.clear();
    for (const EntityFields* entity : picker_.pick(moment)) picked_before_.insert(entity->id);
}

Reading Claim::read(Moment& moment) {
    if (!expectation_.event.empty()) return read_events(moment);
    if (!expectation_.state.empty()) return read_state(moment);
    Reading reading;
    if (!path_) {
        const std::size_t count = picker_.pick(moment).size();
        note_finding(reading, count_fits(count, expectation_.count),
                     [&] { return "the count is " + std::to_string(count); });
    } else if (expectation_.entities.empty()) {
        read_field(path_->follow(moment.fields()), "", reading);
    } else {
        for (const EntityFields* entity : picker_.pick(moment))
            read_field(path_->follow(entity->elements), " of " + to_text(entity->id), reading);
    }
    return reading;
}

void Claim::read_field(const std::vector<Reached>& found, const std::string& owner, Reading& reading) const {
    for (const Reached& reached : found) {
        const std::string field = detail::escape_text(reached.path) + owner;
        if (!reached.value) {
            note_finding(reading, false, [&] { return "there is no " + field; });
            continue;
        }
        const Value& value = *reached.value;
        reading.has_value = true;
        if (expectation_.count.empty()) {
            note_finding(reading, fits(value, expectation_.value),
                         [&] { return field + " is " + to_text(value); });
        } else {
            const std::size_t length = length_of(value);
            note_finding(reading, count_fits(length, expectation_.count),
                         [&] { return "the length of " + field + " is " + std::to_string(length); });
        }
    }
}

Reading Claim::read_state(Moment& moment) const {
    const bool wanted = !expectation_.value.is || expectation_.value.is->text != "false";
    Reading reading;
    for (const EntityFields* entity : picker_.pick(moment)) {
        const std::vector<Name> states = moment.states_of(*entity);
        reading.has_value |= moment.can_have_states(*entity);
        const bool present =
            std::find(states.begin(), states.end(), Name(expectation_.state)) != states.end();
        note_finding(reading, present == wanted, [&] {
            std::string names;
            for (const Name state : states)
                names += (names.empty() ? "\"" : ", \"") + detail::escape_text(moment.text_of(state)) + '"';
            return to_text(entity->id) + (states.empty() ? " is in no state" : " is in state " + names);
        });
    }
    return reading;
}

Reading Claim::read_events(Moment& moment) {
    const std::set<Entity> earlier = picked_before_;
    prepare(moment);
    Reading reading;
    const auto counts = [&](Entity entity) {
        if (!expectation_.entities.empty() && !earlier.contains(entity) && !picked_before_.contains(entity))
            return false;
        note_finding(reading, true,
                     [&] { return entity ? "it happens to " + to_text(entity) : "it happens"; });
        return true;
    };
    std::uint64_t ruled = 0;
    std::uint64_t shown = 0;
    const Name name(expectation_.event);
    for (const RuleEvent& event : moment.rule_events()) {
        if (event.name == expectation_.event && counts(event.target)) ++ruled;
    }
    for (const SceneEvent& event : moment.scene().events) {
        if (event.name == name && counts(event.entity)) ++shown;
    }
    // A game may show a rule event under the same name, and that is still one event.
    reading.events = std::max(ruled, shown);
    if (reading.events == 0) reading.misfit = "it does not happen";
    return reading;
}

}  // namespace lockstep::cases
