#include "cases/predicate.hpp"

#include <algorithm>

#include <lockstep/replay/state/exact_text.hpp>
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
void note_finding(Evaluation& evaluation, bool holds, Describe describe) {
    std::optional<std::string>& finding = holds ? evaluation.fit : evaluation.misfit;
    if (!finding) finding = describe();
}

}  // namespace

void expect_events(const Abilities& abilities) {
    if (!abilities.events && !abilities.scene) throw Error("the game reports no events, and has no scene");
}

void expect_known_event(const std::string& name, const std::set<std::string>& known) {
    if (known.contains(name)) return;
    throw Error("the event " + quote(name) + " neither happens nor is declared by the game; " +
                suggest(name, std::vector(known.begin(), known.end())));
}

Predicate::Predicate(const Expectation& expectation, const std::vector<std::string>& game_events)
    : expectation_(expectation),
      query_(expectation.entities, counts_entities(expectation)),
      known_events_(game_events.begin(), game_events.end()) {
    if (!expectation.field.empty()) key_.emplace(path_.emplace(expectation.field));
    if (expectation.state.empty() && expectation.event.empty() && expectation.count.empty() &&
        (!path_ || expectation.value.empty()))
        throw Error("this expectation checks nothing");
    check_count(expectation.count);
}

void Predicate::check(TickView& view) {
    unconfirmed_names_ = query_.check(view);
    if (path_) return type_.attempt(view, [&] { return check_field(view); });
    const Abilities& abilities = view.abilities();
    if (!expectation_.event.empty()) {
        expect_events(abilities);
    } else if (!abilities.scene && !view.state_roles().entities_type) {
        throw Error("the game has no entities, in its state or in a scene");
    }
    if (!expectation_.state.empty()) unconfirmed_names_.push_back(expectation_.state);
}

bool Predicate::check_field(TickView& view) {
    const FieldPath path(expectation_.field);
    if (!view.abilities().fields) throw Error("the game does not list its fields");
    const Schema& schema = view.schema();
    const std::optional<TypeId> top =
        expectation_.entities.empty() ? schema.root() : view.state_roles().entities_type;
    if (!top)
        throw Error(
            "the game's state has no entities; pick none, and give the path from the top of the state");
    const Type* type = path.type_in(schema, *top);
    if (type == nullptr) return false;
    const std::vector<std::string> names =
        check_condition(expectation_.value, schema, *type, expectation_.field);
    unconfirmed_names_.insert(unconfirmed_names_.end(), names.begin(), names.end());
    const Kind kind = held_type(schema, *type).kind;
    if (!expectation_.count.empty() && (kind < Kind::array || kind == Kind::choice))
        throw Error(expectation_.field + " is not a list, so it has no count");
    return true;
}

void Predicate::search_key(const FieldPath& path, KeySpellingCheck& key, TickView& view) const {
    if (expectation_.entities.empty()) return key.note(path.follow(view.fields()));
    for (const EntityFields& entity : view.entities()) key.note(path.follow(entity.elements));
}

void Predicate::search(TickView& view) {
    query_.search(view);
    if (path_) type_.attempt(view, [&] { return check_field(view); });
    if (path_ && key_ && !key_->found()) search_key(*path_, *key_, view);
    std::erase_if(unconfirmed_names_, [&](const std::string& name) {
        if (view.text_of(Name(name)) == name) return true;
        if (!path_ || !expectation_.entities.empty()) return false;
        // A plain struct keeps no text for its names.
        const std::vector<PathMatch> found = path_->follow(view.fields());
        return std::any_of(found.begin(), found.end(), [&](const PathMatch& match) {
            return match.value && fits(*match.value, {.is = Literal{name, true}});
        });
    });
    if (expectation_.event.empty() || known_events_.contains(expectation_.event)) return;
    for (const RuleEvent& event : view.rule_events()) known_events_.insert(event.name);
    for (const SceneEvent& event : view.scene().events)
        known_events_.emplace(view.scene().names.text(event.name));
}

void Predicate::expect_field_known() const {
    if (path_) type_.expect_known(expectation_.field);
}

void Predicate::expect_found(TickView& view) const {
    type_.expect_no_refusal();
    query_.expect_seen();
    // Any other absent key makes the expectation fail, which is what a change of play should do.
    if (key_ && key_->is_mistyped()) key_->expect_found();
    if (!unconfirmed_names_.empty()) {
        const std::string& name = unconfirmed_names_.front();
        const char* what = name == expectation_.entities.resource ? "resource " : "name ";
        throw Error("the match knows no " + std::string(name == expectation_.state ? "state " : what) +
                    quote(name) + "; " + suggest(name, view.known_names()));
    }
    if (!expectation_.event.empty()) expect_known_event(expectation_.event, known_events_);
}

void Predicate::prepare(TickView& view) {
    if (expectation_.event.empty() || expectation_.entities.empty()) return;
    picked_before_.clear();
    for (const Entity id : query_.pick_ids(view)) picked_before_.insert(id);
}

bool Predicate::holds(const Evaluation& evaluation) const {
    if (!expectation_.event.empty() && !expectation_.count.empty())
        return count_fits(evaluation.events, expectation_.count);
    return evaluation.fit && !evaluation.misfit;
}

Evaluation Predicate::read(TickView& view) {
    if (!expectation_.event.empty()) return read_events(view);
    if (!expectation_.state.empty()) return read_state(view);
    Evaluation evaluation;
    if (!path_) {
        const std::size_t count = query_.pick_ids(view).size();
        note_finding(evaluation, count_fits(count, expectation_.count),
                     [&] { return "the count is " + std::to_string(count); });
    } else if (expectation_.entities.empty()) {
        read_field(path_->follow(view.fields()), "", evaluation);
    } else {
        for (const EntityFields& entity : query_.pick(view))
            read_field(path_->follow(entity.elements), " of " + to_text(entity.id), evaluation);
    }
    return evaluation;
}

void Predicate::read_field(const std::vector<PathMatch>& found, const std::string& owner,
                           Evaluation& evaluation) const {
    for (const PathMatch& match : found) {
        const std::string field = detail::printable_path(match.path) + owner;
        if (!match.value) {
            note_finding(evaluation, false, [&] { return "there is no " + field; });
            continue;
        }
        const Value& value = *match.value;
        evaluation.has_value = true;
        if (expectation_.count.empty()) {
            note_finding(evaluation, fits(value, expectation_.value),
                         [&] { return field + " is " + to_text(value); });
        } else {
            const std::size_t length = length_of(value);
            note_finding(evaluation, count_fits(length, expectation_.count),
                         [&] { return "the length of " + field + " is " + std::to_string(length); });
        }
    }
}

Evaluation Predicate::read_state(TickView& view) const {
    const bool wanted = !expectation_.value.is || expectation_.value.is->text != "false";
    Evaluation evaluation;
    for (const EntityFields& entity : query_.pick(view)) {
        const std::vector<Name> states = view.states_of(entity);
        evaluation.has_value |= view.can_have_states(entity);
        const bool present =
            std::find(states.begin(), states.end(), Name(expectation_.state)) != states.end();
        note_finding(evaluation, present == wanted, [&] {
            std::string names;
            for (const Name state : states)
                names += (names.empty() ? "\"" : ", \"") + detail::escape_text(view.text_of(state)) + '"';
            return to_text(entity.id) + (states.empty() ? " is in no state" : " is in state " + names);
        });
    }
    return evaluation;
}

Evaluation Predicate::read_events(TickView& view) {
    const std::set<Entity> earlier = picked_before_;
    prepare(view);
    Evaluation evaluation;
    const auto counts = [&](Entity entity) {
        if (!expectation_.entities.empty() && !earlier.contains(entity) && !picked_before_.contains(entity))
            return false;
        note_finding(evaluation, true,
                     [&] { return entity ? "it happens to " + to_text(entity) : "it happens"; });
        return true;
    };
    std::uint64_t ruled = 0;
    std::uint64_t shown = 0;
    const Name name(expectation_.event);
    for (const RuleEvent& event : view.rule_events()) {
        if (event.name == expectation_.event && counts(event.target)) ++ruled;
    }
    for (const SceneEvent& event : view.scene().events) {
        if (event.name == name && counts(event.entity)) ++shown;
    }
    // A game may show a rule event under the same name, and that is still one event.
    evaluation.events = std::max(ruled, shown);
    if (evaluation.events == 0) evaluation.misfit = "it does not happen";
    return evaluation;
}

}  // namespace lockstep::cases
