#include <algorithm>
#include <utility>

#include <lockstep/replay/state/diff.hpp>
#include <lockstep/replay/state/exact_text.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/replay/wording.hpp>
#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/fields/value_text.hpp>

#include "state/matching.hpp"
#include "state/unicode.hpp"

namespace lockstep {
namespace {

using detail::absent_text;

bool is_sequence(Kind kind) { return kind == Kind::array || kind == Kind::list; }

bool declares_member(const Value& value, std::string_view name) {
    return std::ranges::any_of(value.type().members,
                               [&](const Member& member) { return member.name == name; });
}

std::string element_names(const EntityFields* entity) {
    if (entity == nullptr) return absent_text;
    std::string names;
    for (const Field& element : entity->elements) {
        names += (names.empty() ? "" : ", ") + detail::escape_text(element.name);
    }
    return "{" + names + "}";
}

/// The bits of a float, less the sign, count up through the floats.
std::optional<std::uint64_t> ulps_between(const Value& a, const Value& b) {
    if (!is_float(a.kind()) || a.kind() != b.kind() || !detail::is_finite_float(a) ||
        !detail::is_finite_float(b))
        return std::nullopt;
    const std::uint64_t sign = std::uint64_t{1} << (8 * a.bytes().size() - 1);
    const std::uint64_t x = a.bits() & ~sign;
    const std::uint64_t y = b.bits() & ~sign;
    return ((a.bits() ^ b.bits()) & sign) != 0 ? x + y : std::max(x, y) - std::min(x, y);
}

Value entry_key(const Value& entry) { return entry.fields()[0].value; }

/// Where a comparison has got to.
struct DiffPlace {
    std::optional<Entity> entity;
    std::string path;

    DiffPlace field(std::string_view name) const { return {entity, member_path(path, name)}; }
    DiffPlace item(std::size_t index) const { return {entity, item_path(path, index)}; }
    DiffPlace entry(const Value& key) const { return {entity, entry_path(path, key)}; }
};

/// Walks two states together from the top. At each container it decides which parts correspond, and goes into
/// each pair; a part with no counterpart is reported whole.
///
/// - Fields and elements correspond by name, so the two schemas may differ.
/// - Entities correspond by id, generation included, and the entries of a map by the meaning of their keys.
/// - Items correspond by position. There is no search for the shortest edit, as in a diff of texts: the
/// states
///   are usually one tick from equal, and the position is what the game's code indexes by.
///
/// Most of two states is equal, and is passed over with one comparison of bytes. That is sound only where
/// both sides read the bytes alike, so the types of both schemas are first numbered together, and equal bytes
/// count only under equal numbers.
///
/// Pairing by key hides the order of entities and entries, which the hash does cover. So the first change of
/// order is remembered, and reported if nothing else explains why the states differ.
class StateDiffer {
public:
    StateDiffer(const Schema& a, const Schema& b, DiffOptions options) : options_(options) {
        SchemaBuilder numbering;
        a_types_ = detail::number_types(a, numbering);
        b_types_ = detail::number_types(b, numbering);
    }

    StateDiff run(const Value& a, const Value& b) && {
        compare({}, a, b);
        if (options_.order && result_.same() && order_)
            report({order_->entity, order_->path}, order_->a, order_->b);
        return std::move(result_);
    }

private:
    bool same_type(const Value& a, const Value& b) const {
        return a_types_[a.type_id()] == b_types_[b.type_id()];
    }

    bool can_skip(const Value& a, const Value& b) const {
        return result_.more || (same_type(a, b) && std::ranges::equal(a.bytes(), b.bytes()));
    }

    void compare(const DiffPlace& place, const Value& a, const Value& b) {
        if (can_skip(a, b)) return;
        if (is_sequence(a.kind()) && is_sequence(b.kind())) return sequences(place, a, b);
        if (a.kind() != b.kind() || a.kind() <= Kind::text) {
            if (!detail::same_scalar(a, b)) return report_values(place, a, b);
            passed_over_ = true;
            return;
        }
        switch (a.kind()) {
            case Kind::record:
                return fields(place, a, b, a.fields(), b.fields());
            case Kind::choice:
                if (a.fields()[0].name != b.fields()[0].name) return report_values(place, a, b);
                return fields(place, a, b, a.fields(), b.fields());
            case Kind::optional:
                return optionals(place, a, b);
            case Kind::map:
                return maps(place, a, b);
            default:
                return worlds(place, a, b);
        }
    }

    /// `a` and `b` are the values whose types declare the fields.
    void fields(const DiffPlace& place, const Value& a, const Value& b, const std::vector<Field>& a_fields,
                const std::vector<Field>& b_fields) {
        const auto name_of = [](const Field& field) { return field.name; };
        for (const auto& [left, right] : detail::pair_by_key(a_fields, b_fields, name_of)) {
            if (left != nullptr && right != nullptr) {
                if (!can_skip(left->value, right->value)) {
                    compare(place.field(left->name), left->value, right->value);
                }
                continue;
            }
            const Field& only = left != nullptr ? *left : *right;
            if (options_.shared_fields_only && !declares_member(left != nullptr ? b : a, only.name)) continue;
            report_one_side(place.field(only.name), only.value, left != nullptr);
        }
    }

    void optionals(const DiffPlace& place, const Value& a, const Value& b) {
        const std::vector<Value> left = a.items();
        const std::vector<Value> right = b.items();
        if (left.size() != right.size()) return report_values(place, a, b);
        if (!left.empty()) compare(place, left[0], right[0]);
    }

    void sequences(const DiffPlace& place, const Value& a, const Value& b) {
        const std::vector<Value> left = a.items();
        const std::vector<Value> right = b.items();
        if (left.size() != right.size()) {
            report(place, count_text(left.size(), "item"), count_text(right.size(), "item"));
        }
        for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
            if (!can_skip(left[i], right[i])) compare(place.item(i), left[i], right[i]);
        }
    }

    void maps(const DiffPlace& place, const Value& a, const Value& b) {
        const std::vector<Value> a_entries = a.items();
        const std::vector<Value> b_entries = b.items();
        const auto identity = [](const Value& entry) { return detail::key_identity(entry_key(entry)); };
        const auto label = [](const Value& entry) { return to_text(entry_key(entry)); };
        const auto pairs = detail::pair_by_key(a_entries, b_entries, identity);
        for (const auto& [left, right] : pairs) {
            if (result_.more) return;
            const bool both = left != nullptr && right != nullptr;
            if (both && can_skip(*left, *right)) continue;
            const Value& entry = left != nullptr ? *left : *right;
            if (both) {
                compare(place.entry(entry_key(entry)), left->fields()[1].value, right->fields()[1].value);
            } else {
                report_one_side(place.entry(entry_key(entry)), entry.fields()[1].value, left != nullptr);
            }
        }
        // Renumbering an enum reorders the maps that it keys, and changes no meaning.
        if (same_type(a, b)) note_order(place, pairs, b_entries, label);
    }

    void worlds(const DiffPlace& place, const Value& a, const Value& b) {
        const std::vector<EntityFields> a_entities = a.entities();
        const std::vector<EntityFields> b_entities = b.entities();
        const auto pairs =
            detail::pair_by_key(a_entities, b_entities, [](const EntityFields& entity) { return entity.id; });
        passed_over_ = false;
        for (const auto& [left, right] : pairs) {
            if (result_.more) return;
            const DiffPlace inside{(left != nullptr ? left : right)->id, {}};
            if (left != nullptr && right != nullptr) {
                fields(inside, a, b, left->elements, right->elements);
            } else {
                report(inside, element_names(left), element_names(right));
            }
        }
        note_order(place, pairs, b_entities, [](const EntityFields& entity) { return to_text(entity.id); });
        // Bytes that differ only in their NaNs are no sign of other tables.
        if (!order_ && same_type(a, b) && !passed_over_) {
            order_ = Difference{place.entity, place.path, "these entities", "the same ones in other tables"};
        }
    }

    template <class Part, class Label>
    void note_order(const DiffPlace& place, const std::vector<detail::Counterparts<Part>>& pairs,
                    const std::vector<Part>& b, Label label) {
        for (std::size_t i = 0; i < b.size() && !order_ && result_.same(); ++i) {
            if (pairs[i].b == &b[i]) continue;
            const std::string position = " at position " + std::to_string(i) + " of the iteration order";
            order_ =
                Difference{place.entity, place.path, label(*pairs[i].a) + position, label(b[i]) + position};
        }
    }

    void report_one_side(const DiffPlace& place, const Value& value, bool in_a) {
        report(place, in_a ? to_text(value) : absent_text, in_a ? absent_text : to_text(value));
    }

    void report_values(const DiffPlace& place, const Value& a, const Value& b) {
        const std::string left = to_text(a);
        const std::string right = to_text(b);
        if (left != right) return report(place, left, right, ulps_between(a, b));
        report(place, left + encoding_note(a), right + encoding_note(b));
    }

    /// Tells apart values that read alike.
    static std::string encoding_note(const Value& value) {
        const std::string extra = scalar_size(value.kind()) != 0
                                      ? " " + detail::hex_of(value)
                                      : " of " + std::to_string(value.bytes().size()) + " bytes";
        return " (" + std::string(to_string(value.kind())) + extra + ")";
    }

    void report(const DiffPlace& place, std::string a, std::string b,
                std::optional<std::uint64_t> ulps = {}) {
        if (result_.differences.size() == options_.limit) {
            result_.more = true;
        } else {
            result_.differences.push_back(
                {place.entity, detail::printable_path(place.path), std::move(a), std::move(b), ulps});
        }
    }

    DiffOptions options_;
    std::vector<TypeId> a_types_;
    std::vector<TypeId> b_types_;
    StateDiff result_;
    /// Whether two scalars have been found the same though their bytes or their types differ.
    bool passed_over_ = false;
    /// The first difference of order. Most other differences cause one, so it counts only when it is alone.
    std::optional<Difference> order_;
};

}  // namespace

StateDiff diff(const Value& a, const Value& b, DiffOptions options) {
    return StateDiffer(a.schema(), b.schema(), options).run(a, b);
}

}  // namespace lockstep
