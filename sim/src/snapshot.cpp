// What a hash makes of a state that is known only by its schema, and where that state has a NaN.

#include <algorithm>
#include <functional>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/base/witness.hpp>
#include <lockstep/sim/fields/hasher.hpp>
#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/simulation.hpp>

namespace lockstep {
namespace {

/// Calls `visit` with each part of `value`, and with a function that gives the part's path from that of
/// `value`.
template <class Visit>
void for_each_part(const Value& value, const Visit& visit) {
    const auto visit_fields = [&](const std::vector<Field>& fields, const auto& owner) {
        for (const Field& field : fields)
            visit(field.value, [&](const std::string& path) { return member_path(owner(path), field.name); });
    };
    if (value.kind() == Kind::record || value.kind() == Kind::choice) {
        visit_fields(value.fields(), [](const std::string& path) { return path; });
    } else if (value.kind() == Kind::entities) {
        for (const EntityFields& entity : value.entities())
            visit_fields(entity.elements,
                         [&](const std::string& path) { return item_path(path, entity.id.index); });
    } else if (value.kind() == Kind::map) {
        for (const Value& entry : value.items()) {
            const std::vector<Field> both = entry.fields();
            for (const Field& part : both)
                visit(part.value, [&](const std::string& path) { return entry_path(path, both[0].value); });
        }
    } else if (value.kind() > Kind::text) {
        const std::vector<Value> items = value.items();
        for (std::size_t i = 0; i < items.size(); ++i) {
            visit(items[i], [&](const std::string& path) {
                return value.kind() == Kind::optional ? path : item_path(path, i);
            });
        }
    }
}

/// Adds the NaNs and the save states, which a hash does not take as they are.
void find_unhashed(const Value& value, std::vector<Value>& found) {
    if (value.is_nan() || value.type().is_save_state()) found.push_back(value);
    for_each_part(value, [&](const Value& part, const auto& /*path*/) { find_unhashed(part, found); });
}

std::optional<std::string> first_nan_path(const Value& value, const std::string& path) {
    std::optional<std::string> found;
    if (value.is_nan()) found = path;
    for_each_part(value, [&](const Value& part, const auto& path_of) {
        if (!found) found = first_nan_path(part, path_of(path));
    });
    return found;
}

}  // namespace

Hash Snapshot::field_hash() const {
    ByteView rest = field_bytes();
    if (!schema.has_floats() &&
        std::none_of(schema.types.begin(), schema.types.end(), std::mem_fn(&Type::is_save_state)))
        return hash_bytes(rest);
    std::vector<Value> unhashed;
    find_unhashed(fields(), unhashed);
    // A world is walked by entity, and stored by element.
    std::stable_sort(unhashed.begin(), unhashed.end(),
                     [](const Value& a, const Value& b) { return a.bytes().data() < b.bytes().data(); });
    Hasher hasher;
    for (const Value& value : unhashed) {
        const auto before = static_cast<std::size_t>(value.bytes().data() - rest.data());
        hasher.put_bytes(rest.data(), before);
        rest = rest.subspan(before + value.bytes().size());
        if (value.kind() == Kind::f64) {
            hasher.put_float(value.bits());
        } else if (value.kind() == Kind::f32) {
            hasher.put_float(static_cast<std::uint32_t>(value.bits()));
        } else {
            hasher.put_count(0);
        }
    }
    hasher.put_bytes(rest.data(), rest.size());
    return hasher.finish();
}

bool same_fields(const Snapshot& a, const Snapshot& b) {
    const ByteView of_a = a.field_bytes();
    const ByteView of_b = b.field_bytes();
    return std::equal(of_a.begin(), of_a.end(), of_b.begin(), of_b.end()) || a.field_hash() == b.field_hash();
}

void detail::report_nan(const Simulation& simulation, std::string_view system) {
    if (Witness::overflow_is_excused()) return;
    const Snapshot state = simulation.snapshot();
    // Within a step, the state still has the tick before.
    const std::string when = system.empty() ? " at tick " + std::to_string(state.tick)
                                            : " after system `" + std::string(system) + "` of tick " +
                                                  std::to_string(state.tick + 1);
    assertion_failed(__FILE__, __LINE__,
                     first_nan_path(state.fields(), {}).value_or("a field") + " is NaN" + when);
}

}  // namespace lockstep
