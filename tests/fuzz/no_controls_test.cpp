#include <lockstep/platform/command_line.hpp>
#include <lockstep/replay/fuzz/fuzz.hpp>

#include "cli/tool.hpp"
#include "support/orders_game.hpp"

namespace lockstep::test {
namespace {

class GameWithNoControls : public Tool {
protected:
    void SetUp() override {
        games_ = {orders_game()};
        write_file("in.csv", "tick,player,commands\n0,0,\n2,0,0x01 0x0203\n9,0,0x04\n");
        output_of({"record", "orders", "--inputs", "in.csv", "-o", "a.replay"});
    }
};

TEST_F(GameWithNoControls, RecordsItsCommandsAndPrintsThemAsCsv) {
    output_of({"verify", "a.replay"});
    EXPECT_THAT(output_of({"dump", "a.replay", "--json"}), HasSubstr(R"("orders":3)"));
    write_file("again.csv", output_of({"inputs", "a.replay"}));
    output_of({"record", "orders", "--inputs", "again.csv", "-o", "b.replay"});
    EXPECT_EQ(output_of({"hashes", "a.replay"}), output_of({"hashes", "b.replay"}));
}

TEST_F(GameWithNoControls, FuzzWarnsUnlessThereIsACorpus) {
    const std::string served = platform::command_line({LOCKSTEP_VAULT_SIM, "orders"});
    Words words{"fuzz", "--exec", served, "--runs", "2", "--ticks", "9", "--audit-every", "0"};
    const Outcome idle = call(words);
    EXPECT_EQ(idle.status, 0);
    EXPECT_THAT(idle.err, HasSubstr("orders has no controls and no bot"));
    words.insert(words.end(), {"--corpus", "a.replay"});
    EXPECT_THAT(output_of(words), HasSubstr("1 mutated"));
}

struct OrderBookWithBot : OrderBook {
    using OrderBook::OrderBook;
    void bot(std::uint32_t player, Random& /*random*/, TickInput& input) const {
        input.add_command(player, to_bytes(orders));
    }
};

TEST(Fuzz, ABotIsInputEnough) {
    const auto game = [](const RemoteOptions&) {
        return make_game<OrderBookWithBot, NoControls>({.name = "orders"});
    };
    const FuzzResult result = fuzz(game, {.runs = 2, .ticks = 9, .audit_every = 0});
    EXPECT_TRUE(result.ok());
    EXPECT_FALSE(result.no_input);
}

}  // namespace
}  // namespace lockstep::test
