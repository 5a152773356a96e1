#pragma once

#include <array>
#include <vector>

#include <lockstep/sim/fields/plain_type.hpp>
#include <lockstep/sim/world/catalog.hpp>

namespace lockstep::script {

/// A part of an encoded element or event.
struct Place {
    TypeId type = 0;
    std::size_t offset = 0;
    /// Such as `Door.locked`.
    std::string path;
};

/// How one type of element or event is laid out when it is encoded.
class Layout {
public:
    Layout(std::string name, const PlainType& plain);

    const PlainType& plain() const { return plain_; }
    const Type& type_of(const Place& place) const { return schema_.types[place.type]; }
    Place whole() const { return {schema_.root(), 0, name_}; }
    /// The fields of a record, or the items of an array.
    std::vector<Place> parts(const Place& place) const;
    /// Throws `Error` with a suggestion if there is no such field.
    Place field(const Place& place, std::string_view name) const;

private:
    std::string name_;
    PlainType plain_;
    Schema schema_;
    std::vector<std::size_t> sizes_;
};

/// A copy of one element or event, in its encoding, which is the same on every platform.
class Record {
public:
    /// Copies `value`, which need not be aligned; with null, the default value.
    Record(const Layout& layout, const void* value);

    const Layout& layout() const { return layout_; }
    /// A scalar's bits, widened with zeros.
    std::uint64_t bits(const Place& place) const;
    void set_bits(const Place& place, std::uint64_t bits);
    /// The value as it lies in memory, for as long as this record lives.
    const void* decode();

private:
    struct alignas(PlainType::max_alignment) Block {
        std::array<std::byte, PlainType::max_alignment> bytes;
    };

    const Layout& layout_;
    std::vector<Block> memory_;
    Bytes bytes_;
};

/// The layouts of a catalog's types, by the same indexes.
class Records {
public:
    Records(const Catalog<PlainType>& catalog, const char* what);

    const Layout& operator[](std::uint32_t index) const { return layouts_[index]; }
    /// Throws `Error` with a suggestion if there is no such type.
    std::uint32_t index_of(std::string_view name) const;

private:
    const char* what_;
    std::vector<std::string> names_;
    std::vector<Layout> layouts_;
};

}  // namespace lockstep::script
