#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include <lockstep/sim/content/elements.hpp>
#include <lockstep/sim/fields/plain_type.hpp>

namespace lockstep {
namespace detail {

/// Constant values of one type, by name. Item 0 is the one for every other name.
class ConstantTable {
public:
    /// The values are given encoded.
    ConstantTable(const PlainType& type, ByteView fallback, const std::map<Name, ByteView>& values = {});

    std::uint32_t index_of(Name name) const {
        std::uint32_t at = name.id() & mask_;
        while (slots_[at].name != name && slots_[at].name) at = (at + 1) & mask_;
        return slots_[at].index;
    }

    template <class T>
    const T* items() const {
        return reinterpret_cast<const T*>(memory_.data());
    }

private:
    struct Slot {
        Name name;
        std::uint32_t index = 0;
    };
    struct alignas(PlainType::max_alignment) Block {
        std::array<std::byte, PlainType::max_alignment> bytes;
    };

    std::uint32_t mask_ = 0;
    std::vector<Slot> slots_;
    std::vector<Block> memory_;
};

}  // namespace detail

/// One spec of every resource: a view that is cheap to copy, and valid for as long as its world.
template <class T>
class Specs {
public:
    explicit Specs(const detail::ConstantTable& table) : table_(&table), items_(table.items<T>()) {}

    /// A default `T` if the resource is unknown or lacks the spec.
    const T& operator[](Origin origin) const { return items_[table_->index_of(origin.resource)]; }

    /// Null if the resource is unknown or lacks the spec.
    const T* find(Name resource) const {
        const std::uint32_t index = table_->index_of(resource);
        return index == 0 ? nullptr : items_ + index;
    }
    const T* find(Origin origin) const { return find(origin.resource); }

private:
    const detail::ConstantTable* table_;
    const T* items_;
};

}  // namespace lockstep
