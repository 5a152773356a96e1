#include <minimal/game.hpp>
#include <outpost/game.hpp>

#include <lockstep/cli/run.hpp>

int main(int argc, char** argv) { return lockstep::cli::run(argc, argv, {minimal::game(), outpost::game()}); }
