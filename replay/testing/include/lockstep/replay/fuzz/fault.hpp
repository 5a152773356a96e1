#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include <lockstep/replay/bisect/write.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/types.hpp>

namespace lockstep {

enum class FaultKind : std::uint8_t { crash, hang, exception, invariant, expectation, desync, audit };

/// The word for it in reports and file names.
std::string fault_kind_name(FaultKind kind);

/// The way in which a match fails.
struct Fault {
    FaultKind kind = FaultKind::crash;
    /// The state that is wrong; for a crash, a hang or an exception, the tick whose input was next or
    /// running.
    Tick tick = 0;
    /// How many inputs lead to it.
    std::uint32_t steps = 0;
    /// The signal, the exception's message, the invariant, the expectation, the field or the audit's check.
    std::string name;
    /// Empty if it is not known, or if no step was running.
    std::string system;
    /// What was seen.
    std::string detail;
    /// Of a crash that `fuzz` keeps, if a debugger could tell.
    Stack stack;
    /// For a crash, a hang or an exception outside a step: what was running, such as "in its bot".
    std::string where;

    /// Whether it is in a call that playing input does not make, such as the bot or the scene.
    bool in_query() const;
    /// Equal for two faults that are taken for one bug. It has no tick, entity or value.
    std::string identity() const;
    /// One line for people.
    std::string text() const;
};

}  // namespace lockstep
