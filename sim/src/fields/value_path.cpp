#include <algorithm>
#include <charconv>

#include <lockstep/sim/fields/value.hpp>

namespace lockstep {
namespace {

/// Takes `[N]` off the front of `path`.
std::optional<std::uint32_t> take_index(std::string_view& path) {
    std::uint32_t index = 0;
    const std::size_t close = path.find(']');
    if (close == std::string_view::npos) return std::nullopt;
    const std::string_view digits = path.substr(1, close - 1);
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    path.remove_prefix(close + 1);
    return index;
}

std::optional<Value> find_in_fields(const std::vector<Field>& fields, std::string_view path) {
    if (path.starts_with('.')) path.remove_prefix(1);
    const std::size_t end = std::min(path.find_first_of(".["), path.size());
    const Value* field = find_field(fields, path.substr(0, end));
    return field != nullptr ? field->find(path.substr(end)) : std::nullopt;
}

}  // namespace

std::optional<Value> Value::find(std::string_view path) const {
    if (path.empty()) return *this;
    if (kind() == Kind::optional) {
        const std::vector<Value> held = items();
        return held.empty() ? std::nullopt : held[0].find(path);
    }
    if (!path.starts_with('[')) return find_in_fields(fields(), path);

    const std::optional<std::uint32_t> index = take_index(path);
    if (!index) return std::nullopt;
    for (const EntityFields& entity : entities()) {
        if (entity.id.index == *index) return find_in_fields(entity.elements, path);
    }
    const std::vector<Value> all = items();
    return *index < all.size() ? all[*index].find(path) : std::nullopt;
}

}  // namespace lockstep
