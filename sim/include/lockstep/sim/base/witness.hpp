#pragma once

/// How tools watch a step from outside. Nothing flows back, so watching never changes a result.

#include <cstdint>
#include <string_view>
#include <type_traits>

#include <lockstep/sim/base/call_site.hpp>
#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/base/name.hpp>

namespace lockstep {
namespace detail {

class Locator;

/// While it lives, it is told what the simulation on its thread does.
class Witness {
public:
    Witness();
    Witness(const Witness&) = delete;
    Witness& operator=(const Witness&) = delete;
    virtual ~Witness();

    /// The newest on this thread, or null.
    static Witness* current();

    /// Whether any on this thread `excuses_overflow`.
    static bool overflow_is_excused();

    /// If so, chunks run in order on this thread, so that it sees them all.
    virtual bool watches_draws() const { return true; }
    virtual void system_begins(std::string_view /*name*/, CallSite /*site*/) {}
    virtual void drew(Name /*stream*/, Entity /*entity*/, std::int64_t /*result*/, CallSite /*site*/) {}
    virtual void named(Label /*label*/) {}
    /// If so, a checked build wraps as any other does, for a tool that feeds it arbitrary numbers.
    virtual bool excuses_overflow() const { return false; }
    virtual Locator* locator() { return nullptr; }

    /// If so, a script makes the two calls below, which slows it.
    virtual bool follows_scripts() const { return false; }
    /// The line that a script is about to run; 0 when it has returned.
    virtual void script_at(std::string_view /*file*/, std::uint32_t /*line*/) {}
    /// That line has changed the text that the state holds under `key`. Empty stands for none.
    virtual void script_stored(std::string_view /*key*/, std::string_view /*text*/) {}

private:
    Witness* outer_;
};

constexpr Witness* current_witness() { return std::is_constant_evaluated() ? nullptr : Witness::current(); }

}  // namespace detail

/// Marks the start of a named part of your `step`, so that a desync can be traced to it. The state must be
/// fit to hash here. `World` does this for its systems.
inline void begin_system(std::string_view name, CallSite site = CallSite::here()) {
    if (detail::Witness* witness = detail::Witness::current()) witness->system_begins(name, site);
}

/// Tells a trace of a number that your own generator has just given, and returns it. A desync then names the
/// line that drew once more, or drew another number.
template <class Integer>
    requires std::is_integral_v<Integer>
Integer report_draw(std::string_view generator, Integer result, CallSite site = CallSite::here()) {
    if (detail::Witness* witness = detail::Witness::current()) {
        const Label label(generator);
        witness->named(label);
        witness->drew(label.name, {}, static_cast<std::int64_t>(result), site);
    }
    return result;
}

}  // namespace lockstep
