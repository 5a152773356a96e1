#pragma once

/// Sorts C++ types into the families that archives treat alike.

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <new>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include <boost/serialization/access.hpp>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/fields/schema.hpp>

namespace lockstep {

class Fixed;
class Angle;

namespace detail {

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t Size>
inline constexpr bool is_std_array<std::array<T, Size>> = true;

template <class T>
inline constexpr bool is_span = false;
template <class T>
inline constexpr bool is_span<std::span<T>> = !std::is_const_v<T>;

template <class T>
inline constexpr bool never = false;

template <class T>
concept Primitive = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <class T>
concept NamedEnum = std::is_enum_v<T> && requires { lockstep_enumerators(T{}); };
/// A scalar for which some bit patterns are not values.
template <class T>
concept Restricted = std::is_same_v<T, bool> || NamedEnum<T>;
/// A `std::unique_ptr`.
template <class T>
concept Owner = requires(T pointer) {
    pointer.get_deleter();
    *pointer;
};
template <class T>
concept Pointer = !Owner<T> && (std::is_pointer_v<T> || std::is_member_pointer_v<T> ||
                                is_instance<T, std::reference_wrapper> || requires(T pointer) {
                                    typename T::element_type;
                                    pointer.reset();
                                });
template <class T>
concept Unordered = requires { typename T::hasher; };
template <class T>
concept Ordered = requires(T items) {
    typename T::key_compare;
    items.begin();
};
template <class T>
concept Map = Ordered<T> && requires { typename T::mapped_type; };
template <class T>
concept Sequence = requires(T items, typename T::value_type item) {
    typename T::allocator_type;
    items.push_back(std::move(item));
};
template <class T>
concept Optional = requires(T held) {
    typename T::value_type;
    held.has_value();
    held.reset();
    *held;
};
/// A container whose memory, on a little-endian CPU, is its encoding.
template <class T>
concept RawSequence =
    Primitive<typename T::value_type> && !Restricted<typename T::value_type> && requires(T items) {
        items.data();
        items.resize(0);
    };

template <std::size_t Size>
using Bits = std::tuple_element_t<(Size > 1) + (Size > 2) + (Size > 4),
                                  std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>>;

/// Floats pass through here untouched by any float instruction.
template <Primitive T>
Bits<sizeof(T)> bits_of(const T& value) {
    Bits<sizeof(T)> bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

template <Primitive T>
bool is_value(Bits<sizeof(T)> bits) {
    if constexpr (NamedEnum<T>) {
        static constexpr auto enumerators = lockstep_enumerators(T{});
        bool known = false;
        for (const auto& enumerator : enumerators) known |= bits_of(enumerator.value) == bits;
        return known;
    } else {
        return !std::is_same_v<T, bool> || bits <= 1;
    }
}

template <Primitive T>
constexpr Kind scalar_kind() {
    if constexpr (std::is_enum_v<T>) {
        return scalar_kind<std::underlying_type_t<T>>();
    } else if constexpr (std::is_same_v<T, bool>) {
        return Kind::boolean;
    } else if constexpr (std::is_floating_point_v<T>) {
        return sizeof(T) == 4 ? Kind::f32 : Kind::f64;
    } else {
        constexpr int width = (sizeof(T) > 1) + (sizeof(T) > 2) + (sizeof(T) > 4);
        constexpr bool has_sign =
            std::is_signed_v<T> && !std::is_same_v<T, char>;  // char's sign varies by target
        return static_cast<Kind>(static_cast<int>(Kind::i8) + 2 * width + (has_sign ? 0 : 1));
    }
}

/// The kind of a class that tools show as one value, and `Kind::record` for any other.
template <class T>
inline constexpr Kind class_kind = std::is_same_v<T, Fixed>    ? Kind::fixed
                                   : std::is_same_v<T, Angle>  ? Kind::angle
                                   : std::is_same_v<T, Name>   ? Kind::name
                                   : std::is_same_v<T, Entity> ? Kind::entity
                                                               : Kind::record;

/// A default value. As in Boost, the constructor may be private to `boost::serialization::access`.
template <class T>
T fresh() {
    if constexpr (std::is_default_constructible_v<T>) {
        return T();
    } else {
        alignas(T) std::array<std::byte, sizeof(T)> storage;
        boost::serialization::access::construct(reinterpret_cast<T*>(storage.data()));
        T* made = std::launder(reinterpret_cast<T*>(storage.data()));
        T value(std::move(*made));
        made->~T();
        return value;
    }
}

}  // namespace detail
}  // namespace lockstep
