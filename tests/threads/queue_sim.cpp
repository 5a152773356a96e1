// A served game with a planted fault that is no data race: tickets go out in the order in which chunks run.

#include <atomic>

#include <lockstep/serve/serve.hpp>
#include <lockstep/sim/world.hpp>

namespace {

using namespace lockstep;

struct Customer {
    std::uint32_t patience = 0;
    std::uint32_t ticket = 0;
    LOCKSTEP_FIELDS(patience, ticket)
};

Rules queue_rules() {
    Rules rules;
    rules.element<Customer>("Customer");
    rules.stream("moods");
    rules.start([](World& world) {
        for (int i = 0; i < 3000; ++i) world.spawn(Customer{});
    });
    rules.system("moods", [](World& world) {
        world.each_parallel<Customer>([](WorldChunk& chunk, Entity, Customer& customer) {
            customer.patience = chunk.random("moods").below(100);
        });
    });
    rules.system("tickets", [](World& world) {
        if (world.tick() != 4) return;
        std::atomic<std::uint32_t> next = 0;
        world.each_parallel<Customer>(
            [&](WorldChunk&, Entity, Customer& customer) { customer.ticket = next++; });
    });
    return rules;
}

}  // namespace

int main(int argc, char** argv) {
    return serve(argc, argv, {{.name = "queue"}, [](const Setup& setup) {
                                  return std::make_unique<World>(queue_rules(), setup);
                              }});
}
