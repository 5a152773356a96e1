#include <cstddef>

#include <lockstep/sim/fields/walk.hpp>
#include <lockstep/sim/math/fixed.hpp>

#include "boundary.hpp"

namespace lockstep::c {
namespace {

static_assert(offsetof(lockstep_walk, next) == offsetof(detail::WalkCursor, next) &&
              offsetof(lockstep_walk, limit) == offsetof(detail::WalkCursor, limit) &&
              offsetof(lockstep_walk, items) == offsetof(detail::WalkCursor, items));

/// After a failure the game's walk runs to its end, with no room to copy into and no more items.
template <class Body>
void walking(const char* function, lockstep_walk* cursor, const Body& body) noexcept {
    Callback::within(function, cursor, [&] {
        try {
            body(Walk::of(*reinterpret_cast<detail::WalkCursor*>(cursor)));
        } catch (...) {
            *cursor = {};
            throw;
        }
    });
}

[[noreturn]] void refuse_field(const char* name, const char* cause) {
    throw Error("in the game's walk, '" + text_of(name) + "' " + cause);
}

/// The game's number may be an enum, or lie unaligned in a packed struct, so it goes through a copy.
template <class Held, class Stored = Held>
void walk_numbers(Walk& walk, const char* name, void* at, std::size_t bytes, bool is_array) {
    if (bytes % sizeof(Held) != 0 || (!is_array && bytes != sizeof(Held)))
        refuse_field(name, "has not the size of its type");
    const auto get = [&](std::size_t i) {
        Held held{};
        std::memcpy(&held, static_cast<std::uint8_t*>(at) + i * sizeof held, sizeof held);
        return static_cast<Stored>(held);
    };
    const auto put = [&](std::size_t i, Stored stored) {
        const auto held = static_cast<Held>(stored);
        if constexpr (sizeof(Held) != sizeof(Stored)) {
            if (held != stored) refuse_field(name, "is stored with a number that a long cannot hold here");
        }
        std::memcpy(static_cast<std::uint8_t*>(at) + i * sizeof held, &held, sizeof held);
    };
    if constexpr (sizeof(Held) == sizeof(Stored)) walk.stand_for(bytes, {at, bytes});
    if (!is_array) {
        const Stored stored = walk.value(name, get(0));
        if (walk.loading()) put(0, stored);
        return;
    }
    const std::size_t count = bytes / sizeof(Held);
    const auto copy = std::make_unique<Stored[]>(count);
    for (std::size_t i = 0; i < count; ++i) copy[i] = get(i);
    walk.array(name, copy.get(), count);
    for (std::size_t i = 0; walk.loading() && i < count; ++i) put(i, copy[i]);
}

void walk_field(Walk& walk, const char* name, void* at, int type, std::size_t bytes) {
    const bool is_array = (type & LOCKSTEP_ARRAY_OF) != 0;
    if (at == nullptr && (bytes != 0 || !is_array)) refuse_field(name, "has a null address");
    const auto as = [&](auto walker) { walker(walk, name, at, bytes, is_array); };
    switch (type & ~LOCKSTEP_ARRAY_OF) {
        case LOCKSTEP_FIXED:
            return as(walk_numbers<Fixed>);
        case LOCKSTEP_I8:
            return as(walk_numbers<std::int8_t>);
        case LOCKSTEP_I16:
            return as(walk_numbers<std::int16_t>);
        case LOCKSTEP_I32:
            return as(walk_numbers<std::int32_t>);
        case LOCKSTEP_I64:
            return as(walk_numbers<std::int64_t>);
        case LOCKSTEP_U8:
            return as(walk_numbers<std::uint8_t>);
        case LOCKSTEP_U16:
            return as(walk_numbers<std::uint16_t>);
        case LOCKSTEP_U32:
            return as(walk_numbers<std::uint32_t>);
        case LOCKSTEP_U64:
            return as(walk_numbers<std::uint64_t>);
        case LOCKSTEP_F32:
            return as(walk_numbers<float>);
        case LOCKSTEP_F64:
            return as(walk_numbers<double>);
        case LOCKSTEP_BOOL:
            return as(walk_numbers<bool>);
        case LOCKSTEP_NARROW_LONG:
            return as(walk_numbers<std::int32_t, std::int64_t>);
        case LOCKSTEP_NARROW_ULONG:
            return as(walk_numbers<std::uint32_t, std::uint64_t>);
        default:
            refuse_field(
                name,
                "is neither a number nor an array of numbers. Name a struct's members, a pointer with "
                "LOCKSTEP_POINTER or LOCKSTEP_INDEX, and an array of arrays row by row");
    }
}

}  // namespace
}  // namespace lockstep::c

using lockstep::Walk;
using namespace lockstep::c;

bool lockstep_loading(lockstep_walk* walk) {
    bool loading = false;
    walking(__func__, walk, [&](const Walk& it) { loading = it.loading(); });
    return loading;
}

void lockstep_field(lockstep_walk* walk, const char* name, void* at, int type, size_t bytes) {
    walking(__func__, walk, [&](Walk& it) { walk_field(it, name, at, type, bytes); });
}

int64_t lockstep_value(lockstep_walk* walk, const char* name, int64_t present) {
    walking(__func__, walk, [&](Walk& it) { it.field(name, present); });
    return present;
}

void lockstep_text(lockstep_walk* walk, const char* name, char* buffer, size_t size) {
    walking(__func__, walk, [&](Walk& it) { it.text(name, required(buffer, "a text's buffer"), size); });
}

void lockstep_begin(lockstep_walk* walk, const char* name) {
    walking(__func__, walk, [&](Walk& it) { it.begin(name); });
}

void lockstep_end(lockstep_walk* walk) {
    walking(__func__, walk, [](Walk& it) { it.end(); });
}

void lockstep_list(lockstep_walk* walk, const char* name, uint32_t most) {
    walking(__func__, walk, [&](Walk& it) { it.list(name, most); });
}

bool lockstep_item(lockstep_walk* walk, bool more) {
    bool has_item = false;
    walking(__func__, walk, [&](Walk& it) { has_item = it.item(more); });
    return has_item;
}

void lockstep_object(lockstep_walk* walk, void* address, size_t size) {
    walking(__func__, walk, [&](Walk& it) { it.object(address, size); });
}

void lockstep_pointer(lockstep_walk* walk, const char* name, void* slot, size_t size, bool weak) {
    walking(__func__, walk, [&](Walk& it) {
        it.pointer(name, required(slot, "a pointer's address"), size,
                   weak ? Walk::Stray::null : Walk::Stray::error);
    });
}

void lockstep_index(lockstep_walk* walk, const char* name, void* slot, const void* array, size_t count,
                    size_t item_size) {
    walking(__func__, walk, [&](Walk& it) {
        it.index(name, required(slot, "a pointer's address"), array, count, item_size);
    });
}

void lockstep_table(lockstep_walk* walk, void* object, const lockstep_member* table) {
    walking(__func__, walk, [&](Walk& it) {
        auto* const bytes = static_cast<std::uint8_t*>(required(object, "a table's object"));
        for (const lockstep_member* row = required(table, "a table"); row->name != nullptr; ++row)
            walk_field(it, row->name, bytes + row->offset, row->type, row->bytes);
    });
}
