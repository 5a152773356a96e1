#include <lockstep/serve/serve.hpp>

#include "sumo.hpp"

int main(int argc, char** argv) { return lockstep::serve(argc, argv, sumo_game()); }
