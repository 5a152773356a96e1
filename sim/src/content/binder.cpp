#include "content/binder.hpp"

#include <algorithm>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/math/quaternion.hpp>

#include "content/scalars.hpp"
#include "content/tree.hpp"

namespace lockstep::loading {
namespace {

void store_bits(std::uint8_t* to, std::size_t size, std::uint64_t bits) {
    for (std::size_t i = 0; i < size; ++i) to[i] = static_cast<std::uint8_t>(bits >> (8 * i));
}

bool holds_only_scalars(const Shape& record) {
    return !record.members.empty() &&
           std::all_of(record.members.begin(), record.members.end(),
                       [](const Shape& field) { return scalar_size(field.kind) != 0; });
}

bool is_reference(const Shape& shape) {
    return shape.role == Shape::Role::resource_ref || shape.role == Shape::Role::tag_ref;
}

std::string record_forms(const Shape& record) {
    if (is_reference(record)) return "a name in quotes";
    if (record.role == Shape::Role::rotation) return "a heading in degrees, or [x, y, z, w]";
    if (!holds_only_scalars(record)) return "a table";
    std::string fields;
    for (const Shape& field : record.members) fields.append(fields.empty() ? "" : ", ").append(field.name);
    return '[' + fields + "], or a table";
}

}  // namespace

void Binder::write(const Node& node, const Layout& layout, Bytes& value) const {
    write(node, layout.shape, {value.data(), layout.defaults.data()});
}

bool Binder::write_field(const Node& item, const Layout& layout, Bytes& value) const {
    const Shape* field = layout.shape.find(item.key);
    if (field != nullptr) write(item, *field, Target{value.data(), layout.defaults.data()} + field->offset);
    return field != nullptr;
}

Name Binder::name(const std::string& text, Place place) const {
    try {
        return names_->add(text);
    } catch (const Error& clash) {
        place.fail(clash.what());
    }
}

void Binder::write(const Node& node, const Shape& shape, Target target) const {
    switch (shape.kind) {
        case Kind::record:
            return write_record(node, shape, target);
        case Kind::array:
            return write_array(node, shape, target);
        case Kind::entity:
            node.key_place.fail(shape.path + " holds an entity, which content cannot set; remove it");
        case Kind::name:
            return store_little(target.value,
                                name(node.expect(Node::Form::string, shape.path).text, node.place).id());
        default:
            return store_bits(target.value, shape.size, read_scalar(node, shape));
    }
}

void Binder::write_record(const Node& node, const Shape& shape, Target target) const {
    const auto write_member = [&](const Node& item, const Shape& field) {
        write(item, field, target + field.offset);
        check_reference(item, shape.role);
    };
    if (node.is(Node::Form::table)) {
        for (const Node& item : node.items) {
            const Shape* field = shape.find(item.key);
            if (field == nullptr) item.refuse_key(shape.path, shape.field_names());
            write_member(item, *field);
        }
    } else if (node.is(Node::Form::array) && node.items.size() == shape.members.size() &&
               holds_only_scalars(shape)) {
        for (std::size_t i = 0; i < node.items.size(); ++i) write_member(node.items[i], shape.members[i]);
    } else if (node.is(Node::Form::string) && is_reference(shape)) {
        write_member(node, shape.members.front());
    } else if (node.is(Node::Form::number) && shape.role == Shape::Role::rotation) {
        const Bytes rotation = to_bytes(Quat::from_heading(read_angle(node, shape.path)));
        std::copy(rotation.begin(), rotation.end(), target.value);
    } else {
        node.refuse(shape.path, record_forms(shape));
    }
}

void Binder::write_array(const Node& node, const Shape& shape, Target target) const {
    if (!node.is(Node::Form::array) || node.items.size() > shape.count)
        node.refuse(shape.path, "an array of at most " + std::to_string(shape.count));
    std::copy_n(target.defaults, shape.size, target.value);
    for (std::size_t i = 0; i < node.items.size(); ++i)
        write(node.items[i], shape.members.front(), target + i * shape.members.front().size);
}

void Binder::check_reference(const Node& node, Shape::Role role) const {
    if (node.text.empty()) return;
    if (role == Shape::Role::resource_ref && resources_->find(node.text) == nullptr)
        refuse_reference(node.place, *resources_, node.text);
    if (role == Shape::Role::tag_ref && tags_ != nullptr && !tags_->contains(node.text)) {
        const std::vector<std::string> choices(tags_->begin(), tags_->end());
        node.place.fail("this level places nothing named " + quote(node.text) + "; " +
                        suggest(node.text, choices));
    }
}

}  // namespace lockstep::loading
