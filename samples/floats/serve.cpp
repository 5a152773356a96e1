#include <floats/game.hpp>

#include <lockstep/serve/serve.hpp>

int main(int argc, char** argv) { return lockstep::serve(argc, argv, floats::game()); }
