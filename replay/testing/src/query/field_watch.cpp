#include "query/field_watch.hpp"

#include <algorithm>
#include <set>

#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content/resource.hpp>

#include "cases/condition.hpp"
#include "cases/toml_values.hpp"

namespace lockstep::query {
namespace {

std::string_view as_letters(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace

FieldWatch::FieldWatch(FieldQuestion question, cases::TickView& first)
    : asked_path_(question.path), path_(question.path), value_(std::move(question.value)), key_(path_) {
    if (!first.abilities().fields) throw Error("the game does not list its fields");
    const Selector selector = start_in_entities(std::move(question.entities), first);
    if (!selector.empty() && !first.state_roles().entities_type)
        throw Error(
            "the game's state has no entities; pick none, and give the path from the top of the state");
    if (!selector.empty()) {
        if (path_.steps().empty()) throw Error(question.path + " is a whole entity; name one of its fields");
        unconfirmed_names_ = entities_.emplace(selector, false).check(first);
    }
    type_.attempt(first, [&] { return check_type(first); });
}

bool FieldWatch::check_type(cases::TickView& view) {
    const Schema& schema = view.schema();
    const Type* type =
        path_.type_in(schema, entities_ ? view.state_roles().entities_type.value() : schema.root());
    if (type == nullptr) return false;
    for (std::string& name : cases::check_condition(value_, schema, *type, asked_path_))
        unconfirmed_names_.push_back(std::move(name));
    return true;
}

/// A path from the top that leads into entities, or one that starts with an element, becomes a selector and a
/// path from there. So those entities are read as quickly as picked ones, and are named in the same way.
Selector FieldWatch::start_in_entities(Selector selector, cases::TickView& view) {
    using Sort = FieldPath::Step::Sort;
    const StateRoles& layout = view.state_roles();
    if (!layout.entities_type) return selector;
    const std::vector<FieldPath::Step> steps = path_.steps();
    const FieldPath home(layout.entities_path);
    std::size_t at = home.steps().size();
    const auto same_name = [](const FieldPath::Step& a, const FieldPath::Step& b) {
        return a.sort == b.sort && a.text == b.text;
    };
    if (steps.size() > at && std::equal(home.steps().begin(), home.steps().end(), steps.begin(), same_name)) {
        path_.type_in(view.schema(), view.schema().root());
        if (steps[at].sort == Sort::key) selector.id = steps[at].index;
        if (steps[at].sort != Sort::name) ++at;
        path_ = path_.after(at);
    } else if (!selector.empty() || steps.empty() || view.state()->field(steps[0].text) ||
               view.schema().types[*layout.entities_type].member(steps[0].text) == nullptr) {
        return selector;
    }
    if (selector.empty() && !path_.steps().empty()) selector.with = path_.steps()[0].text;
    return selector;
}

void FieldWatch::search(cases::TickView& view) {
    type_.attempt(view, [&] { return check_type(view); });
    if (entities_) entities_->search(view);
    if (!entities_ && !key_.found()) key_.note(path_.follow(*view.state()));
}

void FieldWatch::expect_found(cases::TickView& view) const {
    if (entities_) entities_->expect_seen();
    if (!entities_) key_.expect_found();
    type_.expect_known(asked_path_);
    // A plain struct keeps no text for its names.
    if (!view.world()) return;
    for (const std::string& name : unconfirmed_names_) {
        if (view.text_of(Name(name)) != name)
            throw Error("the match knows no name " + cases::quote(name) + "; " +
                        suggest(name, view.known_names()));
    }
}

void FieldWatch::read(cases::TickView& view, const Report& report) {
    const Tick tick = view.tick();
    if (!entities_) return report_changes(path_.follow(*view.state()), seen_, {tick}, report);
    ++round_;
    unpicked_ = filled_;
    entities_->for_each_picked(view, [&](const EntityTable& table, cases::EntityQuery::Rows rows) {
        read_table(table, rows, tick, report);
    });
    for (std::uint32_t index = 0; unpicked_ != 0 && index < slots_.size(); ++index) {
        if (slots_[index].id && slots_[index].round != round_) report_gone(index, tick, report);
    }
}

void FieldWatch::read_once(cases::TickView& view, const Report& report) {
    bool found = false;
    read(view, [&](const Finding& finding) {
        found = true;
        report(finding);
    });
    if (!found && value_.empty()) report({.tick = view.tick(), .name = asked_path_});
}

// Most entities are as they were, and for those this only compares a few bytes. The path is followed, and its
// text made, only for the rest.
void FieldWatch::read_table(const EntityTable& table, cases::EntityQuery::Rows rows, Tick tick,
                            const Report& report) {
    const std::string& element = path_.steps()[0].text;
    const std::optional<ValueList> cells = table.column(element);
    if (!cells) return;
    if (!cells->parts_like((*cells)[0])) stretch_.emplace(0, SIZE_MAX);
    for (const std::uint32_t row : rows) {
        const Entity id = table.id(row);
        if (!id || id.index >= limits::entities)
            throw Error("the state has an entity whose id is out of range");
        if (id.index >= slots_.size()) {
            slots_.resize(id.index + 1);
            details_.resize(id.index + 1);
        }
        Slot& slot = slots_[id.index];
        if (slot.id && slot.id != id) report_gone(id.index, tick, report);
        const Value cell = (*cells)[row];
        const std::string_view bytes = as_letters(watched_bytes(cell));
        const bool known = slot.id == id;
        known ? --unpicked_ : ++filled_;
        slot.round = round_;
        if (known && slot.bytes == bytes) continue;
        slot.id = id;
        slot.bytes = bytes;
        Details& details = details_[id.index];
        if (!known) details.kind = placed_resource_name(entity_label(table.entity(row)));
        report_changes(path_.follow(std::vector<Field>{{element, cell}}), details.seen,
                       {tick, id, details.kind}, report);
    }
}

ByteView FieldWatch::watched_bytes(const Value& cell) {
    if (!stretch_) {
        std::size_t low = cell.bytes().size();
        std::size_t high = 0;
        for (const PathMatch& match : path_.after(1).follow(cell)) {
            const ByteView part = match.value.value_or(cell).bytes();
            low = std::min(low, static_cast<std::size_t>(part.data() - cell.bytes().data()));
            high = std::max(high, static_cast<std::size_t>(part.data() + part.size() - cell.bytes().data()));
        }
        stretch_.emplace(std::min(low, high), high);
    }
    const std::size_t end = std::min(stretch_->second, cell.bytes().size());
    return cell.bytes().first(end).subspan(std::min(stretch_->first, end));
}

void FieldWatch::report_gone(std::uint32_t index, Tick tick, const Report& report) {
    report_changes({}, details_[index].seen,
                   {tick, std::exchange(slots_[index].id, {}), details_[index].kind}, report);
    --filled_;
    --unpicked_;
}

void FieldWatch::report_changes(const std::vector<PathMatch>& matches, std::vector<Seen>& seen,
                                Finding finding, const Report& report) const {
    const auto tell = [&](const std::string& path, const std::optional<Value>& value) {
        finding.name = path;
        finding.value = value;
        if (value_.empty() || (value && cases::fits(*value, value_))) report(finding);
    };
    const auto same_place = [](const PathMatch& match, const Seen& old) {
        return match.value && match.path == old.path;
    };
    if (std::ranges::equal(matches, seen, same_place)) {
        for (std::size_t i = 0; i < seen.size(); ++i) {
            if (seen[i].bytes == as_letters(matches[i].value->bytes())) continue;
            seen[i].bytes = as_letters(matches[i].value->bytes());
            tell(seen[i].path, matches[i].value);
        }
        return;
    }
    // Items have come or gone, so they are matched by their paths. Those of a multimap may share one.
    std::multimap<std::string, std::string> before;
    for (Seen& old : seen) before.emplace(std::move(old.path), std::move(old.bytes));
    seen.clear();
    for (const PathMatch& match : matches) {
        if (!match.value) continue;
        seen.push_back({match.path, std::string(as_letters(match.value->bytes()))});
        const auto old = before.lower_bound(match.path);
        const bool was_there = old != before.end() && old->first == match.path;
        if (!was_there || old->second != seen.back().bytes) tell(match.path, match.value);
        if (was_there) before.erase(old);
    }
    for (const auto& [path, bytes] : before) tell(path, std::nullopt);
}

}  // namespace lockstep::query
