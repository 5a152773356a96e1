#include "state/reencode.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <lockstep/replay/recording_check.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/world/state_roles.hpp>

namespace lockstep::detail {
namespace {

/// A declaration serves replays of every age, so a path that this schema lacks is no mistake.
std::vector<MemberId> members_at(const Schema& schema, std::string_view path) {
    const std::optional<FieldPath> parsed = FieldPath::parse(path);
    return parsed ? parsed->members_in(schema) : std::vector<MemberId>();
}

/// `FormerFields`, as members of one schema. A declaration then holds wherever its struct is used. Another
/// struct of the same shape shares the type, and is unharmed, since it still has the field under the old
/// name.
struct FormerMembers {
    FormerMembers() = default;
    FormerMembers(const Schema& schema, const FormerFields& former) {
        for (const auto& [path, name] : former.renamed) {
            // The new name may be given as a whole path.
            const std::string parent = path.substr(0, path.rfind('.') + 1);
            const std::string relative = name.starts_with(parent) ? name.substr(parent.size()) : name;
            for (const MemberId& member : members_at(schema, path)) {
                // A schema that has the new name too is from after the rename.
                const std::vector<Member>& siblings = schema.types[member.first].members;
                if (std::ranges::count(siblings, relative, &Member::name) == 0) renamed[member] = relative;
            }
        }
        for (const std::string& path : former.removed) {
            for (const MemberId& member : members_at(schema, path)) removed.insert(member);
        }
    }

    std::map<MemberId, std::string> renamed;
    std::set<MemberId> removed;
};

bool converts(Kind from, Kind to) {
    const auto number = [](Kind kind) {
        return kind == Kind::boolean || is_integer(kind) || kind == Kind::fixed;
    };
    const auto sequence = [](Kind kind) { return kind == Kind::array || kind == Kind::list; };
    return from == to || (number(from) && number(to)) || (sequence(from) && sequence(to));
}

/// Walks the earlier schema, and takes each value from the present state by name. The earlier state, if there
/// is one, is walked alongside as `was`, which is null wherever it has nothing in that place.
///
/// No choice that is made here can cause a false pass: the result counts only if it has the recorded hash,
/// and then it is the recorded state. A poor choice can only fail to find that state.
class Reencoder {
public:
    Reencoder(const Schema& earlier, FormerMembers former, bool same_tick)
        : earlier_(earlier), former_(std::move(former)), same_tick_(same_tick), sink_(result_.bytes) {}

    Reencoded run(const Value& present, const Value* was) && {
        is_world_ = StateRoles(present.schema()).entities_type.has_value();
        write(earlier_.root(), present, was);
        sink_.finish();
        result_.missing = fmt::format("{}", fmt::join(missing_, ", "));
        return std::move(result_);
    }

private:
    /// One element of one entity.
    struct Cell {
        const Value* now = nullptr;
        const Value* was = nullptr;
    };

    struct Row {
        const EntityFields* entity = nullptr;
        std::vector<Cell> cells;
    };

    using Elements = std::vector<std::size_t>;

    /// The order of a `World`'s tables. `std::vector`'s own is wrong on big-endian CPUs in libstdc++ 12.
    struct TableOrder {
        bool operator()(const Elements& a, const Elements& b) const {
            return std::ranges::lexicographical_compare(a, b);
        }
    };

    std::string path() const {
        std::string text;
        for (const std::string_view name : path_) text = schema_path(text, name);
        return text;
    }

    void miss(TypeId id, std::string_view cause) {
        constexpr std::size_t most_named = 8;
        if (missing_.size() < most_named) missing_.insert(fmt::format("{} {}", path(), cause));
        write_zeros(id);
    }

    void guess(std::string_view cause) {
        if (result_.guessed.empty()) result_.guessed = fmt::format("{} {}", path(), cause);
    }

    /// Most of a state has not changed its layout, and is copied whole.
    bool same_layout(TypeId id, const Schema& schema, TypeId other) {
        const auto key = std::tuple(id, &schema, other);
        if (const auto known = same_layouts_.find(key); known != same_layouts_.end()) return known->second;
        const Type& a = earlier_.types[id];
        const Type& b = schema.types[other];
        const auto same_member = [&](const Member& x, const Member& y) {
            return x.name == y.name && same_layout(x.type, schema, y.type);
        };
        const bool same = a.kind == b.kind && a.count == b.count && a.enumerators == b.enumerators &&
                          std::ranges::equal(a.members, b.members, same_member);
        return same_layouts_[key] = same;
    }

    void write(TypeId id, const Value& now, const Value* was) {
        const Type& type = earlier_.types[id];
        if (same_layout(id, now.schema(), now.type_id()))
            return sink_.put_bytes(now.bytes().data(), now.bytes().size());
        if (!converts(now.kind(), type.kind))
            return miss(id, fmt::format("was {} and is {}", to_string(type.kind), to_string(now.kind())));
        if (scalar_size(type.kind) != 0) return write_scalar(id, now);
        if (type.kind == Kind::record) return write_record(id, now, was);
        if (type.kind == Kind::choice) return write_choice(id, now, was);
        if (type.kind == Kind::entities) return write_entities(id, now, was);
        write_items(id, now, was);
    }

    void write_member(const Member& member, const Value& now, const Value* was) {
        path_.push_back(member.name);
        write(member.type, now, was);
        path_.pop_back();
    }

    void write_zeros(TypeId id) {
        const Type& type = earlier_.types[id];
        if (type.kind == Kind::record) {
            for (const Member& member : type.members) write_zeros(member.type);
        } else if (type.kind == Kind::array && !type.members.empty()) {
            // Only a field that is declared to be removed needs its true length; any other proves nothing.
            for (std::uint32_t i = 0; i < type.count && missing_.empty(); ++i)
                write_zeros(type.members[std::min<std::size_t>(i, type.members.size() - 1)].type);
        } else if (type.kind == Kind::choice && !type.members.empty()) {
            sink_.put(Name(type.members[0].name).id());
            write_zeros(type.members[0].type);
        } else {
            const std::uint32_t length_bytes = type.kind == Kind::optional ? 1 : 4;
            write_bits(0, scalar_size(type.kind) != 0 ? scalar_size(type.kind) : length_bytes);
        }
    }

    void write_bits(std::uint64_t bits, std::uint32_t size) {
        for (std::uint32_t i = 0; i < size; ++i) sink_.put(static_cast<std::uint8_t>(bits >> (8 * i)));
    }

    void write_unfit(TypeId id) {
        result_.unfit = true;
        if (scalar_size(earlier_.types[id].kind) != 0) write_zeros(id);
    }

    void write_scalar(TypeId id, const Value& now) {
        const Type& type = earlier_.types[id];
        // An enumerator whose name is new, and whose number was that of one that is gone, has been renamed.
        const auto replaced = [&](const NamedNumber& old) {
            return old.value == now.integer() &&
                   std::ranges::count(now.type().enumerators, old.name, &NamedNumber::name) == 0;
        };
        if (std::ranges::count(type.enumerators, now.text(), &NamedNumber::name) == 0 &&
            is_integer(now.kind()) && std::ranges::any_of(type.enumerators, replaced))
            return write_bits(static_cast<std::uint64_t>(now.integer()), scalar_size(type.kind));
        try {
            write_bits(convert_scalar(now, type, {}), scalar_size(type.kind));
        } catch (const Error&) {
            write_unfit(id);
        }
    }

    /// What `now` calls a member of an element's or an alternative's type; empty if it has no such member.
    std::string_view present_name(MemberId id, const Type& now) const {
        const auto renamed = former_.renamed.find(id);
        if (renamed != former_.renamed.end() && now.member(renamed->second) != nullptr)
            return renamed->second;
        const std::string& name = earlier_.types[id.first].members[id.second].name;
        return now.member(name) != nullptr ? std::string_view(name) : "";
    }

    std::optional<Value> present_field(MemberId id, const Value& record,
                                       const std::vector<Field>& fields) const {
        if (const auto renamed = former_.renamed.find(id); renamed != former_.renamed.end()) {
            // It may have moved into a struct of its own, as `wallet.gold`.
            if (std::optional<Value> field = record.find(renamed->second)) return field;
        }
        const Member& member = earlier_.types[id.first].members[id.second];
        const Value* field = find_field(fields, member.name);
        if (field == nullptr ||
            (former_.removed.contains(id) && !converts(field->kind(), earlier_.types[member.type].kind)))
            return std::nullopt;
        return *field;
    }

    void write_record(TypeId id, const Value& now, const Value* was) {
        const std::vector<Field> fields = now.fields();
        const std::vector<Field> old_fields = was != nullptr ? was->fields() : std::vector<Field>();
        const std::vector<Member>& members = earlier_.types[id].members;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Value* old = find_field(old_fields, members[i].name);
            path_.push_back(members[i].name);
            if (const std::optional<Value> field = present_field({id, i}, now, fields)) {
                write(members[i].type, *field, old);
            } else if (!former_.removed.contains({id, i})) {
                miss(members[i].type, "is gone");
            } else {
                // A field that is removed has often kept one value for a long time.
                if (!same_tick_) guess("is removed, and the hashes cover values of it that are not known");
                old != nullptr ? write(members[i].type, *old, old) : write_zeros(members[i].type);
            }
            path_.pop_back();
        }
    }

    std::optional<std::size_t> earlier_alternative(TypeId id, const Value& choice) const {
        const std::string_view held = choice.fields().front().name;
        for (std::size_t i = 0; i < earlier_.types[id].members.size(); ++i) {
            if (present_name({id, i}, choice.type()) == held) return i;
        }
        return std::nullopt;
    }

    void write_choice(TypeId id, const Value& now, const Value* was) {
        const std::optional<std::size_t> index = earlier_alternative(id, now);
        if (!index) return write_unfit(id);
        const Member& member = earlier_.types[id].members[*index];
        const std::vector<Field> old = was != nullptr ? was->fields() : std::vector<Field>();
        sink_.put(Name(member.name).id());
        write_member(member, now.fields().front().value, find_field(old, member.name));
    }

    /// A timer whose kind of event is new is new state, as a new element is.
    void drop_new_timers(const Type& list, std::vector<Value>& timers) const {
        if (!is_world_ || path_.size() != 1 || path_[0] != "timers" || list.members.size() != 1) return;
        const std::vector<Member>& parts = earlier_.types[list.members[0].type].members;
        const auto part = std::ranges::find(parts, "event", &Member::name);
        std::erase_if(timers, [&](const Value& timer) {
            const std::optional<Value> event = timer.find("event");
            return part != parts.end() && event && event->kind() == Kind::choice &&
                   !earlier_alternative(part->type, *event);
        });
    }

    void write_items(TypeId id, const Value& now, const Value* was) {
        const Type& type = earlier_.types[id];
        std::vector<Value> items = now.items();
        drop_new_timers(type, items);
        if (type.kind == Kind::array) {
            if (now.kind() == Kind::array && items.size() < type.count) return miss(id, "has become shorter");
            if (now.kind() == Kind::list && items.size() != type.count) return write_unfit(id);
            // The further items of an array that has grown are new fields.
            items.erase(items.begin() + type.count, items.end());
        }
        if (type.members.size() != 1 && type.members.size() != items.size()) {
            if (same_tick_) return write_unfit(id);
            // A walk's list that was empty at the start, or one of unlike items. They may well be as they
            // were.
            guess("has items that the replay's field list does not describe");
            return sink_.put_bytes(now.bytes().data(), now.bytes().size());
        }
        if (type.kind != Kind::array) write_bits(items.size(), type.kind == Kind::optional ? 1 : 4);
        const std::vector<Value> old = was != nullptr ? was->items() : std::vector<Value>();
        for (std::size_t i = 0; i < items.size(); ++i) {
            write_member(type.members[type.members.size() == 1 ? 0 : i], items[i],
                         old.empty() ? nullptr : &old[std::min(i, old.size() - 1)]);
        }
    }

    /// For each earlier element, its present name; empty if it is gone.
    std::vector<std::string_view> present_elements(TypeId id, const Type& now) {
        std::vector<std::string_view> names;
        const std::vector<Member>& elements = earlier_.types[id].members;
        for (std::size_t i = 0; i < elements.size(); ++i) {
            if (!names.emplace_back(present_name({id, i}, now)).empty()) continue;
            // Whether any entity had it, only the hash can tell.
            path_.push_back(elements[i].name);
            if (!former_.removed.contains({id, i})) {
                guess("is gone");
            } else if (!same_tick_) {
                guess("is removed, and the hashes cover values of it that are not known");
            }
            path_.pop_back();
        }
        return names;
    }

    /// A `World` keeps a table for each combination of elements, and the order of its rows follows from the
    /// history of that table. So the old order is known while every old table is still one table. Otherwise
    /// it comes from the earlier state, or is guessed to be that of the ids, as it is until an entity leaves.
    void restore_row_order(std::vector<Row>& rows, bool lost_elements,
                           const std::map<Entity, const EntityFields*>& old) {
        const auto in_first_table = [&](const Row& row) {
            return std::ranges::equal(row.entity->elements, rows.front().entity->elements, {}, &Field::name,
                                      &Field::name);
        };
        if (!lost_elements && std::ranges::all_of(rows, in_first_table)) return;
        if (!same_tick_) {
            guess("of one table now have different elements, so their old order is not known");
            if (!lost_elements)
                std::ranges::stable_sort(rows, {}, [](const Row& row) { return row.entity->id.index; });
            return;
        }
        // The earlier entities lie in one array, so their addresses give their order.
        std::ranges::stable_sort(rows, {}, [&](const Row& row) {
            const auto found = old.find(row.entity->id);
            return found != old.end() ? found->second : nullptr;
        });
    }

    void write_entities(TypeId id, const Value& now, const Value* was) {
        const std::vector<Member>& elements = earlier_.types[id].members;
        const std::vector<std::string_view> names = present_elements(id, now.type());
        const std::vector<EntityFields> entities = now.entities();
        const std::vector<EntityFields> old_entities =
            was != nullptr ? was->entities() : std::vector<EntityFields>();
        std::map<Entity, const EntityFields*> old;
        for (const EntityFields& entity : old_entities) old[entity.id] = &entity;

        std::map<Elements, std::vector<Row>, TableOrder> tables;
        bool lost_elements = false;
        for (const EntityFields& entity : entities) {
            const auto earlier = old.find(entity.id);
            Elements has;
            Row row{&entity};
            for (std::size_t i = 0; i < elements.size(); ++i) {
                Cell cell{find_field(entity.elements, names[i])};
                if (earlier != old.end()) cell.was = find_field(earlier->second->elements, elements[i].name);
                if (names[i].empty() && former_.removed.contains({id, i})) cell.now = cell.was;
                if (cell.now == nullptr) continue;
                lost_elements |= names[i].empty();
                has.push_back(i);
                row.cells.push_back(cell);
            }
            tables[has].push_back(std::move(row));
        }

        sink_.put_count(tables.size());
        for (auto& [has, rows] : tables) {
            restore_row_order(rows, lost_elements, old);
            write_table(elements, has, rows);
        }
    }

    void write_table(const std::vector<Member>& elements, const Elements& has, const std::vector<Row>& rows) {
        sink_.put_count(has.size());
        for (const std::size_t element : has) sink_.put(Name(elements[element].name).id());
        sink_.put_count(rows.size());
        for (const Row& row : rows) write_fields(sink_, row.entity->id);
        for (std::size_t column = 0; column < has.size(); ++column) {
            // An entity that the earlier state lacks takes after the one before it.
            const Value* was = nullptr;
            for (const Row& row : rows) {
                if (row.cells[column].was != nullptr) was = row.cells[column].was;
                write_member(elements[has[column]], *row.cells[column].now, was);
            }
        }
    }

    const Schema& earlier_;
    FormerMembers former_;
    bool same_tick_;
    bool is_world_ = false;
    Reencoded result_;
    BytesSink sink_;
    std::vector<std::string_view> path_;
    std::set<std::string> missing_;
    std::map<std::tuple<TypeId, const Schema*, TypeId>, bool> same_layouts_;
};

}  // namespace

Reencoded reencode(const Snapshot& present, const Schema& earlier, const FormerFields& former,
                   EarlierState supply) {
    const std::optional<Value> was =
        supply.state != nullptr ? std::optional(supply.state->fields()) : std::nullopt;
    return Reencoder(earlier, {earlier, former}, supply.same_tick)
        .run(present.fields(), was ? &*was : nullptr);
}

}  // namespace lockstep::detail

namespace lockstep {

Snapshot with_present_names(const Snapshot& earlier, const FormerFields& former) {
    if (former.renamed.empty() || earlier.schema.has_save_state()) return earlier;
    const Value stored = earlier.fields();
    // The same walk the other way round: each new name is to be taken from the old one.
    Snapshot renamed{earlier.tick, earlier.schema};
    detail::FormerMembers sources;
    for (const auto& [id, name] : detail::FormerMembers(earlier.schema, former).renamed) {
        Type& type = renamed.schema.types[id.first];
        const Member old = type.members[id.second];
        // A record keeps the old name as well, for any other struct of its shape. A load drops what is spare.
        const std::size_t place = type.kind == Kind::record ? type.members.size() : id.second;
        type.members.resize(std::max(type.members.size(), place + 1));
        type.members[place] = {name, old.type};
        sources.renamed[{id.first, place}] = old.name;
    }
    renamed.state = detail::Reencoder(renamed.schema, std::move(sources), false).run(stored, nullptr).bytes;
    return renamed;
}

}  // namespace lockstep
