#include <utility>

#include <lockstep/sim/base/witness.hpp>
#include <lockstep/sim/fields/locator.hpp>

namespace lockstep::detail {
namespace {

// The library's one mutable global. A `Random` is plain data in a game's state, with no other way to reach a
// tool.
thread_local Witness* newest_witness = nullptr;

}  // namespace

Witness::Witness() : outer_(std::exchange(newest_witness, this)) {}
Witness::~Witness() { newest_witness = outer_; }
Witness* Witness::current() { return newest_witness; }

Locator* Locator::current() { return newest_witness != nullptr ? newest_witness->locator() : nullptr; }

bool Witness::overflow_is_excused() {
    const Witness* witness = newest_witness;
    while (witness != nullptr && !witness->excuses_overflow()) witness = witness->outer_;
    return witness != nullptr;
}

}  // namespace lockstep::detail
