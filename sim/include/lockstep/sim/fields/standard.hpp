#pragma once

/// Field lists for the standard library's types that hide their state. Each gives the same bytes with every
/// standard library. They are known by their members, so that nobody pays for <random> who does not use it.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <sstream>
#include <string>
#include <vector>

#include <boost/core/nvp.hpp>
#include <boost/serialization/serialization.hpp>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/traits.hpp>

namespace lockstep::detail {

template <class T>
concept Bitset = requires(T bits) {
    bits.flip();
    bits.to_ullong();
};
template <class T>
concept Adaptor = requires(T items) {
    typename T::container_type;
    items.pop();
};
template <class T>
concept Engine = requires(T engine) {
    engine.discard(1);
    engine.seed();
};
template <class T>
concept MersenneTwister = Engine<T> && requires { T::tempering_u; };
template <class T>
concept Congruential = Engine<T> && requires { T::multiplier; };

/// A `std::unique_ptr` as the optional that it is stored as.
template <class Pointer>
struct Owned {
    using value_type = typename Pointer::element_type;
    static_assert(
        !std::is_polymorphic_v<value_type> || std::is_final_v<value_type>,
        "Lockstep: a pointer to a base class cannot be a field, since its object's type is not known. "
        "Use a std::variant, or name the object in a Walk.");

    bool has_value() const { return pointer != nullptr; }
    void reset() { pointer.reset(); }
    void emplace(value_type&& item) { pointer.reset(new value_type(std::move(item))); }
    value_type& operator*() const { return *pointer; }
    explicit operator bool() const { return has_value(); }

    Pointer& pointer;
};

/// The container inside a queue or a stack, which is a protected member.
template <Adaptor T>
typename T::container_type& container_of(T& adaptor) {
    struct Opened : T {
        static auto member() { return &Opened::c; }
    };
    return adaptor.*Opened::member();
}

template <class Archive, Bitset T>
void standard_fields(Archive& archive, T& bits) {
    std::string text = bits.to_string();
    archive& boost::serialization::make_nvp("bits", text);
    if constexpr (Archive::is_loading::value) {
        if (text.find_first_not_of("01") != std::string::npos)
            throw Error("a bitset holds more than 0 and 1");
        bits = T(text);
    }
}

template <class Archive, Congruential T>
void standard_fields(Archive& archive, T& engine) {
    typename T::result_type held = 0;
    static_assert(sizeof held == sizeof engine, "its last result is all that it has");
    std::memcpy(&held, &engine, sizeof held);
    std::uint64_t state = held;
    archive& boost::serialization::make_nvp("state", state);
    if constexpr (Archive::is_loading::value) engine.seed(static_cast<typename T::result_type>(state));
}

/// Standard libraries keep a twister's words in different ways, so its state is taken to be its next results.
/// To load it, they are untempered into the next words, the recurrence is run backwards to the words before
/// those, and these are given to `seed`, whose effect the standard fixes.
template <MersenneTwister T>
class TwisterState {
public:
    using Word = std::conditional_t<(T::word_size > 32), std::uint64_t, std::uint32_t>;
    using result_type = std::uint32_t;
    static constexpr std::size_t n = T::state_size;

    explicit TwisterState(const std::array<Word, n>& results) {
        constexpr Word top = Word{1} << (T::word_size - 1);
        constexpr Word lower = (Word{1} << T::mask_bits) - 1;
        static_assert((T::xor_mask & top) != 0, "the top bit tells whether the mask was applied");
        std::transform(results.begin(), results.end(), words_.begin() + n, untemper);
        for (std::size_t k = n; k-- > 0;) {
            // The upper bits of word k, with the lower ones of the next.
            const auto joined = [&](std::size_t at) {
                const Word twisted = words_[at + n] ^ words_[at + T::shift_size];
                return (twisted & top) != 0 ? static_cast<Word>((twisted ^ T::xor_mask) << 1 | 1)
                                            : static_cast<Word>(twisted << 1);
            };
            words_[k] = (joined(k) & ~lower) | (k > 0 ? joined(k - 1) & lower : 0);
        }
    }

    /// As a seed sequence.
    template <class Iterator>
    void generate(Iterator first, Iterator last) const {
        constexpr std::size_t parts = sizeof(Word) / 4;
        for (std::size_t i = 0; first != last; ++first, ++i)
            *first = static_cast<std::uint32_t>(words_[i / parts] >> (32 * (i % parts)));
    }

private:
    static Word untemper(Word result) {
        // Each pass makes at least one more bit right.
        const auto undo = [&](auto change) {
            const Word tempered = result;
            for (std::size_t pass = 0; pass < T::word_size; ++pass)
                result = static_cast<Word>(tempered ^ change(result));
        };
        undo([](Word y) { return y >> T::tempering_l; });
        undo([](Word y) { return y << T::tempering_t & T::tempering_c; });
        undo([](Word y) { return y << T::tempering_s & T::tempering_b; });
        undo([](Word y) { return y >> T::tempering_u & T::tempering_d; });
        return result;
    }

    std::array<Word, 2 * n> words_{};
};

template <class Archive, MersenneTwister T>
void standard_fields(Archive& archive, T& engine) {
    using Word = typename TwisterState<T>::Word;
    std::array<Word, T::state_size> results{};
    T ahead = engine;
    for (Word& result : results) result = static_cast<Word>(ahead());
    archive& boost::serialization::make_nvp("next", results);
    if constexpr (Archive::is_loading::value) {
        TwisterState<T> state(results);
        engine.seed(state);
    }
}

/// The lags of the subtract-with-carry engine at the bottom of `T`, or 0 if it is another.
template <class T>
constexpr std::size_t long_lag_of() {
    if constexpr (requires { T::long_lag; }) {
        return T::long_lag;
    } else if constexpr (requires(const T engine) { engine.base(); }) {
        return long_lag_of<std::remove_cvref_t<decltype(std::declval<const T>().base())>>();
    } else {
        static_assert(
            !MersenneTwister<T>,
            "Lockstep: an adaptor over a Mersenne twister cannot be a field. Use the twister itself.");
        return 0;
    }
}

/// The other engines tell their state only as text. libstdc++ leaves the ring of a subtract-with-carry engine
/// unturned, and writes the position in it after the carry.
template <class Archive, Engine T, class Char = char>
    requires(!MersenneTwister<T> && !Congruential<T>)
void standard_fields(Archive& archive, T& engine) {
#ifdef __GLIBCXX__
    constexpr std::size_t ring = long_lag_of<T>();
#else
    constexpr std::size_t ring = 0 * long_lag_of<T>();
#endif
    std::basic_stringstream<Char> text;
    text.imbue(decltype(text.getloc())::classic());
    text << engine;
    std::vector<std::uint64_t> state;
    for (std::uint64_t number = 0; text >> number;) state.push_back(number);
    if constexpr (ring != 0) {
        std::rotate(state.begin(), state.begin() + static_cast<std::ptrdiff_t>(state[ring + 1]),
                    state.begin() + ring);
        state.erase(state.begin() + ring + 1);
    }
    const std::size_t count = state.size();
    archive& boost::serialization::make_nvp("state", state);
    if constexpr (Archive::is_loading::value) {
        if (state.size() != count) throw Error("a random engine has a state of another size");
        if constexpr (ring != 0) state.insert(state.begin() + ring + 1, 0);
        text.clear();
        text.str({});
        for (const std::uint64_t number : state) text << number << ' ';
        if (!(text >> engine)) throw Error("a random engine refuses its state");
    }
}

namespace lookup {

/// As general as Boost's own, which calls a member function. A call can tell the two apart only if there is a
/// better one.
template <class Archive, class T>
void serialize(Archive&, T&, unsigned);

template <class Archive, class T>
concept FreeFieldList = requires(Archive& archive, T& value) {
    serialize(archive, value, boost::serialization::version_type(0));
};

}  // namespace lookup

/// A `serialize` function that the user has for the type comes first.
template <class Archive, class T>
concept Standard = (Bitset<T> || Adaptor<T> || Engine<T>) && !lookup::FreeFieldList<Archive, T> &&
                   !requires(Archive& archive, T& value) { value.serialize(archive, 0U); };

}  // namespace lockstep::detail
