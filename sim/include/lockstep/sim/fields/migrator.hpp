#pragma once

#include <memory>
#include <string>
#include <vector>

#include <lockstep/sim/fields/archive.hpp>
#include <lockstep/sim/fields/field_namer.hpp>
#include <lockstep/sim/fields/reader.hpp>
#include <lockstep/sim/fields/value.hpp>

namespace lockstep::detail {

/// The encoding of `stored` as a scalar of type `wanted`. Throws `Error`, naming `path`, if that would change
/// it.
std::uint64_t convert_scalar(const Value& stored, const Type& wanted, const std::string& path);

/// Throws `Error`, naming `path`, unless `stored` can be read as the record, text or container `wanted`.
void expect_kind(const Value& stored, Kind wanted, const std::string& path);

/// Loads fields by name from state of another schema. Fields that it lacks keep their values.
class Migrator : public Archive<Migrator, true> {
public:
    /// `path` is what messages call `stored`.
    Migrator(const Value& stored, std::string path);
    Migrator(const Migrator&) = delete;
    Migrator& operator=(const Migrator&) = delete;
    ~Migrator();

    template <class T>
    void field(const char* name, T& value) {
        load_field(name, load<T>, &value);
    }

    template <class T>
    void scalar(T& value) {
        read_scalar(scalar_kind<T>(), enumerators_of<T>, read<T>, &value);
    }

    void save_state(Bytes& bytes);
    void text(std::string& text);

    template <class T>
    void record(T& value) {
        if constexpr (class_kind<T> != Kind::record) {
            read_scalar(class_kind<T>, {}, read<T>, &value);
        } else {
            open_record();
            fields(value);
        }
    }

    template <class T>
    void array(T* items, std::size_t count) {
        const std::size_t stored = open_items();
        for (std::size_t i = 0; i < count && i < stored; ++i) load_item(i, load<T>, std::addressof(items[i]));
    }

    template <class Container>
    void list(Container& items) {
        const std::size_t stored = open_items();
        items.clear();
        for (std::size_t i = 0; i < stored; ++i)
            append_item(items, [&]<class T>(T& added) { load_item(i, load<T>, std::addressof(added)); });
    }

    template <class T>
    void optional(T& held) {
        expect_kind(stored_, Kind::optional, path_);
        held.reset();
        for (const Value& stored : stored_.items()) {
            held.emplace(fresh<typename T::value_type>());
            Migrator(stored, path_).visit(*held);
        }
    }

    template <class Variant>
    void choice(Variant& choice) {
        expect_kind(stored_, Kind::choice, path_);
        const Field stored = stored_.fields().front();
        const auto fill = [&](auto& held) { Migrator(stored.value, path_).visit(held); };
        if (!select_alternative(choice, Name(stored.name), fill)) fail("holds an alternative that is gone");
    }

    void check_count(std::uint32_t count) const;

private:
    using Load = void (*)(Migrator& migrator, const void* value);
    using Read = void (*)(Source& source, const void* value);

    template <class T>
    static void load(Migrator& migrator, const void* value) {
        migrator.visit(*static_cast<T*>(const_cast<void*>(value)));
    }
    template <class T>
    static void read(Source& source, const void* value) {
        Reader(source).visit(*static_cast<T*>(const_cast<void*>(value)));
    }

    void read_scalar(Kind kind, std::span<const NamedValue> enumerators, Read read_value,
                     const void* value) const;
    void open_record();
    void load_field(const char* name, Load load_value, const void* value);
    /// Returns their number.
    std::size_t open_items();
    void load_item(std::size_t index, Load load_value, const void* value) const;
    [[noreturn]] void fail(const std::string& cause) const;

    Value stored_;
    std::string path_;
    std::vector<Field> fields_;
    std::vector<Value> items_;
    FieldNamer namer_;
};

}  // namespace lockstep::detail
