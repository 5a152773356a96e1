#pragma once

#include <lockstep/sim/fields/archive.hpp>
#include <lockstep/sim/fields/sink.hpp>

namespace lockstep::detail {

/// Encodes fields by value, little-endian, without names or padding. Hashes and snapshots are both these
/// bytes.
class Writer : public Archive<Writer, false> {
public:
    explicit Writer(Sink& sink) : sink_(sink) {}

    template <class T>
    void scalar(T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            sink_.put_float(bits_of(value), &value);
        } else {
            sink_.put(bits_of(value), &value);
        }
    }

    bool keeps_save_states() const { return !sink_.for_hash(); }

    void save_state(Bytes& bytes) { list(bytes); }

    void text(std::string& text) {
        sink_.put_count(text.size());
        sink_.put_bytes(text.data(), text.size());
    }

    template <class T>
    void array(T* items, std::size_t count) {
        if constexpr (Primitive<T> && little_endian) {
            // A few items are quicker inline than through a call.
            if (count * sizeof(T) > 32 && !(sink_.for_hash() && has_nan(items, count)))
                return sink_.put_bytes(items, count * sizeof(T));
        }
        Archive::array(items, count);
    }

    template <class Container>
    void list(Container& items) {
        sink_.put_count(items.size(), length_word(items));
        if constexpr (RawSequence<Container>) {
            array(items.data(), items.size());
        } else {
            for_each_item(items, [this](auto& item) { this->visit(item); });
        }
    }

    template <class T>
    void optional(T& held) {
        sink_.put(static_cast<std::uint8_t>(held.has_value()));
        if (held.has_value()) visit(*held);
    }

    template <class Variant>
    void choice(Variant& choice) {
        sink_.put(Name(positional_name(choice.index())).id());
        std::visit([this](auto& held) { this->visit(held); }, choice);
    }

private:
    /// In the standard libraries, a vector's second word is its end, and the last of a map, a set or a list
    /// is its size. A wrong guess costs only the line of a desync.
    template <class Container>
    static const void* length_word(const Container& items) {
        constexpr std::size_t words = sizeof items / sizeof(void*);
        if constexpr (words < 2) return nullptr;
        constexpr bool contiguous = requires { items.data(); };
        return reinterpret_cast<const void* const*>(&items) + (contiguous ? 1 : words - 1);
    }

    Sink& sink_;
};

}  // namespace lockstep::detail
