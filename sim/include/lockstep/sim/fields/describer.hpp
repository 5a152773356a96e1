#pragma once

#include <algorithm>
#include <vector>

#include <lockstep/sim/base/type_key.hpp>
#include <lockstep/sim/fields/archive.hpp>
#include <lockstep/sim/fields/field_namer.hpp>
#include <lockstep/sim/fields/locator.hpp>

namespace lockstep::detail {

/// Whether every `T` has the same fields. A hand-written `serialize` may choose them by the value, and a
/// class that only inherits the mark of `LOCKSTEP_FIELDS` may have such a function.
template <class T>
concept FixedList = is_instance<T, std::pair> || is_instance<T, std::tuple> ||
                    std::is_same_v<decltype(&T::lockstep_fixed_list), void (T::*)() const>;

/// Finds the type of a value by running its field lists, so lists that depend on the value are described too.
class Describer : public Archive<Describer, false> {
public:
    explicit Describer(SchemaBuilder& builder) : builder_(builder) {}

    template <class T>
    TypeId describe(T& value) {
        if constexpr (is_span<T>) builder_.depend_on_value();
        visit(value);
        return last_;
    }

    template <class T>
    void field(const char* name, T& value) {
        if (locating()) locator_->member(&value, sizeof value, true);
        const TypeId type = describe(value);
        OpenRecord& open = records_.back();
        open.type.members.push_back({open.namer.next(name), type});
    }

    template <class T>
    void scalar(T& /*value*/) {
        Type type{.kind = scalar_kind<T>()};
        if constexpr (NamedEnum<T>) {
            for (const auto& [name, value] : lockstep_enumerators(T{})) {
                type.enumerators.push_back({std::string(name), static_cast<std::int64_t>(value)});
            }
        }
        last_ = builder_.add(std::move(type));
    }

    void text(std::string& /*text*/) { last_ = builder_.add(Kind::text); }
    void save_state(Bytes& /*bytes*/) { last_ = builder_.add({.kind = Kind::text, .count = 1}); }

    template <class T>
    void record(T& value) {
        if constexpr (class_kind<T> != Kind::record) {
            last_ = builder_.add(class_kind<T>);
        } else {
            if constexpr (!FixedList<T>) builder_.depend_on_value();
            records_.emplace_back();
            if (locating()) locator_->enter_record(type_name<T>(), &value, sizeof value);
            fields(value);
            if constexpr (requires { value.lockstep_scratch(*this); }) value.lockstep_scratch(*this);
            if (locating()) locator_->leave_record();
            last_ = builder_.add(std::move(records_.back().type));
            records_.pop_back();
        }
    }

    template <class T>
    void array(T* items, std::size_t count) {
        Type type{.kind = Kind::array, .count = static_cast<std::uint32_t>(count)};
        for (std::size_t i = 0; i < (Primitive<T> ? std::min<std::size_t>(count, 1) : count); ++i) {
            type.members.push_back({"", describe(items[i])});
        }
        add_container(std::move(type));
    }

    template <class Container>
    void list(Container& items) {
        using Item = typename Container::value_type;
        Type type{.kind = Map<Container> ? Kind::map : Kind::list};
        if constexpr (!Primitive<Item>) {
            for_each_item(items, [&](auto& item) { type.members.push_back({"", describe(item)}); });
        }
        if (type.members.empty()) describe_absent<Item, Map<Container>>(type, "");
        add_container(std::move(type));
    }

    template <class T>
    void optional(T& held) {
        Type type{.kind = Kind::optional};
        if (held.has_value()) {
            type.members.push_back({"", describe(*held)});
        } else {
            describe_absent<typename T::value_type>(type, "");
        }
        last_ = builder_.add(std::move(type));
    }

    template <class... Alternatives>
    void choice(std::variant<Alternatives...>& choice) {
        Type type{.kind = Kind::choice};
        std::size_t index = 0;
        const auto add = [&]<class T>(std::type_identity<T>) {
            const std::string name = positional_name(index);
            if (index++ != choice.index()) return describe_absent<T>(type, name);
            type.members.push_back(
                {name, std::visit([this](auto& held) { return this->describe(held); }, choice)});
        };
        (add(std::type_identity<Alternatives>()), ...);
        last_ = builder_.add(std::move(type));
    }

    /// What `LOCKSTEP_SCRATCH` calls.
    void scratch(const void* member, std::size_t size) {
        if (locating()) locator_->member(member, size, false);
    }

private:
    bool locating() const { return locator_ != nullptr && absent_.empty(); }

    struct OpenRecord {
        Type type;
        FieldNamer namer;
    };

    /// Describes what an empty container would hold, so that a schema does not change as containers fill.
    template <class T, bool IsEntry = false>
    void describe_absent(Type& container, const std::string& name) {
        if constexpr (std::is_default_constructible_v<T>) {
            // A type that contains itself would go on for ever.
            for (const TypeKey* outer : absent_) {
                if (*outer == type_key<T>) return builder_.depend_on_value();
            }
            absent_.push_back(&type_key<T>);
            T item = T();
            if constexpr (IsEntry) {
                auto key = item.first;
                MapEntry<decltype(key), typename T::second_type> entry{key, item.second};
                container.members.push_back({name, describe(entry)});
            } else {
                container.members.push_back({name, describe(item)});
            }
            absent_.pop_back();
        } else {
            builder_.depend_on_value();
        }
    }

    void add_container(Type type) {
        std::vector<Member>& items = type.members;
        if (!items.empty() && std::equal(items.begin() + 1, items.end(), items.begin())) items.resize(1);
        last_ = builder_.add(std::move(type));
    }

    SchemaBuilder& builder_;
    Locator* locator_ = Locator::current();
    TypeId last_ = 0;
    std::vector<OpenRecord> records_;
    std::vector<const TypeKey*> absent_;
};

}  // namespace lockstep::detail
