#include <desyncs/game.hpp>
#include <frontier/game.hpp>
#include <minimal/game.hpp>
#include <outpost/game.hpp>

#ifdef LOCKSTEP_WITH_BOX2D
#include <crates/game.hpp>
#endif

#include <floats/game.hpp>

#include <lockstep/cli/run.hpp>

int main(int argc, char** argv) {
    std::vector<lockstep::Game> games{minimal::game(), outpost::game(), desyncs::game(), floats::game(),
                                      frontier::game()};
#ifdef LOCKSTEP_WITH_BOX2D
    games.push_back(crates::game());
#endif
    return lockstep::cli::run(argc, argv, games);
}
