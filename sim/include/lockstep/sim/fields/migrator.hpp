#pragma once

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
    Migrator(const Value& stored, std::string path) : stored_(stored), path_(std::move(path)) {}

    template <class T>
    void field(const char* name, T& value) {
        const std::string unique = namer_.next(name);
        if (const Value* stored = find_field(fields_, unique)) {
            Migrator(*stored, path_.empty() ? unique : path_ + "." + unique).visit(value);
        }
    }

    template <class T>
    void scalar(T& value) {
        Type wanted{.kind = scalar_kind<T>()};
        if constexpr (NamedEnum<T>) {
            for (const auto& [name, number] : lockstep_enumerators(T{})) {
                wanted.enumerators.push_back({std::string(name), static_cast<std::int64_t>(number)});
            }
        }
        read_scalar(wanted, value);
    }

    void save_state(Bytes& bytes) {
        expect_kind(stored_, Kind::text, path_);
        bytes.assign(stored_.text().begin(), stored_.text().end());
    }

    void text(std::string& text) {
        expect_kind(stored_, Kind::text, path_);
        text = stored_.text();
    }

    template <class T>
    void record(T& value) {
        if constexpr (class_kind<T> != Kind::record) {
            read_scalar(Type{.kind = class_kind<T>}, value);
        } else {
            expect_kind(stored_, Kind::record, path_);
            fields_ = stored_.fields();
            fields(value);
        }
    }

    template <class T>
    void array(T* items, std::size_t count) {
        const std::vector<Value> stored = stored_items();
        for (std::size_t i = 0; i < count && i < stored.size(); ++i) item(stored, i).visit(items[i]);
    }

    template <class Container>
    void list(Container& items) {
        const std::vector<Value> stored = stored_items();
        items.clear();
        for (std::size_t i = 0; i < stored.size(); ++i) {
            append_item(items, [&](auto& added) { item(stored, i).visit(added); });
        }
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

    void check_count(std::uint32_t count) {
        if (count > stored_.bytes().size()) fail("has a length that does not fit in the data");
    }

private:
    template <class T>
    void read_scalar(const Type& wanted, T& value) {
        std::array<std::uint8_t, 8> bytes{};
        store_little(bytes.data(), convert_scalar(stored_, wanted, path_));
        Source source(bytes);
        Reader(source).visit(value);
    }

    std::vector<Value> stored_items() const;
    Migrator item(const std::vector<Value>& items, std::size_t index) const;
    [[noreturn]] void fail(const std::string& cause) const;

    Value stored_;
    std::string path_;
    std::vector<Field> fields_;
    FieldNamer namer_;
};

}  // namespace lockstep::detail
