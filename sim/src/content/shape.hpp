#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/world/rules.hpp>

namespace lockstep::loading {

/// Where a field lies in the encoding of plain data, and how content may write it.
struct Shape {
    /// Records that have a short form, known by their fields.
    enum class Role : std::uint8_t { plain, rotation, resource_ref, tag_ref };

    Kind kind = Kind::record;
    Role role = Role::plain;
    std::string name;
    /// Such as "Weapon.damage", without indices.
    std::string path;
    /// From the start of the record that it is in.
    std::size_t offset = 0;
    std::size_t size = 0;
    /// The fields of a record, or the one shape of an array's items.
    std::vector<Shape> members;
    std::uint32_t count = 0;
    std::vector<NamedNumber> enumerators;
    std::optional<FieldBounds> bounds;

    const Shape* find(std::string_view field) const;
    std::vector<std::string> field_names() const;
};

using BoundsByPath = std::map<std::string, FieldBounds>;

/// A type that content can write.
struct Layout {
    /// `position` is the type's index in its catalog.
    Layout(const std::string& name, const PlainType& plain, const BoundsByPath& bounds,
           std::uint32_t position = 0);

    PlainType type;
    std::uint32_t index;
    Shape shape;
    /// The encoding of a value that was made with no arguments.
    Bytes defaults;
    /// From `Rules::check_content`, for a value in memory; empty if there is none.
    std::function<void(const void*)> check;
};

/// The layouts of a game's types, each list in the order of its catalog.
struct Layouts {
    /// Asserts that every `Rules::bounds` names a numeric field.
    explicit Layouts(const Rules& rules);

    std::vector<Layout> elements;
    std::vector<Layout> specs;
    std::vector<Layout> settings;
};

/// The layout with this name in a list that is sorted by name, or null.
const Layout* find_layout(const std::vector<Layout>& layouts, std::string_view name);
void add_layout_names(const std::vector<Layout>& layouts, std::vector<std::string>& names);

}  // namespace lockstep::loading
