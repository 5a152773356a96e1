#pragma once

#include <optional>
#include <string>
#include <utility>

#include <lockstep/replay/tick_view.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::cases {

/// Holds a path against the schema until that knows its type. A game in C describes a list's items only while
/// there are some, so a mistyped field of them shows later than the first tick.
class PathTypeCheck {
public:
    /// Call on every tick. `check()` returns whether the type is known, and throws `Error` if it is wrong. On
    /// the first tick that is passed on. Later it is kept, since items of another sort may yet come.
    template <class Check>
    void attempt(TickView& view, Check check) {
        if (known_) return;
        if (!std::exchange(begun_, true)) {
            known_ = check();
            return;
        }
        view.state();
        try {
            known_ = check();
        } catch (const Error& error) {
            refusal_ = error.what();
        }
    }

    void expect_no_refusal() const {
        if (!known_ && refusal_) throw Error(*refusal_);
    }
    void expect_known(const std::string& path) const {
        expect_no_refusal();
        if (!known_) throw Error("on no tick is there anything at " + path);
    }

private:
    bool begun_ = false;
    bool known_ = false;
    std::optional<std::string> refusal_;
};

}  // namespace lockstep::cases
