// Serves the walker with the fault that its argument names.

#include <lockstep/serve/serve.hpp>

#include "walker.hpp"

int main(int argc, char** argv) {
    return lockstep::serve(argc, argv, lockstep::test::walker_game(argc > 1 ? argv[1] : ""));
}
