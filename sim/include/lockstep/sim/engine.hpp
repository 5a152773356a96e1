#pragma once

/// An outside engine, such as a physics library, as part of a state. See docs/reference/engines.md.

#include <concepts>
#include <memory>
#include <utility>

#include <lockstep/sim/base/float_mode.hpp>
#include <lockstep/sim/fields.hpp>

namespace lockstep {

/// Holds an engine that saves and restores itself, as a field of a struct or as a global of a `World`. `T`
/// has:
///  - `void save_state(Bytes&) const`, which appends all of its state. These bytes are never hashed or
///  compared;
///  - `void load_state(ByteView)`, which must work on a new engine too, and throws `Error` for bad bytes;
///  - a type `Fields` with a field list, and `void read_fields(Fields&) const`, which brings a copy of them
///  up to
///    date. They are what is hashed, dumped and compared, and they are never loaded.
template <class T>
class Engine {
public:
    Engine() : engine_(std::make_unique<T>()) {}
    template <class... Arguments>
        requires(sizeof...(Arguments) > 0 && std::constructible_from<T, Arguments...>)
    explicit Engine(Arguments&&... arguments)
        : engine_(std::make_unique<T>(std::forward<Arguments>(arguments)...)) {}

    T& operator*() { return *engine_; }
    const T& operator*() const { return *engine_; }
    T* operator->() { return engine_.get(); }
    const T* operator->() const { return engine_.get(); }

    template <class Archive>
    void serialize(Archive& archive, unsigned version) {
        const DefaultFloatMode mode;
        saved_.bytes.clear();
        if constexpr (Archive::is_saving::value) std::as_const(*engine_).read_fields(fields_);
        if constexpr (requires { archive.keeps_save_states(); }) {
            if (archive.keeps_save_states()) std::as_const(*engine_).save_state(saved_.bytes);
        }
        boost::serialization::serialize_adl(archive, fields_, version);
        archive& boost::serialization::make_nvp("saved", saved_);
        if constexpr (Archive::is_loading::value) engine_->load_state(saved_.bytes);
    }
    LOCKSTEP_SCRATCH(engine_, fields_)

private:
    std::unique_ptr<T> engine_;
    typename T::Fields fields_{};
    detail::SaveState saved_;
};

}  // namespace lockstep
