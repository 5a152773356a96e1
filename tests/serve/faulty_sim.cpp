// Serves a game with the fault that its argument names. Most strike on the input of tick 700.

#include <bit>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include <lockstep/serve/serve.hpp>
#include <lockstep/sim/base/error.hpp>

#include "support/faults.hpp"

namespace {

using namespace lockstep;

const bool printed_early = static_cast<bool>(std::cout << "before main" << std::endl);
Hash matches = 0;

/// Whether each of some new blocks lies above the one before.
Hash address_order() {
    std::vector<std::unique_ptr<Hash>> blocks(12);
    for (auto& block : blocks) block = std::make_unique<Hash>();
    Hash order = 0;
    for (std::size_t i = 1; i < blocks.size(); ++i) order = order * 2 + (blocks[i] > blocks[i - 1] ? 1 : 0);
    return order;
}

class Faulty final : public Simulation {
public:
    explicit Faulty(std::string fault) : fault_(std::move(fault)) {
        if (fault_ == "create") test::crash();
        if (fault_ == "static") total_ = matches++;
    }

    Tick tick() const override { return tick_; }
    Hash hash() const override { return total_; }
    Abilities abilities() const override { return {.invariants = true}; }
    Violations violations() const override {
        if (fault_ == "kill-invariant" && tick_ == 700) test::crash();
        if (fault_ == "throw-invariant" && tick_ == 700) throw Error("no such rule");
        return fault_ == "invariant" && tick_ >= 700 ? Violations{{"early", {}, "too late"}} : Violations();
    }

    void step(const TickInput& input) override {
        if (std::exchange(stepping_, true)) test::crash();
        total_ = total_ * 31 + static_cast<Hash>(input.values(0)[0]);
        if (fault_ == "addresses") total_ = address_order();
        if (fault_ == "rounding") total_ = std::bit_cast<Hash>(tick_ / 7.0);
        if (fault_ == "numbers") {
            std::ostringstream text;
            text.precision(9);
            text << 1234.5 << ' ' << std::to_string(0.5);
            throw Error(text.str());
        }
        if (tick_ == 700) strike();
        ++tick_;
        stepping_ = false;
    }

private:
    void strike() const {
        if (fault_ == "kill") test::crash();
        if (fault_ == "exit") std::_Exit(0);
        if (fault_ == "throw") throw std::runtime_error("out of ammo");
        if (fault_ == "stall") std::cout << "stalled as " << test::process_id() << ';' << std::endl;
        if (fault_ == "hang" || fault_ == "stall") test::hang();
        if (fault_ == "print") {
            std::printf("from C %d\n", std::getchar());
            std::cout << "from C++" << std::endl;
        }
    }

    std::string fault_;
    /// Like a `World`, it must not be stepped again after a step has thrown.
    bool stepping_ = false;
    Tick tick_ = 0;
    Hash total_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
    const std::string fault = argc > 1 && printed_early ? argv[1] : "";
    return serve(argc, argv, {{.name = "faulty", .controls = {{"push"}}}, [&](const Setup&) {
                                  return std::make_unique<Faulty>(fault);
                              }});
}
