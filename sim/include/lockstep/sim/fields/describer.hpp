#pragma once

#include <span>
#include <vector>

#include <lockstep/sim/base/type_key.hpp>
#include <lockstep/sim/fields/archive.hpp>
#include <lockstep/sim/fields/locator.hpp>

namespace lockstep::detail {

/// Whether every `T` has the same fields. A hand-written `serialize` may choose them by the value, and a
/// class that only inherits the mark of `LOCKSTEP_FIELDS` may have such a function.
template <class T>
concept FixedList = is_instance<T, std::pair> || is_instance<T, std::tuple> ||
                    std::is_same_v<decltype(&T::lockstep_fixed_list), void (T::*)() const>;

/// Finds the type of a value by running its field lists, so lists that depend on the value are described too.
///
/// Every source file that registers a type compiles these templates for it. So whatever does not depend on
/// the type is out of line, here and in the other archives.
class Describer : public Archive<Describer, false> {
public:
    explicit Describer(SchemaBuilder& builder);
    Describer(const Describer&) = delete;
    Describer& operator=(const Describer&) = delete;
    ~Describer();

    template <class T>
    TypeId describe(T& value) {
        if constexpr (is_span<T>) builder_.depend_on_value();
        visit(value);
        return last_;
    }

    template <class T>
    void field(const char* name, T& value) {
        locate(&value, sizeof value, true);
        add_field(name, describe(value));
    }

    template <class T>
    void scalar(T& /*value*/) {
        add_scalar(scalar_kind<T>(), enumerators_of<T>);
    }

    void text(std::string& /*text*/) { add_scalar(Kind::text, {}); }
    void save_state(Bytes& bytes);

    template <class T>
    void record(T& value) {
        if constexpr (class_kind<T> != Kind::record) {
            add_scalar(class_kind<T>, {});
        } else {
            if constexpr (!FixedList<T>) builder_.depend_on_value();
            open_record(type_key<T>, &value, sizeof value);
            fields(value);
            if constexpr (requires { value.lockstep_scratch(*this); }) value.lockstep_scratch(*this);
            close_record();
        }
    }

    template <class T>
    void array(T* items, std::size_t count) {
        open(Kind::array, count);
        for (std::size_t i = 0; i < count && (i == 0 || !Primitive<T>); ++i) add_part(describe(items[i]));
        close();
    }

    template <class Container>
    void list(Container& items) {
        using Item = typename Container::value_type;
        open(Map<Container> ? Kind::map : Kind::list);
        if constexpr (!Primitive<Item>) for_each_item(items, [&](auto& item) { add_part(describe(item)); });
        if (Primitive<Item> || items.begin() == items.end()) describe_absent<Item, Map<Container>>();
        close();
    }

    template <class T>
    void optional(T& held) {
        open(Kind::optional);
        held.has_value() ? add_part(describe(*held)) : describe_absent<typename T::value_type>();
        close();
    }

    template <class... Alternatives>
    void choice(std::variant<Alternatives...>& choice) {
        open(Kind::choice);
        std::size_t next = 0;
        const auto add = [&]<class T>(std::type_identity<T>) {
            const std::size_t index = next++;
            if (index != choice.index()) return describe_absent<T>(index);
            add_part(std::visit([this](auto& held) { return this->describe(held); }, choice), index);
        };
        (add(std::type_identity<Alternatives>()), ...);
        close();
    }

    /// What `LOCKSTEP_SCRATCH` calls.
    void scratch(const void* member, std::size_t size) { locate(member, size, false); }

private:
    struct OpenType;

    /// Describes what an empty container would hold, so that a schema does not change as containers fill.
    template <class T, bool IsEntry = false>
    void describe_absent(std::size_t alternative = 0) {
        if constexpr (std::is_default_constructible_v<T>) {
            if (!enter_absent(type_key<T>)) return;
            T item = T();
            if constexpr (IsEntry) {
                auto key = item.first;
                MapEntry<decltype(key), typename T::second_type> entry{key, item.second};
                add_part(describe(entry));
            } else {
                add_part(describe(item), alternative);
            }
            leave_absent();
        } else {
            builder_.depend_on_value();
        }
    }

    void add_scalar(Kind kind, std::span<const NamedValue> enumerators);
    void open(Kind kind, std::size_t count = 0);
    /// To the container that is open. Only a choice has alternatives.
    void add_part(TypeId type, std::size_t alternative = 0);
    void close();
    void open_record(const TypeKey& type, const void* address, std::size_t size);
    void add_field(const char* name, TypeId type);
    void close_record();
    /// False for a type that contains itself, which would go on for ever.
    bool enter_absent(const TypeKey& type);
    void leave_absent();
    bool locating() const;
    void locate(const void* member, std::size_t size, bool listed);

    SchemaBuilder& builder_;
    Locator* locator_;
    TypeId last_ = 0;
    std::vector<OpenType> open_;
    std::vector<const TypeKey*> absent_;
};

}  // namespace lockstep::detail
