#pragma once

/// Names a game's live data where it lies: globals, linked lists and pointers. See docs/reference/walks.md.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include <lockstep/sim/fields.hpp>

namespace lockstep {
namespace detail {

/// While a walk writes, numbers other than NaNs are copied here with no call. The C header has the same
/// struct.
struct WalkCursor {
    /// Null unless it writes.
    std::uint8_t* next = nullptr;
    std::uint8_t* limit = nullptr;
    /// Of the innermost list, so far.
    std::uint32_t items = 0;
};

/// What the archives do with a field, whatever its type.
struct FieldType {
    /// `Kind::record` for all but a plain number.
    Kind number;
    void (*write)(Sink&, void*);
    void (*read)(Source&, void*);
    TypeId (*describe)(SchemaBuilder&, void*);
    void (*migrate)(const Value&, void*, std::string path);
};

template <class T>
constexpr Kind number_kind() {
    if constexpr (Primitive<T> && !NamedEnum<T>) return scalar_kind<T>();
    return Kind::record;
}

template <class T>
inline constexpr FieldType field_type{
    number_kind<T>(), [](Sink& sink, void* at) { write_fields(sink, *static_cast<T*>(at)); },
    [](Source& source, void* at) { read_fields(source, *static_cast<T*>(at)); },
    [](SchemaBuilder& builder, void* at) { return describe_fields(builder, *static_cast<T*>(at)); },
    [](const Value& stored, void* at, std::string path) {
        migrate_fields(stored, *static_cast<T*>(at), std::move(path));
    }};

}  // namespace detail

/// What a game's one walking function talks to. The same calls hash, save, describe and load its state. A
/// mistake in the walk, or stored data that does not fit it, throws `Error`.
class Walk : protected detail::WalkCursor {
public:
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;
    virtual ~Walk() = default;

    /// If so, fields are written to, and the game makes room for the items of its lists.
    bool loading() const { return loading_; }

    /// Anything that a field list may name. The only field of an item needs no name.
    template <class T>
    void field(const char* name, T& value) {
        if constexpr (detail::Primitive<T>) {
            if (!detail::has_nan(&value, 1) && copy(&value, sizeof value)) return;
        }
        visit(name, &value, detail::field_type<T>);
    }

    /// A number of items that the game knows without the walk, or from an earlier field that it has checked.
    template <class T>
    void array(const char* name, T* first, std::size_t count) {
        if constexpr (detail::Primitive<T>) {
            if (count != 0 && !detail::has_nan(first, count) && copy(first, count * sizeof(T))) return;
        }
        std::span<T> all(first, count);
        visit(name, &all, detail::field_type<std::span<T>>);
    }

    /// For what has no address, such as a bit-field: `unit.alive = walk.value("alive", unit.alive)`.
    template <class T>
    T value(const char* name, T present) {
        field(name, present);
        return present;
    }

    /// Text that ends in a null, in a buffer of `size` bytes.
    void text(const char* name, char* buffer, std::size_t size);

    /// Groups the fields up to `end` under a name.
    void begin(const char* name);
    void end();

    /// Starts a list of at most `most` items. Call `item` until that returns false.
    void list(const char* name, std::uint32_t most);
    /// `more` says whether the game has another item. The result says whether to walk one; during a load it
    /// comes from the stored list.
    bool item(bool more) {
        if (!more || next == nullptr) return turn_to_item(more);
        ++items;
        return true;
    }

    /// Gives this address the next id, from 0, by which a `pointer` before or after it is stored.
    void object(void* address, std::size_t size);
    template <class T>
    void object(T* address) {
        object(address, sizeof(T));
    }

    /// What a pointer to no `object` of this walk is taken for.
    enum class Stray : std::uint8_t { error, null };

    /// `slot` is the address of a pointer to an `object` of at least `size` bytes, or of a null one. A load
    /// sets it when the walk has ended.
    virtual void pointer(const char* name, void* slot, std::size_t size, Stray stray) = 0;
    template <class T>
    void pointer(const char* name, T*& target, Stray stray = Stray::error) {
        pointer(name, static_cast<void*>(&target), sizeof(T), stray);
    }

    /// `slot` is the address of a pointer into `array`, or of a null one. It is stored as the index, or -1.
    void index(const char* name, void* slot, const void* array, std::size_t count, std::size_t item_size);
    template <class T>
    void index(const char* name, T*& target, const std::type_identity_t<T>* array, std::size_t count) {
        index(name, static_cast<void*>(&target), array, count, sizeof(T));
    }

    /// Says that the next field, of `size` bytes, is a copy of what lies elsewhere, where a debugger should
    /// look.
    void stand_for(std::size_t size, const detail::Residence& residence) {
        if (locator_ != nullptr) locator_->stand_for(size, residence);
    }

    /// For a binding, whose caller's language copies numbers by itself and knows no exceptions.
    detail::WalkCursor& cursor() { return *this; }
    static Walk& of(detail::WalkCursor& cursor) { return static_cast<Walk&>(cursor); }

protected:
    struct Object {
        void* address;
        std::size_t size;
    };

    explicit Walk(bool loading) : loading_(loading) {}

    void restart();
    void expect_end() const;

    virtual void visit(const char* name, void* value, const detail::FieldType& type) = 0;
    virtual void open_record(const char* /*name*/) {}
    virtual void close_record() {}
    virtual void open_list(const char* name) = 0;
    /// Ends the list if it returns false.
    virtual bool next_item(bool more) = 0;

    std::vector<Object> objects_;
    detail::Locator* locator_ = nullptr;

private:
    struct Group {
        bool is_list;
        std::uint32_t most;
        std::uint32_t outer_items;
        std::string name;
    };

    bool copy(const void* from, std::size_t size) {
        std::uint8_t* const to = next;
        if (static_cast<std::size_t>(limit - to) < size) return false;
        std::memcpy(to, from, size);
        next = to + size;
        return true;
    }

    void push(bool is_list, const char* name, std::uint32_t most);
    bool turn_to_item(bool more);

    bool loading_;
    std::vector<Group> groups_;
};

}  // namespace lockstep
