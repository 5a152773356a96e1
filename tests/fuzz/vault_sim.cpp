// Serves the vault game with the fault that its argument names, or for `orders` the game with no controls.

#include <lockstep/serve/serve.hpp>

#include "../support/orders_game.hpp"
#include "vault_game.hpp"

int main(int argc, char** argv) {
    using namespace lockstep::test;
    const std::string choice = argc > 1 ? argv[1] : "";
    return lockstep::serve(argc, argv, choice == "orders" ? orders_game() : vault_game(choice));
}
