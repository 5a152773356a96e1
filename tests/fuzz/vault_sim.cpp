// Serves the vault game with the fault that its argument names.

#include <lockstep/serve/serve.hpp>

#include "vault_game.hpp"

int main(int argc, char** argv) {
    return lockstep::serve(argc, argv, lockstep::test::vault_game(argc > 1 ? argv[1] : ""));
}
