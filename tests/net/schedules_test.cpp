#include <cstdlib>
#include <iostream>

#include <gmock/gmock.h>

#include <lockstep/replay/verify.hpp>

#include "net/duel.hpp"
#include "net/table.hpp"
#include "support/environment.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::net::test {
namespace {

PathFaults any_path(Random& random) {
    return {Time(random.below(150'000)),
            Time(random.below(60'000)),
            random.below(25),
            random.below(10),
            random.below(4),
            random.below(20)};
}

/// One match in which something happens every second or two. The first player is spared what would end it.
class FaultSchedule {
public:
    explicit FaultSchedule(std::uint64_t seed)
        : random_(seed, "schedule"), table_(match_for(seed), seed), players_(2 + seed % 4) {
        table_.frame = Time(4000 + random_.below(13'000));
        for (std::uint64_t i = 0; i < players_; ++i) table_.join(any_path(random_));
        anchor_ = &*std::prev(table_.guests.end(), static_cast<std::ptrdiff_t>(players_));
    }

    void run() {
        ASSERT_TRUE(table_.run_to(1));
        for (int event = 0; event < 12; ++event) {
            table_.run_for(Time(random_.below(2'000'000)));
            disturb(*std::next(table_.guests.begin(),
                               random_.below(static_cast<std::uint32_t>(table_.guests.size()))));
        }
        ASSERT_TRUE(table_.run_out());
        EXPECT_THAT(table_.evidence, testing::IsEmpty()) << "a false alarm";
        EXPECT_EQ(table_.disagreement(), "");
        EXPECT_EQ(anchor_->ending->reason, EndReason::finished) << anchor_->ending->text;
        for (const Guest& guest : table_.guests) {
            if (guest.crashed) continue;
            EXPECT_NE(guest.ending->reason, EndReason::misbehaved) << guest.ending->text;
            if (guest.ending->reason != EndReason::finished || guest.starts.empty()) continue;
            ASSERT_FALSE(guest.confirmed.empty());
            EXPECT_EQ(guest.confirmed.back().tick, last_tick) << "guest " << guest.id;
        }
    }

private:
    static constexpr Tick last_tick = 240;

    static ServerOptions match_for(std::uint64_t seed) {
        ServerOptions options = digest_match(6, last_tick, seed % 3 != 0);
        options.start_with = 2 + seed % 4;
        options.can_restore = seed % 5 != 0;
        if (seed % 7 < 3) options.deadline = seed % 7 * 40ms;
        return options;
    }

    void disturb(Guest& guest) {
        if (&guest == table_.referee || guest.crashed) return;
        const bool spared = &guest == anchor_;
        switch (random_.below(7)) {
            case 0:
                return table_.network.set_faults(guest.id, any_path(random_));
            case 1:
                table_.network.set_faults(guest.id, {.loss_percent = 100});
                table_.run_for(Time(random_.below(spared ? 700'000 : 14'000'000)));
                return table_.network.set_faults(guest.id, any_path(random_));
            case 2:
                guest.crashed = !spared;
                return;
            case 3:
                return spared ? void() : guest.client.leave();
            case 4:
                table_.join(any_path(random_),
                            {.role = random_.below(2) == 0 ? Role::player : Role::spectator});
                return;
            case 5:
                if (spared || !guest.ticket) return;
                guest.crashed = true;
                table_.join(any_path(random_), {.ticket = guest.ticket, .resume_after = resume_point(guest)});
                return;
            default:
                anchor_->client.set_paused(true);
                table_.run_for(Time(random_.below(1'000'000)));
                anchor_->client.set_paused(false);
        }
    }

    static std::optional<Tick> resume_point(const Guest& guest) {
        return guest.confirmed.empty() ? std::nullopt : std::optional(guest.confirmed.back().tick);
    }

    Random random_;
    Table table_;
    std::uint64_t players_;
    Guest* anchor_ = nullptr;
};

/// The same for whole matches that predict and record, beside a host that does.
class PredictingSchedule {
public:
    explicit PredictingSchedule(std::uint64_t seed)
        : random_(seed, "schedule"), party_(game_, host_for(seed), seed) {
        party_.frame = Time(8000 + random_.below(12'000));
        party_.guest_phase = Time(random_.below(8000));
        for (std::uint64_t i = 0; i <= seed % 3; ++i) join(any_options());
    }

    void run() {
        ASSERT_TRUE(party_.run_to(1));
        for (int event = 0; event < 10; ++event) {
            run_for(Time(random_.below(1'500'000)));
            disturb(*std::next(party_.players.begin(),
                               random_.below(static_cast<std::uint32_t>(party_.players.size()))));
        }
        ASSERT_TRUE(party_.run_out());
        Match& host = party_.host.own();
        EXPECT_EQ(host.statistics().desyncs, 0U) << "a false alarm";
        ASSERT_TRUE(host.close());
        const Replay truth(folder_ / "host");
        EXPECT_EQ(verify(truth, game_).ticks, last_tick);
        EXPECT_TRUE(verify(truth, game_).ok());
        for (Party::Player& player : party_.players) {
            const Ending ending = player.match.ending().value_or(Ending{EndReason::lost});
            const MatchStatistics statistics = player.match.statistics();
            EXPECT_NE(ending.reason, EndReason::misbehaved) << ending.text;
            if (!statistics.confirmed_tick) continue;
            EXPECT_EQ(truth.hash(*statistics.confirmed_tick), statistics.confirmed_hash);
            if (ending.reason != EndReason::finished) continue;
            EXPECT_EQ(statistics.confirmed_tick, last_tick);
            EXPECT_EQ(player.match.simulation()->hash(), statistics.confirmed_hash);
        }
    }

private:
    static constexpr Tick last_tick = 480;

    HostOptions host_for(std::uint64_t seed) {
        HostOptions options{.server = {.header = make_header(game_.info, {.players = 8}),
                                       .password = seed % 2 == 0 ? "open sesame" : "",
                                       .start_with = 2,
                                       .last_tick = last_tick},
                            .own = any_options()};
        if (seed % 5 < 3) options.server.deadline = seed % 5 * 40ms;
        options.own.record_to = folder_ / "host";
        options.own.players = 1;
        password_ = options.server.password;
        return options;
    }

    MatchOptions any_options() {
        MatchOptions options{.mode = random_.below(5) == 0 ? Mode::lockstep : Mode::predict,
                             .password = password_,
                             .players = 1 + random_.below(2),
                             .input_delay = random_.below(4),
                             .max_prediction = random_.below(2) == 0 ? 64 : random_.below(9)};
        options.input = [hand = restless_hand(game_.info.controls)](const InputRequest& request,
                                                                    TickInput& input) {
            hand(request, input);
            if (request.tick % 40 == request.slot) input.add_command(0, Bytes{1});
        };
        if (random_.below(3) == 0)
            options.guess = [](const GuessRequest&, TickInput& input) { input.values(0)[0] = 7; };
        if (random_.below(4) == 0) options.on_tick = [](const Simulation&) {};
        options.on_scene = [](const Scene&, SceneKind) {};
        return options;
    }

    void join(MatchOptions options) {
        MatchOptions& again = joined_.emplace_back(options);
        options.on_welcome = [&again](const Welcomed& welcomed) { again.ticket = welcomed.ticket; };
        party_.join(game_, options, any_path(random_));
    }

    void run_for(Time span) {
        party_.run_for(span);
        for (Party::Player& player : party_.players) {
            if (!player.crashed && player.match.can_reconnect() && !party_.host.closed())
                party_.reconnect(player, any_path(random_));
        }
    }

    void disturb(Party::Player& player) {
        if (player.crashed) return;
        switch (random_.below(7)) {
            case 0:
                return party_.network.set_faults(player.id, any_path(random_));
            case 1:
                party_.network.set_faults(player.id, {.loss_percent = 100});
                run_for(Time(random_.below(14'000'000)));
                return party_.network.set_faults(player.id, any_path(random_));
            case 2:
                player.crashed = true;
                return join(joined_.at(static_cast<std::size_t>(std::ranges::distance(
                    party_.players.begin(),
                    std::ranges::find(party_.players, player.id, &Party::Player::id)))));
            case 3:
                return player.match.leave();
            case 4:
                return join(any_options());
            case 5:
                return player.match.set_input_delay(random_.below(10));
            default:
                party_.host.server().set_paused(true);
                run_for(Time(random_.below(1'000'000)));
                party_.host.server().set_paused(false);
        }
    }

    Game game_ = sticks_game();
    lockstep::test::TempDir folder_;
    Random random_;
    std::string password_;
    Party party_;
    /// What each of the players would be started with after a crash.
    std::deque<MatchOptions> joined_;
};

template <class Schedule>
void run_schedules() {
    const std::uint64_t count = lockstep::test::number_from("LOCKSTEP_SCHEDULES", 20);
    for (std::uint64_t seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Schedule(seed).run();
    }
    if (!testing::Test::HasFailure()) std::cout << "seeds 0 to " << count - 1 << '\n';
}

TEST(FaultSchedules, RaiseNoFalseAlarmAndConfirmIdenticalHashes) { run_schedules<FaultSchedule>(); }
TEST(FaultSchedules, DoSoUnderPredictionToo) { run_schedules<PredictingSchedule>(); }

}  // namespace
}  // namespace lockstep::net::test
