#pragma once

/// The macros with which a type lists its fields. This is all that a header of plain data needs.

#include <array>
#include <string_view>

#include <boost/core/nvp.hpp>
#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>

namespace lockstep {

/// One enumerator with the name that dumps and content files use for it.
template <class Enum>
struct Enumerator {
    std::string_view name;
    Enum value;
};

namespace detail {

/// Makes an expression depend on `Archive`, so that a `requires` may try it.
template <class Archive, class T>
T* dependent(T* object);

}  // namespace detail
}  // namespace lockstep

#define LOCKSTEP_DETAIL_FIELD(r, archive, field)                                                             \
    static_assert(                                                                                           \
        requires { &::lockstep::detail::dependent<LockstepArchive>(this)->field; },                          \
        "Lockstep: a bit-field cannot be on a field list, since it has no address. Make it a whole member, " \
        "or use Walk::value.");                                                                              \
    (archive) & ::boost::serialization::make_nvp(BOOST_PP_STRINGIZE(field), this->field);

/// Inside a class, writes a Boost `serialize` function for up to 64 members.
/// The empty function says that the list is the same for every value.
#define LOCKSTEP_FIELDS(...)                                                  \
    [[maybe_unused]] void lockstep_fixed_list() const {}                      \
    template <class LockstepArchive>                                          \
    void serialize(LockstepArchive& lockstep_archive, unsigned /*version*/) { \
        BOOST_PP_SEQ_FOR_EACH(LOCKSTEP_DETAIL_FIELD, lockstep_archive,        \
                              BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))          \
    }

#define LOCKSTEP_DETAIL_SCRATCH(r, describer, member) (describer).scratch(&this->member, sizeof this->member);

/// Beside a field list, names the members that are left off it on purpose, such as a cache or a buffer. An
/// audit then reports one only if it changes play.
#define LOCKSTEP_SCRATCH(...)                                              \
    template <class LockstepDescriber>                                     \
    void lockstep_scratch(LockstepDescriber& lockstep_describer) const {   \
        BOOST_PP_SEQ_FOR_EACH(LOCKSTEP_DETAIL_SCRATCH, lockstep_describer, \
                              BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))       \
    }

#define LOCKSTEP_DETAIL_ENUMERATOR(r, Enum, name) \
    ::lockstep::Enumerator<Enum>{BOOST_PP_STRINGIZE(name), Enum::name},

/// In the namespace of an enum, names its values. Dumps then show the names, and a load refuses other values.
#define LOCKSTEP_ENUM(Enum, ...)                                                                             \
    [[maybe_unused]] constexpr auto lockstep_enumerators(Enum) {                                             \
        return std::array{                                                                                   \
            BOOST_PP_SEQ_FOR_EACH(LOCKSTEP_DETAIL_ENUMERATOR, Enum, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))}; \
    }
