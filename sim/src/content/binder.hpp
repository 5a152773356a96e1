#pragma once

#include <cstdint>
#include <set>
#include <string>

#include <lockstep/sim/content/node.hpp>

#include "content/shape.hpp"

namespace lockstep::loading {

/// Writes nodes into the encodings of plain data. Each function throws `Error` for a node that does not fit.
class Binder {
public:
    /// `tags` are the names that a `TagRef` may have; null allows any.
    Binder(const Node& resources, NameTable& names, const std::set<std::string>* tags = nullptr)
        : resources_(&resources), names_(&names), tags_(tags) {}

    /// Sets the fields that `node` gives, and leaves the others.
    void write(const Node& node, const Layout& layout, Bytes& value) const;
    /// Sets the field named by the key of `item`. False if there is no such field.
    bool write_field(const Node& item, const Layout& layout, Bytes& value) const;

    /// Remembers the text of a name.
    Name name(const std::string& text, Place place) const;

private:
    /// The same place in a value and in the defaults of its type.
    struct Target {
        std::uint8_t* value;
        const std::uint8_t* defaults;

        Target operator+(std::size_t offset) const { return {value + offset, defaults + offset}; }
    };

    void write(const Node& node, const Shape& shape, Target target) const;
    void write_record(const Node& node, const Shape& shape, Target target) const;
    void write_array(const Node& node, const Shape& shape, Target target) const;
    void check_reference(const Node& node, Shape::Role role) const;

    const Node* resources_;
    NameTable* names_;
    const std::set<std::string>* tags_;
};

}  // namespace lockstep::loading
