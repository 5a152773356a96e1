/// A build of Outpost that misreads the controls from a few seconds before the hour.

#include <algorithm>

#include <outpost/game.hpp>

#include <lockstep/serve/serve.hpp>

namespace lockstep {
namespace {

constexpr Tick first_misread_tick = 3590 * default_tick_rate;

class LateFault final : public Simulation {
public:
    explicit LateFault(std::unique_ptr<Simulation> game) : game_(std::move(game)) {}

    Tick tick() const override { return game_->tick(); }
    Hash hash() const override { return game_->hash(); }
    Abilities abilities() const override { return {.fields = true}; }
    Schema schema() const override { return game_->schema(); }
    void save(Bytes& out) const override { game_->save(out); }

    void step(const TickInput& input) override {
        if (tick() < first_misread_tick) return game_->step(input);
        TickInput misread = input;
        for (std::uint32_t player = 0; player < input.players(); ++player)
            std::swap(misread.values(player)[0], misread.values(player)[1]);
        game_->step(misread);
    }

private:
    std::unique_ptr<Simulation> game_;
};

}  // namespace
}  // namespace lockstep

int main(int argc, char** argv) {
    const lockstep::Game game = outpost::game();
    const auto create = [&](const lockstep::Setup& setup) {
        return std::make_unique<lockstep::LateFault>(game.create(setup));
    };
    return lockstep::serve(argc, argv, {game.info, create});
}
