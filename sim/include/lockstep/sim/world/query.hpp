#pragma once

/// The loop behind `World::each`.

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include <lockstep/sim/world/entity_store.hpp>

namespace lockstep::detail {

/// A term is an element, or a pointer to one that is optional.
template <class Term>
using ElementOf = std::remove_pointer_t<Term>;

template <class Term>
using ReadOnly = std::conditional_t<std::is_pointer_v<Term>, const ElementOf<Term>*, const ElementOf<Term>>;

template <class Term>
decltype(auto) term_at(ElementOf<Term>* column, std::size_t row) {
    if constexpr (std::is_pointer_v<Term>) {
        return column != nullptr ? column + row : nullptr;
    } else {
        return column[row];
    }
}

template <class... Terms, class Function>
void for_each_row(const Entity* ids, std::size_t first, std::size_t end, Function& function,
                  ElementOf<Terms>*... columns) {
    for (std::size_t row = first; row < end; ++row) {
        if constexpr (std::is_invocable_v<Function&, Entity, decltype(term_at<Terms>(columns, row))...>) {
            function(Entity(ids[row]), term_at<Terms>(columns, row)...);
        } else {
            function(term_at<Terms>(columns, row)...);
        }
    }
}

/// Each term's index in the catalog.
template <class... Terms>
using Elements = std::array<std::uint32_t, sizeof...(Terms)>;

template <class... Terms>
bool has_terms([[maybe_unused]] const Table& table, [[maybe_unused]] const Elements<Terms...>& elements) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return ((std::is_pointer_v<Terms> || table.column(elements[Index]) != nullptr) && ...);
    }(std::index_sequence_for<Terms...>());
}

template <class... Terms, class Function>
void for_rows(const Table& table, [[maybe_unused]] const Elements<Terms...>& elements, std::size_t first,
              std::size_t count, Function& function) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        for_each_row<Terms...>(table.ids(), first, first + count, function,
                               reinterpret_cast<ElementOf<Terms>*>(table.column(elements[Index]))...);
    }(std::index_sequence_for<Terms...>());
}

template <class... Terms, class Function>
void for_each_table(const Catalog<PlainType>& catalog, const EntityStore& store, Function& function) {
    const Elements<Terms...> elements{catalog.index_of<ElementOf<Terms>>()...};
    for (const Table* table : store.tables()) {
        if (table->rows() == 0 || !has_terms<Terms...>(*table, elements)) continue;
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            function(std::span<const Entity>(table->ids(), table->rows()),
                     reinterpret_cast<ElementOf<Terms>*>(table->column(elements[Index]))...);
        }(std::index_sequence_for<Terms...>());
    }
}

template <class... Terms, class Function>
void for_each(const Catalog<PlainType>& catalog, const EntityStore& store, Function& function) {
    const Elements<Terms...> elements{catalog.index_of<ElementOf<Terms>>()...};
    for (const Table* table : store.tables()) {
        if (has_terms<Terms...>(*table, elements))
            for_rows<Terms...>(*table, elements, 0, table->rows(), function);
    }
}

}  // namespace lockstep::detail
