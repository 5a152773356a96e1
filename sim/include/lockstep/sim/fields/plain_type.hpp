#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <string>

#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/fields/layout_probe.hpp>

namespace lockstep {

/// Plain data of one size, such as an element or an event, with its C++ type erased.
struct PlainType {
    static constexpr std::size_t max_alignment = 64;

    /// In memory.
    std::size_t size = 0;
    /// Encoded.
    std::size_t packed_size = 0;
    /// Whether the memory of an array of these is its encoding.
    bool raw = false;

    void (*construct)(void* item) = nullptr;
    void (*encode)(Sink& sink, const void* items, std::size_t count) = nullptr;
    void (*decode)(Source& source, void* items, std::size_t count) = nullptr;
    /// Whether every bool and named enum holds one of its values. Null if there are none.
    bool (*valid)(const void* items, std::size_t count) = nullptr;
    /// Null if it has no floats.
    bool (*has_nan)(const void* items, std::size_t count) = nullptr;
    TypeId (*describe)(SchemaBuilder& builder) = nullptr;
    void (*migrate)(const Value& stored, void* item, const std::string& path) = nullptr;

    /// Encodes an array, as raw memory where that gives the same bytes.
    void write(Sink& sink, const void* items, std::size_t count) const;
    /// Decodes an array. Throws `Error` on bad data.
    void read(Source& source, void* items, std::size_t count) const;
};

namespace detail {

/// Looks at the bools, enums and floats of memory that is copied whole. For other fields it compiles to
/// nothing.
class ValueChecker : public Archive<ValueChecker, false> {
public:
    template <class T>
    void scalar(T& value) {
        if constexpr (Restricted<T>) valid &= is_value<T>(bits_of(value));
        nan |= has_nan(&value, 1);
    }

    bool valid = true;
    bool nan = false;
};

template <class T>
struct PlainFunctions {
    static void construct(void* item) { new (item) T(); }

    static void encode(Sink& sink, const void* items, std::size_t count) {
        for (const T& item : std::span(static_cast<const T*>(items), count)) write_fields(sink, item);
    }

    static void decode(Source& source, void* items, std::size_t count) {
        for (T& item : std::span(static_cast<T*>(items), count)) read_fields(source, item);
    }

    template <bool ValueChecker::* Finding>
    static bool check(const void* items, std::size_t count) {
        ValueChecker checker;
        for (const T& item : std::span(static_cast<const T*>(items), count))
            checker.visit(const_cast<T&>(item));
        return checker.*Finding;
    }

    static TypeId describe(SchemaBuilder& builder) { return describe_fields(builder, T()); }

    static void migrate(const Value& stored, void* item, const std::string& path) {
        migrate_fields(stored, *static_cast<T*>(item), path);
    }
};

}  // namespace detail

/// Describes `T`. It does not compile unless `T` is plain data, and asserts that its field list is complete.
/// An empty struct needs no field list.
template <class T>
PlainType plain_type() {
    static_assert(
        std::is_class_v<T> && std::is_default_constructible_v<T> && alignof(T) <= PlainType::max_alignment,
        "Lockstep: an element or an event must be a struct that can be made with no arguments.");
    using Fields = std::conditional_t<std::is_empty_v<T>, std::monostate, T>;
    using Functions = detail::PlainFunctions<Fields>;

    Fields sample{};
    detail::LayoutProbe probe(&sample);
    probe.visit(sample);
    static_assert(std::is_trivially_copyable_v<T>,
                  "Lockstep: an element or an event must be plain data. Use an Entity, a Name or a "
                  "std::array for what is not.");
    return {.size = sizeof(T),
            .packed_size = probe.packed_size(),
            .raw = little_endian && probe.in_order() && probe.packed_size() == sizeof(T),
            .construct = Functions::construct,
            .encode = Functions::encode,
            .decode = Functions::decode,
            .valid = probe.has_restricted_values() ? Functions::template check<&detail::ValueChecker::valid>
                                                   : nullptr,
            .has_nan = probe.has_floats() ? Functions::template check<&detail::ValueChecker::nan> : nullptr,
            .describe = Functions::describe,
            .migrate = Functions::migrate};
}

}  // namespace lockstep
