#pragma once

#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/fields/archive.hpp>
#include <lockstep/sim/fields/source.hpp>

namespace lockstep::detail {

/// Decodes what `Writer` wrote for the same field list. Memory grows only as data really arrives.
class Reader : public Archive<Reader, true> {
public:
    explicit Reader(Source& source) : source_(source) {}

    template <class T>
    void scalar(T& value) {
        const auto bits = source_.get<Bits<sizeof(T)>>();
        if (!is_value<T>(bits)) refuse_value(bits);
        std::memcpy(&value, &bits, sizeof bits);
    }

    void save_state(Bytes& bytes) { list(bytes); }

    void text(std::string& text) {
        const ByteView bytes = source_.take(source_.get_count());
        text.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }

    template <class T>
    void array(T* items, std::size_t count) {
        if constexpr (Primitive<T> && !Restricted<T> && little_endian) {
            if (count != 0) std::memcpy(items, source_.take(count * sizeof(T)).data(), count * sizeof(T));
        } else {
            Archive::array(items, count);
        }
    }

    template <class Container>
    void list(Container& items) {
        if constexpr (RawSequence<Container>) {
            items.resize(source_.get_count(sizeof(typename Container::value_type)));
            array(items.data(), items.size());
        } else {
            const std::uint32_t count = source_.get_count();
            if (++depth_ > limits::nesting) source_.fail("lists are nested too deep");
            items.clear();
            for (std::uint32_t i = 0; i < count; ++i)
                append_item(items, [this](auto& item) { this->visit(item); });
            if (items.size() != count) source_.fail("a map or a set repeats a key");
            --depth_;
        }
    }

    template <class T>
    void optional(T& held) {
        bool present = false;
        scalar(present);
        held.reset();
        if (!present) return;
        // Through a `unique_ptr`, a type can hold itself.
        if (++depth_ > limits::nesting) source_.fail("optionals are nested too deep");
        held.emplace(fresh<typename T::value_type>());
        visit(*held);
        --depth_;
    }

    template <class Variant>
    void choice(Variant& choice) {
        const Name name = Name::from_id(source_.get<std::uint32_t>());
        if (!select_alternative(choice, name, [this](auto& held) { this->visit(held); })) {
            source_.fail("a variant holds an unknown alternative");
        }
    }

    void check_count(std::uint32_t count) {
        if (count > source_.remaining()) source_.fail("a length does not fit in the data");
    }

private:
    [[noreturn]] void refuse_value(std::uint64_t bits) const;

    Source& source_;
    std::uint32_t depth_ = 0;
};

}  // namespace lockstep::detail
