#include "content/shape.hpp"

#include <algorithm>

#include "content/scratch.hpp"

namespace lockstep::loading {
namespace {

Shape::Role role_of(const Shape& record) {
    const auto has_only = [&](Kind kind, std::initializer_list<std::string_view> names) {
        return std::equal(record.members.begin(), record.members.end(), names.begin(), names.end(),
                          [&](const Shape& field, std::string_view name) {
                              return field.kind == kind && field.name == name;
                          });
    };
    if (has_only(Kind::fixed, {"x", "y", "z", "w"})) return Shape::Role::rotation;
    if (has_only(Kind::name, {"resource"})) return Shape::Role::resource_ref;
    if (has_only(Kind::name, {"tag"})) return Shape::Role::tag_ref;
    return Shape::Role::plain;
}

Shape shape_of(const Schema& schema, TypeId id, const std::string& path, const BoundsByPath& bounds) {
    const Type& type = schema.types[id];
    Shape shape{.kind = type.kind,
                .path = path,
                .size = scalar_size(type.kind),
                .count = type.count,
                .enumerators = type.enumerators};
    const bool array = type.kind == Kind::array;
    for (const Member& member : type.members) {
        Shape& inner = shape.members.emplace_back(
            shape_of(schema, member.type, array ? path : path + '.' + member.name, bounds));
        inner.name = member.name;
        inner.offset = shape.size;
        if (inner.kind == Kind::record) inner.role = role_of(inner);
        shape.size += inner.size * (array ? type.count : 1);
    }
    if (is_integer(type.kind) || is_float(type.kind) || type.kind == Kind::fixed) {
        if (const auto found = bounds.find(path); found != bounds.end()) shape.bounds = found->second;
    }
    return shape;
}

std::vector<Layout> layouts_of(const Catalog<PlainType>& catalog, const Rules& rules) {
    std::vector<Layout> layouts;
    layouts.reserve(catalog.size());
    for (std::uint32_t index = 0; index < catalog.size(); ++index)
        layouts.emplace_back(catalog[index].text, catalog[index].info, rules.all_bounds(), index);
    return layouts;
}

bool has_bounded_field(const Shape& shape, const std::string& path) {
    if (shape.bounds) return shape.path == path;
    return path.starts_with(shape.path) &&
           std::any_of(shape.members.begin(), shape.members.end(),
                       [&](const Shape& member) { return has_bounded_field(member, path); });
}

}  // namespace

const Shape* Shape::find(std::string_view field) const {
    const auto found = std::find_if(members.begin(), members.end(),
                                    [&](const Shape& member) { return member.name == field; });
    return found == members.end() ? nullptr : &*found;
}

std::vector<std::string> Shape::field_names() const {
    std::vector<std::string> names;
    names.reserve(members.size());
    for (const Shape& member : members) names.push_back(member.name);
    return names;
}

Layout::Layout(const std::string& name, const PlainType& plain, const BoundsByPath& bounds,
               std::uint32_t position)
    : type(plain), index(position) {
    SchemaBuilder builder;
    const TypeId root = type.describe(builder);
    const Schema schema = std::move(builder).finish(root);
    shape = shape_of(schema, schema.root(), name, bounds);

    BytesSink sink(defaults);
    type.encode(sink, Scratch(type).data(), 1);
    sink.finish();
    LOCKSTEP_ASSERT(defaults.size() == shape.size, "the field list of " + name + " depends on its values");
}

Layouts::Layouts(const Rules& rules)
    : elements(layouts_of(rules.elements(), rules)),
      specs(layouts_of(rules.specs(), rules)),
      settings(layouts_of(rules.all_settings(), rules)) {
    for (const auto& [key, check] : rules.content_checks()) {
        elements[rules.elements().index_of(*key)].check = [&rules, run = &check](const void* value) {
            (*run)(value, rules);
        };
    }
    for (const auto& entry : rules.all_bounds()) {
        const std::string& path = entry.first;
        const auto has_it = [&](const std::vector<Layout>& layouts) {
            const Layout* layout = find_layout(layouts, std::string_view(path).substr(0, path.find('.')));
            return layout != nullptr && has_bounded_field(layout->shape, path);
        };
        LOCKSTEP_ASSERT(has_it(elements) || has_it(specs) || has_it(settings),
                        "Rules::bounds names '" + path + "', which is no integer, float or Fixed field");
    }
}

const Layout* find_layout(const std::vector<Layout>& layouts, std::string_view name) {
    const auto found = std::partition_point(layouts.begin(), layouts.end(),
                                            [&](const Layout& layout) { return layout.shape.path < name; });
    return found != layouts.end() && found->shape.path == name ? &*found : nullptr;
}

void add_layout_names(const std::vector<Layout>& layouts, std::vector<std::string>& names) {
    for (const Layout& layout : layouts) {
        if (std::find(names.begin(), names.end(), layout.shape.path) == names.end())
            names.push_back(layout.shape.path);
    }
}

}  // namespace lockstep::loading
