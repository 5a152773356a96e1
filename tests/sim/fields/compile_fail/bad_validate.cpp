// Its validate is not const, so it could never be called.

#include <lockstep/sim/struct_game.hpp>

struct State {
    explicit State(const lockstep::Setup& /*setup*/) {}
    void step(const lockstep::TickInput& /*input*/) {}
    void validate(const lockstep::Setup& /*setup*/) {}

    int card = 0;
    LOCKSTEP_FIELDS(card)
};

const lockstep::StructSimulation<State> simulation({});
