#include <cstdlib>
#include <iostream>

#include <gmock/gmock.h>

#include "net/table.hpp"

namespace lockstep::net::test {
namespace {

PathFaults any_path(Random& random) {
    return {Time(random.below(150'000)), Time(random.below(60'000)), random.below(25), random.below(10),
            random.below(4)};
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

TEST(FaultSchedules, RaiseNoFalseAlarmAndConfirmIdenticalHashes) {
    const char* const asked = std::getenv("LOCKSTEP_SCHEDULES");
    const std::uint64_t count = asked != nullptr ? std::stoull(asked) : 20;
    for (std::uint64_t seed = 0; seed < count && !HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        FaultSchedule(seed).run();
    }
    if (!HasFailure()) std::cout << "seeds 0 to " << count - 1 << '\n';
}

}  // namespace
}  // namespace lockstep::net::test
