#pragma once

/// A pad is a struct with a field list that declares a game's controls: each field is one, under its own
/// name. A game that takes only commands has an empty struct.

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/fields/traits.hpp>
#include <lockstep/sim/input/control.hpp>
#include <lockstep/sim/math/angle.hpp>

namespace lockstep {

/// A field of a pad with a range of its own. It reads as an integer or a `Fixed`, and what is assigned to it
/// is clamped.
template <std::int32_t Min, std::int32_t Max>
class Axis {
public:
    static_assert(Min <= Max);
    static constexpr std::int32_t min = Min;
    static constexpr std::int32_t max = Max;

    constexpr Axis(std::int32_t value = 0) : value_(std::clamp(value, Min, Max)) {}
    constexpr operator std::int32_t() const { return value_; }
    constexpr operator Fixed() const
        requires(Min >= -32768 && Max <= 32767)
    {
        return value_;
    }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_nvp("value", value_);
    }

private:
    std::int32_t value_;
};

namespace detail {

template <class T>
concept IsAxis = std::is_same_v<T, Axis<T::min, T::max>>;

template <class T>
Control control_for(const char* name) {
    if constexpr (std::is_same_v<T, bool>) {
        return {name, ControlKind::button, 0, 1};
    } else if constexpr (IsAxis<T>) {
        return {name, ControlKind::axis, T::min, T::max};
    } else if constexpr (std::is_same_v<T, Angle>) {
        return {name, ControlKind::dial, 0, 65535};
    } else if constexpr (NamedEnum<T>) {
        constexpr auto all = lockstep_enumerators(T{});
        for (std::size_t i = 0; i < all.size(); ++i) {
            LOCKSTEP_ASSERT(static_cast<std::size_t>(all[i].value) == i, "a pad's enum must count up from 0");
        }
        return {name, ControlKind::axis, 0, static_cast<std::int32_t>(all.size() - 1)};
    } else {
        static_assert(
            std::is_integral_v<T> && !std::is_same_v<T, char> &&
                (sizeof(T) < 4 || std::is_same_v<T, std::int32_t>),
            "Lockstep: a pad's field must be a bool, an Axis, an Angle, an enum with LOCKSTEP_ENUM, "
            "or an integer that fits std::int32_t.");
        return {name, ControlKind::axis, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};
    }
}

template <class T>
std::int32_t to_control_value(const T& field) {
    if constexpr (std::is_same_v<T, Angle>) {
        return field.raw();
    } else {
        return static_cast<std::int32_t>(field);
    }
}

template <class T>
T from_control_value(std::int32_t value) {
    if constexpr (std::is_same_v<T, Angle>) {
        return T::from_raw(static_cast<std::uint16_t>(value));
    } else {
        return static_cast<T>(value);
    }
}

template <class Action>
struct PadArchive {
    template <class T>
    PadArchive& operator&(const boost::serialization::nvp<T>& field) {
        action(field.name(), field.value());
        return *this;
    }
    Action& action;
};

/// Calls `action(name, field)` for each field.
template <class Pad, class Action>
void for_each_control([[maybe_unused]] Pad& pad, [[maybe_unused]] Action action) {
    if constexpr (!std::is_empty_v<Pad>) {
        PadArchive<Action> archive{action};
        boost::serialization::access::serialize(archive, pad, 0);
    }
}

}  // namespace detail

/// The controls that `Pad` declares.
template <class Pad>
std::vector<Control> controls_of() {
    std::vector<Control> controls;
    Pad pad{};
    detail::for_each_control(
        pad, [&]<class T>(const char* name, T&) { controls.push_back(detail::control_for<T>(name)); });
    return controls;
}

}  // namespace lockstep
