#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <boost/core/nvp.hpp>
#include <boost/mpl/bool.hpp>
#include <boost/serialization/library_version_type.hpp>
#include <boost/serialization/serialization.hpp>
#include <boost/serialization/version.hpp>

#include <lockstep/sim/fields/standard.hpp>
#include <lockstep/sim/fields/traits.hpp>

namespace boost::serialization {
class collection_size_type;
class item_version_type;
}  // namespace boost::serialization

namespace lockstep::detail {

/// The name of a field that has none of its own, and of a variant's alternative.
inline std::string positional_name(std::size_t position) {
    return std::to_string(position).insert(0, 1, '_');
}

struct NamedValue {
    std::string_view name;
    std::int64_t value = 0;
};

/// Empty for a scalar that is no enum with names.
template <class T>
inline constexpr std::array<NamedValue, 0> enumerators_of{};
template <NamedEnum T>
inline constexpr auto enumerators_of<T> = [] {
    const auto typed = lockstep_enumerators(T{});
    std::array<NamedValue, lockstep_enumerators(T{}).size()> plain{};
    for (std::size_t i = 0; i < plain.size(); ++i)
        plain[i] = {typed[i].name, static_cast<std::int64_t>(typed[i].value)};
    return plain;
}();

Type scalar_type(Kind kind, std::span<const NamedValue> enumerators);

/// One entry of a map, as archives see it.
template <class Key, class Mapped>
struct MapEntry {
    Key& key;
    Mapped& value;
    LOCKSTEP_FIELDS(key, value)
};

/// The bytes of an `Engine`, which only that can read.
struct SaveState {
    Bytes bytes;
};

/// What `serialize` functions talk to. It sorts each field into a family and calls that hook of `Derived`:
/// `scalar`, `text`, `array`, `list`, `optional`, `choice`, `save_state` or `record`.
template <class Derived, bool Loading>
class Archive {
public:
    using is_loading = boost::mpl::bool_<Loading>;
    using is_saving = boost::mpl::bool_<!Loading>;

    template <class T>
    Derived& operator&(T&& item) {
        using Plain = std::remove_cvref_t<T>;
        if constexpr (is_instance<Plain, boost::serialization::nvp>) {
            named(item.name(), item.value());
        } else {
            named(nullptr, item);
        }
        return self();
    }
    template <class T>
    Derived& operator<<(T&& item) {
        return *this & item;
    }
    template <class T>
    Derived& operator>>(T&& item) {
        return *this & item;
    }

    // The rest of Boost's archive concept.
    static boost::serialization::library_version_type get_library_version() {
        return boost::serialization::library_version_type(18U);
    }
    template <class T>
    void register_type(const T* /*type*/ = nullptr) {}
    void reset_object_address(const void* /*now*/, const void* /*before*/) {}
    void save_binary(const void* data, std::size_t size) { load_binary(const_cast<void*>(data), size); }
    void load_binary(void* data, std::size_t size) {
        *this& std::span<std::uint8_t>(static_cast<std::uint8_t*>(data), size);
    }

    /// Calls the hook for the family of `T`.
    template <class T>
    void visit(T& value) {
        if constexpr (Pointer<T>) {
            static_assert(never<T>,
                          "Lockstep: a pointer cannot be a field, since addresses differ between runs. "
                          "Store an Entity, a Name, an index or the value itself, or name it in a Walk.");
        } else if constexpr (Unordered<T>) {
            static_assert(never<T>,
                          "Lockstep: an unordered container cannot be a field, since its order differs "
                          "between builds. Use std::map, std::set or a sorted std::vector.");
        } else if constexpr (Primitive<T>) {
            static_assert(!std::is_same_v<T, long double> && !std::is_same_v<T, wchar_t> && sizeof(T) <= 8,
                          "Lockstep: this type's size differs between targets. Use a type of fixed width.");
            self().scalar(value);
        } else if constexpr (std::is_same_v<T, std::string>) {
            self().text(value);
        } else if constexpr (std::is_same_v<T, SaveState>) {
            self().save_state(value.bytes);
        } else if constexpr (std::is_array_v<T> || is_std_array<T> || is_span<T>) {
            self().array(std::data(value), std::size(value));
        } else if constexpr (Sequence<T> || Ordered<T>) {
            self().list(value);
        } else if constexpr (Optional<T>) {
            self().optional(value);
        } else if constexpr (is_instance<T, std::variant>) {
            self().choice(value);
        } else if constexpr (Owner<T>) {
            Owned<T> held{value};
            self().optional(held);
        } else if constexpr (Adaptor<T> && Standard<Derived, T>) {
            static_assert(
                !requires { typename T::value_compare; },
                "Lockstep: a priority_queue cannot be a field, since the order of its heap differs "
                "between builds. Use a std::multiset.");
            self().list(container_of(value));
        } else if constexpr (requires { value.load(), value.is_lock_free(); }) {
            static_assert(never<T>,
                          "Lockstep: an atomic cannot be a field. Use a plain number, since a step's result "
                          "may not depend on threads.");
        } else if constexpr (requires {
                                 typename T::result_type;
                                 value.swap(value);
                                 value == nullptr;
                             }) {
            static_assert(
                never<T>,
                "Lockstep: a function cannot be a field. Store an enum that says which one is meant.");
        } else {
            self().record(value);
        }
    }

    // Hooks that most archives leave as they are.
    template <class T>
    void field(const char* /*name*/, T& value) {
        visit(value);
    }
    template <class T>
    void record(T& value) {
        fields(value);
    }
    template <class T>
    void array(T* items, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) visit(items[i]);
    }
    void save_state(Bytes& /*bytes*/) {}
    void check_count(std::uint32_t /*count*/) {}

protected:
    /// Runs the field list of `value`.
    template <class T>
    void fields(T& value) {
        if constexpr (is_instance<T, std::pair>) {
            named("first", value.first);
            named("second", value.second);
        } else if constexpr (is_instance<T, std::tuple>) {
            std::apply([this](auto&... parts) { (this->named(nullptr, parts), ...); }, value);
        } else if constexpr (Standard<Derived, T>) {
            standard_fields(self(), value);
        } else if constexpr (!std::is_same_v<T, std::monostate>) {
            boost::serialization::serialize_adl(self(), value, boost::serialization::version<T>::value);
        }
    }

    /// Calls `action` with a mutable reference to each item of a container that is being read, not changed.
    template <class Container, class Action>
    static void for_each_item(Container& items, Action action) {
        using Item = typename Container::value_type;
        for (auto&& item : items) {
            if constexpr (Map<Container>) {
                using Key = typename Container::key_type;
                MapEntry<Key, typename Container::mapped_type> entry{const_cast<Key&>(item.first),
                                                                     item.second};
                action(entry);
            } else if constexpr (std::is_same_v<Item, bool>) {
                bool bit = item;
                action(bit);
            } else {
                action(const_cast<Item&>(item));
            }
        }
    }

    /// Adds an item to `items` after `fill` has given it its value.
    template <class Container, class Fill>
    static void append_item(Container& items, Fill fill) {
        if constexpr (Map<Container>) {
            auto key = fresh<typename Container::key_type>();
            auto mapped = fresh<typename Container::mapped_type>();
            MapEntry<decltype(key), decltype(mapped)> entry{key, mapped};
            fill(entry);
            items.emplace_hint(items.end(), std::move(key), std::move(mapped));
        } else {
            auto item = fresh<typename Container::value_type>();
            fill(item);
            items.insert(items.end(), std::move(item));
        }
    }

    /// Makes `choice` hold the alternative called `name` and hands it to `fill`; false if there is none.
    template <std::size_t Index = 0, class Variant, class Fill>
    static bool select_alternative(Variant& choice, Name name, Fill fill) {
        if constexpr (Index == std::variant_size_v<Variant>) {
            return false;
        } else {
            if (name != Name(positional_name(Index)))
                return select_alternative<Index + 1>(choice, name, fill);
            fill(choice.template emplace<Index>(fresh<std::variant_alternative_t<Index, Variant>>()));
            return true;
        }
    }

private:
    friend Derived;
    Archive() = default;

    Derived& self() { return static_cast<Derived&>(*this); }

    // Boost hands over its wrappers as const even when loading, so const is dropped here as its archives drop
    // it.
    template <class T>
    void named(const char* name, T& item) {
        using Plain = std::remove_const_t<T>;
        if constexpr (std::is_same_v<Plain, boost::serialization::collection_size_type> ||
                      std::is_same_v<Plain, boost::serialization::item_version_type>) {
            auto number = static_cast<std::uint32_t>(std::as_const(item));
            self().field(name, number);
            self().check_count(number);
            if constexpr (Loading) item = Plain(number);
        } else {
            static_assert(!(Loading && std::is_const_v<T> && Primitive<Plain>),
                          "Lockstep: a const field cannot be loaded.");
            self().field(name, const_cast<Plain&>(item));
        }
    }
};

}  // namespace lockstep::detail
