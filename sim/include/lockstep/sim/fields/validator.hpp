#pragma once

#include <concepts>
#include <string>
#include <utility>
#include <variant>

#include <lockstep/sim/fields/archive.hpp>
#include <lockstep/sim/setup.hpp>

namespace lockstep {

class World;

namespace detail {

template <class T, class... Arguments>
concept Validates = requires(T& value, const Arguments&... arguments) { value.validate(arguments...); };

/// Calls the `validate` of each record that has one, the innermost first. See docs/reference/fields.md.
template <bool InWorld>
class Validator : public Archive<Validator<InWorld>, false> {
public:
    /// `world` is null unless `InWorld`.
    Validator(const Setup& setup, const World* world) : setup_(setup), world_(world) {}

    template <class T>
    void record(T& value) {
        if constexpr (!std::is_empty_v<T>) this->fields(value);
        if constexpr (InWorld && Validates<const T, World>) {
            std::as_const(value).validate(*world_);
        } else if constexpr (Validates<const T, Setup>) {
            std::as_const(value).validate(setup_);
        } else if constexpr (requires {
                                 { std::as_const(value).validate() } -> std::same_as<void>;
                             }) {
            std::as_const(value).validate();
        } else {
            static_assert(!Validates<T, Setup> && !Validates<T, World>,
                          "Lockstep: validate must be const, and can take a World only in a game on World.");
        }
    }

    template <class T>
    void scalar(T& /*value*/) {}
    void text(std::string& /*text*/) {}

    template <class Container>
    void list(Container& items) {
        this->for_each_item(items, [this](auto& item) { this->visit(item); });
    }

    template <class T>
    void optional(T& held) {
        if (held) this->visit(*held);
    }

    template <class Variant>
    void choice(Variant& choice) {
        std::visit([this](auto& held) { this->visit(held); }, choice);
    }

private:
    const Setup& setup_;
    const World* world_;
};

}  // namespace detail
}  // namespace lockstep
