#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include <lockstep/sim/base/type_key.hpp>
#include <lockstep/sim/fields/archive.hpp>

namespace lockstep::detail {

struct AnyMember {
    template <class T>
    operator T() const;
};

template <class T, std::size_t... Index>
constexpr bool takes_members(std::index_sequence<Index...> /*count*/) {
    return requires { T{(void(Index), AnyMember())...}; };
}

template <class T>
inline constexpr std::size_t items_in = 1;
template <class T, std::size_t Size>
inline constexpr std::size_t items_in<T[Size]> = Size * items_in<T>;

/// The bases and members of an aggregate, counting each item of a C array, found by bisection.
template <class T, std::size_t Low = 0, std::size_t High = std::min<std::size_t>(sizeof(T), 512)>
constexpr std::size_t member_count() {
    constexpr std::size_t middle = (Low + High + 1) / 2;
    if constexpr (Low == High) {
        return Low;
    } else if constexpr (takes_members<T>(std::make_index_sequence<middle>())) {
        return member_count<T, middle, High>();
    } else {
        return member_count<T, Low, middle - 1>();
    }
}

/// What the compiler knows of a struct.
struct RecordFacts {
    std::string_view type;
    std::size_t size;
    std::size_t alignment;
    /// Also true for any type with floats, of which the compiler cannot tell.
    bool padded;
    bool aggregate;
    /// Known only for a padded aggregate.
    std::size_t members = 0;
};

struct ListedRecord;

/// Checks that a type is plain data whose field list is complete, and finds whether its memory is its
/// encoding.
class LayoutProbe : public Archive<LayoutProbe, false> {
public:
    explicit LayoutProbe(const void* object);
    LayoutProbe(const LayoutProbe&) = delete;
    LayoutProbe& operator=(const LayoutProbe&) = delete;
    ~LayoutProbe();

    std::size_t packed_size() const { return packed_size_; }
    /// Whether the fields lie in memory in the order listed, with no gaps between them.
    bool in_order() const { return in_order_; }
    bool has_restricted_values() const { return restricted_; }
    bool has_floats() const { return floats_; }

    template <class T>
    void field(const char* /*name*/, T& value) {
        add_field(&value, sizeof(T), items_in<T>);
        visit(value);
    }

    template <class T>
    void scalar(T& value) {
        add_scalar(&value, sizeof(T), std::is_floating_point_v<T>, Restricted<T>);
    }

    template <class T>
    void record(T& value) {
        if constexpr (!std::is_empty_v<T>) {
            constexpr bool padded = !std::has_unique_object_representations_v<T>;
            RecordFacts facts{type_key<T>.name, sizeof(T), alignof(T), padded, std::is_aggregate_v<T>};
            if constexpr (padded && std::is_aggregate_v<T>) facts.members = member_count<T>();
            open_record(facts, &value);
            fields(value);
            close_record();
        }
    }

    template <class T>
    void text(T& /*text*/) {
        refuse<T>();
    }
    template <class T>
    void list(T& /*items*/) {
        refuse<T>();
    }
    template <class T>
    void optional(T& /*held*/) {
        refuse<T>();
    }
    template <class T>
    void choice(T& /*choice*/) {
        refuse<T>();
    }

private:
    void open_record(const RecordFacts& facts, const void* address);
    void add_field(const void* address, std::size_t size, std::size_t members);
    void add_scalar(const void* address, std::size_t size, bool is_float, bool is_restricted);
    /// Asserts that the list has named every member exactly once, and nothing else.
    void close_record();

    template <class T>
    static void refuse() {
        static_assert(
            never<T>,
            "Lockstep: an element or an event must be plain data of one size. Use a std::array or a Name "
            "here, or keep strings, containers, optionals and variants in a global.");
    }

    std::uintptr_t object_;
    std::size_t packed_size_ = 0;
    bool in_order_ = true;
    bool restricted_ = false;
    bool floats_ = false;
    std::vector<ListedRecord> records_;
};

}  // namespace lockstep::detail
