#include <bit>
#include <deque>
#include <functional>

#include <gmock/gmock.h>

#include <lockstep/replay/replay.hpp>
#include <lockstep/sim/fields.hpp>

#include "kinds.h"
#include "support/temp_dir.hpp"

namespace lockstep::test {
namespace {

using testing::HasSubstr;

constexpr lockstep_control push_control[] = {{"push", -5, 5}, {}};

/// A game that adds up its input. A test may add to what its callbacks do.
struct Adder {
    Adder() {
        def.user = this;
        def.start = [](void* user, const lockstep_setup* setup) {
            of(user).total = static_cast<int>(setup->seed) + std::stoi(lockstep_setting(setup, "bonus", "0"));
        };
        def.step = [](void* user, const lockstep_input* input) {
            for (std::uint32_t player = 0; player < input->players; ++player)
                of(user).total += input->values[player];
            for (std::uint32_t i = 0; i < input->command_count; ++i)
                of(user).total += 1000 * static_cast<int>(input->commands[i].count);
            of(user).repeats += input->repeated ? 1 : 0;
            if (of(user).in_step) of(user).in_step(*input);
        };
        def.walk = [](void* user, lockstep_walk* w) {
            LOCKSTEP_MEMBERS(w, &of(user), total);
            if (of(user).in_walk) of(user).in_walk(w);
        };
    }
    Adder(const Adder&) = delete;
    Adder& operator=(const Adder&) = delete;
    ~Adder() { lockstep_close(handle); }

    static Adder& of(void* user) { return *static_cast<Adder*>(user); }
    lockstep_game* game() { return handle != nullptr ? handle : handle = lockstep_create_game(&def); }

    static constexpr const char* settings[] = {"bonus", nullptr};
    lockstep_game_def def{.size = sizeof def,
                          .name = "adder",
                          .controls = push_control,
                          .settings = settings,
                          .walk_loads = true};
    lockstep_game* handle = nullptr;
    int total = 0;
    int repeats = 0;
    std::function<void(const lockstep_input&)> in_step;
    std::function<void(lockstep_walk*)> in_walk;
};

class CApi : public testing::Test {
protected:
    void TearDown() override { lockstep_close(replay_); }

    /// Records 50 ticks from the game's own loop, with a keyframe on every tenth, and opens that.
    void record() {
        const char* const settings[] = {"bonus=100", nullptr};
        const lockstep_setup setup{.size = sizeof setup, .seed = 7, .settings = settings};
        const lockstep_record_options options{.size = sizeof options, .keyframe_ticks = 10};
        adder_.total = 107;
        lockstep_recorder* recorder = lockstep_record(adder_.game(), path_.c_str(), &setup, &options);
        ASSERT_NE(recorder, nullptr) << lockstep_error();
        for (std::int32_t tick = 0; tick < 50; ++tick) {
            const std::int32_t push = tick % 4;
            const lockstep_input input{.size = sizeof input, .values = &push};
            ASSERT_EQ(lockstep_record_input(recorder, &input), LOCKSTEP_OK) << lockstep_error();
            adder_.total += push;
            ASSERT_EQ(lockstep_record_step(recorder), LOCKSTEP_OK) << lockstep_error();
        }
        ASSERT_EQ(lockstep_close(recorder), LOCKSTEP_OK);
        lockstep_close(replay_);
        replay_ = lockstep_open(path_.c_str());
    }

    /// Why a recording cannot start with this in the walk.
    std::string refusal_of_walk(std::function<void(lockstep_walk*)> walk) {
        adder_.in_walk = std::move(walk);
        lockstep_recorder* recorder = lockstep_record(adder_.game(), path_.c_str(), nullptr, nullptr);
        return recorder == nullptr ? lockstep_error() : (lockstep_close(recorder), "no error");
    }

    TempDir folder_;
    std::string path_ = (folder_ / "a.replay").string();
    Adder adder_;
    lockstep_replay* replay_ = nullptr;
};

TEST_F(CApi, ARecordingReadsBackVerifiesAndSeeks) {
    record();
    const lockstep_replay_info& info = *lockstep_info(replay_);
    EXPECT_EQ(std::tuple(std::string(info.game), info.last_tick, info.setup->seed, info.controls[0].min,
                         info.complete),
              std::tuple("adder", 50U, 7U, -5, true));
    EXPECT_STREQ(lockstep_setting(info.setup, "bonus", ""), "100");
    EXPECT_EQ(lockstep_read_input(replay_, 7)->values[0], 3);
    std::uint64_t hash = 0;
    ASSERT_EQ(lockstep_read_hash(replay_, 4, &hash), LOCKSTEP_OK);
    EXPECT_EQ(hash, hash_of(std::pair(Tick{4}, 113)));
    EXPECT_EQ(lockstep_verify(adder_.game(), replay_, nullptr), LOCKSTEP_OK);

    lockstep_player* player = lockstep_play(adder_.game(), replay_);
    int steps = 0;
    adder_.in_step = [&](const lockstep_input&) { ++steps; };
    EXPECT_EQ(lockstep_seek(player, 44), LOCKSTEP_OK);
    EXPECT_EQ(std::pair(adder_.total, steps), std::pair(107 + 66, 4));
    // Another use of the same globals does not disturb it.
    EXPECT_EQ(lockstep_verify(adder_.game(), replay_, nullptr), LOCKSTEP_OK);
    EXPECT_EQ(lockstep_seek(player, 45), LOCKSTEP_OK);
    EXPECT_EQ(adder_.total, 107 + 66);
    EXPECT_EQ(lockstep_seek(player, 51), LOCKSTEP_ERROR);
    lockstep_close(player);
}

TEST_F(CApi, ADriftAndAFailureAreReportedWithTheirTick) {
    record();
    std::uint32_t tick = 0;
    adder_.in_step = [&](const lockstep_input& input) { adder_.total += input.tick == 20 ? 1 : 0; };
    EXPECT_EQ(lockstep_verify(adder_.game(), replay_, &tick), LOCKSTEP_DIFFERS);
    EXPECT_EQ(tick, 21U);
    lockstep_player* player = lockstep_play(adder_.game(), replay_);
    EXPECT_EQ(lockstep_seek(player, 25), LOCKSTEP_DIFFERS);
    lockstep_close(player);

    adder_.in_step = [](const lockstep_input& input) {
        if (input.tick == 9) lockstep_fail("out of rocks");
    };
    EXPECT_EQ(lockstep_verify(adder_.game(), replay_, &tick), LOCKSTEP_DIFFERS);
    EXPECT_THAT(lockstep_error(), HasSubstr("tick 9: out of rocks"));
}

#ifndef LOCKSTEP_CHECKED
TEST_F(CApi, ANanOfAnotherSignIsNoDesync) {
    Kinds kinds{};
    kinds.ratio = std::bit_cast<float>(0xffc00000U);
    adder_.in_walk = [&](lockstep_walk* w) { walk_kinds_in_c(&kinds, w); };
    record();
    kinds.ratio = std::bit_cast<float>(0x7fc00001U);
    EXPECT_EQ(lockstep_verify(adder_.game(), replay_, nullptr), LOCKSTEP_OK) << lockstep_error();
    kinds.ratio = 0;
    EXPECT_EQ(lockstep_verify(adder_.game(), replay_, nullptr), LOCKSTEP_DIFFERS);
}
#endif

TEST_F(CApi, EachKindOfFieldIsNamedAndLoadedAlikeFromCAndCpp) {
    const Kinds filled{true,    'x',  -2, {1, 2, 3}, -70000, 0.5F,   1e300,
                       0x18000, HIGH, 1,  "seven77", 8,      {9, 10}};
    Kinds kinds = filled;
    adder_.in_walk = [&](lockstep_walk* w) { walk_kinds_in_c(&kinds, w); };
    record();
    const Snapshot stored = Replay(path_).keyframe(10);
    const auto at = [&](const char* path) { return stored.fields().find(path).value(); };
    EXPECT_EQ(std::pair(at("state.wide").kind(), at("state.wide").integer()),
              std::pair(Kind::i64, std::int64_t{-70000}));
    EXPECT_EQ(std::tuple(at("state.tiny").kind(), at("state.ratio").kind(), at("state.place").kind(),
                         at("state.flag").kind()),
              std::tuple(Kind::i8, Kind::f32, Kind::fixed, Kind::boolean));
    EXPECT_EQ(
        at("state.small[2]").integer() + at("state.table.second[1]").integer() + at("state.bit").integer(),
        14);
    EXPECT_EQ(at("state.name").text(), "seven77");

    adder_.in_walk = [&](lockstep_walk* w) { walk_kinds(&kinds, w); };
    EXPECT_EQ(lockstep_verify(adder_.game(), replay_, nullptr), LOCKSTEP_OK) << lockstep_error();
    lockstep_player* player = lockstep_play(adder_.game(), replay_);
    kinds = {};
    EXPECT_EQ(lockstep_seek(player, 30), LOCKSTEP_OK) << lockstep_error();
    EXPECT_EQ(
        std::tuple(kinds.wide, kinds.far_off, unsigned{kinds.bit}, kinds.second[1], std::string(kinds.name)),
        std::tuple(-70000L, 1e300, 1U, 10, "seven77"));
    lockstep_close(player);
}

TEST_F(CApi, AMistakeInAWalkIsNamed) {
    Kinds kinds{};
    kinds.stray = &kinds.first;
    EXPECT_THAT(refusal_of_walk([&](lockstep_walk* w) { LOCKSTEP_MEMBERS(w, &kinds, first, stray); }),
                HasSubstr("'stray' is neither a number"));
    EXPECT_THAT(refusal_of_walk([&](lockstep_walk* w) { LOCKSTEP_POINTER(w, "stray", &kinds.stray); }),
                HasSubstr("'stray' points to no object"));
    EXPECT_EQ(refusal_of_walk([&](lockstep_walk* w) { LOCKSTEP_WEAK_POINTER(w, "stray", &kinds.stray); }),
              "no error");
    EXPECT_THAT(
        refusal_of_walk([&](lockstep_walk* w) { LOCKSTEP_INDEX(w, "stray", &kinds.stray, kinds.second, 2); }),
        HasSubstr("'stray' points to no item"));
    EXPECT_THAT(refusal_of_walk([&](lockstep_walk* w) { lockstep_field(w, "x", &kinds, LOCKSTEP_I16, 4); }),
                HasSubstr("'x' has not the size"));
    EXPECT_THAT(refusal_of_walk([](lockstep_walk* w) { lockstep_list(w, "open", 1); }),
                HasSubstr("'open' is left before"));
    EXPECT_THAT(refusal_of_walk([](lockstep_walk* w) { lockstep_end(w); }),
                HasSubstr("an end with no begin"));
    EXPECT_THAT(refusal_of_walk([](lockstep_walk*) { lockstep_begin(nullptr, "x"); }),
                HasSubstr("needs the pointer that its callback was given"));
}

TEST_F(CApi, MisuseIsAnErrorWithAMessage) {
    const auto refused = [](bool failed) { return failed ? lockstep_error() : "no error"; };
    record();
    EXPECT_THAT(refused(lockstep_record_step(nullptr) == LOCKSTEP_ERROR),
                HasSubstr("lockstep_record_step: the recorder is NULL"));
    EXPECT_THAT(refused(lockstep_seek(reinterpret_cast<lockstep_player*>(replay_), 1) == LOCKSTEP_ERROR),
                HasSubstr("another kind"));
    EXPECT_THAT(refused(lockstep_open("absent.replay") == nullptr), HasSubstr("absent.replay"));
    EXPECT_THAT(refused(lockstep_read_input(replay_, 50) == nullptr), HasSubstr("tick 50"));
    const std::string notes = (folder_ / "notes.txt").string();
    write_file(notes, "precious");
    EXPECT_THAT(refused(lockstep_record(adder_.game(), notes.c_str(), nullptr, nullptr) == nullptr),
                HasSubstr("is not a replay"));
    lockstep_setup setup{};
    EXPECT_THAT(refused(lockstep_record(adder_.game(), path_.c_str(), &setup, nullptr) == nullptr),
                HasSubstr("sizeof(lockstep_setup)"));

    lockstep_recorder* recorder =
        lockstep_record(adder_.game(), (folder_ / "b.replay").string().c_str(), nullptr, nullptr);
    EXPECT_THAT(refused(lockstep_record_step(recorder) == LOCKSTEP_ERROR),
                HasSubstr("needs lockstep_record_input"));
    std::int32_t push = 6;
    const lockstep_input input{.size = sizeof input, .values = &push};
    EXPECT_THAT(refused(lockstep_record_input(recorder, &input) == LOCKSTEP_ERROR), HasSubstr("push"));
    push = 1;
    EXPECT_EQ(lockstep_record_input(recorder, &input), LOCKSTEP_OK);
    EXPECT_THAT(refused(lockstep_record_input(recorder, &input) == LOCKSTEP_ERROR),
                HasSubstr("has had no lockstep_record_step"));
    std::string from_within;
    adder_.in_walk = [&](lockstep_walk*) {
        from_within = refused(lockstep_close(recorder) == LOCKSTEP_ERROR);
    };
    EXPECT_EQ(lockstep_record_step(recorder), LOCKSTEP_OK);
    EXPECT_THAT(from_within, HasSubstr("from within a callback"));
    EXPECT_EQ(lockstep_close(recorder), LOCKSTEP_OK);
    EXPECT_THAT(refused(lockstep_close(recorder) == LOCKSTEP_ERROR), HasSubstr("closed already"));
}

TEST_F(CApi, AStructMayBeOlderOrNewerThanTheLibrary) {
    adder_.def.size = offsetof(lockstep_game_def, save_state);
    adder_.def.save_state = [](void*, lockstep_save*) {};
    EXPECT_NE(adder_.game(), nullptr) << lockstep_error();

    struct {
        lockstep_setup known;
        std::uint64_t later;
    } newer{{.size = sizeof newer}, 0};
    EXPECT_EQ(lockstep_close(lockstep_record(adder_.game(), path_.c_str(), &newer.known, nullptr)),
              LOCKSTEP_OK);
    EXPECT_TRUE(std::filesystem::exists(path_));
    newer.later = 1;
    EXPECT_EQ(lockstep_record(adder_.game(), path_.c_str(), &newer.known, nullptr), nullptr);
    EXPECT_THAT(lockstep_error(), HasSubstr("only a newer Lockstep"));
}

/// One end of a simulated line on which a datagram takes 80 ms.
struct LineEnd {
    static inline std::int64_t now_us = 0;

    lockstep_session_options options() {
        return {.size = sizeof(lockstep_session_options),
                .user = this,
                .input =
                    [](void*, std::uint32_t tick, std::uint32_t slot, std::int32_t* values) {
                        values[0] = static_cast<std::int32_t>((tick / 3 + slot) % 4);
                    },
                .send =
                    [](void* user, std::uint64_t, const void* bytes, std::size_t count) {
                        const auto* first = static_cast<const std::uint8_t*>(bytes);
                        static_cast<LineEnd*>(user)->sent.emplace_back(now_us + 80'000,
                                                                       Bytes(first, first + count));
                    },
                .clock = [](void*) { return now_us; }};
    }

    void deliver(lockstep_session* to, std::uint64_t peer) {
        for (; !sent.empty() && sent.front().first <= now_us; sent.pop_front())
            ASSERT_EQ(lockstep_received(to, peer, sent.front().second.data(), sent.front().second.size()),
                      LOCKSTEP_OK);
    }

    std::deque<std::pair<std::int64_t, Bytes>> sent;
};

TEST_F(CApi, AHostRefusesAStrangersFileAMissingFolderAndABlankPassword) {
    LineEnd down;
    const auto refusal = [&](const std::string& record_to, const char* password) {
        lockstep_session_options options = down.options();
        options.record_to = record_to.c_str();
        options.password = password;
        EXPECT_EQ(lockstep_host(adder_.game(), nullptr, &options), nullptr);
        return std::string(lockstep_error());
    };
    EXPECT_THAT(refusal(path_, ""), HasSubstr("password is empty"));
    EXPECT_THAT(refusal(path_ + "/none/host", nullptr), HasSubstr("cannot write"));
    write_file(path_, "notes");
    EXPECT_THAT(refusal(path_, nullptr), HasSubstr("not a replay"));
}

TEST_F(CApi, AClientPredictsInOneSetOfGlobalsOverTheCallersTransport) {
    LineEnd up;
    LineEnd down;
    Adder joined;
    lockstep_session_options hosting = down.options();
    hosting.last_tick = 90;
    hosting.record_to = path_.c_str();
    lockstep_session_options joining = up.options();
    joining.predict = hosting.predict = true;
    joining.local_players = 2;
    joining.guess = [](void*, std::uint32_t, std::uint32_t slot, std::uint32_t age, std::int32_t* values) {
        EXPECT_TRUE(slot == 0 && age >= 1);
        values[0] = 0;
    };
    hosting.has_deadline = true;
    const lockstep_setup setup{.size = sizeof setup, .players = 3};
    lockstep_session* host = lockstep_host(adder_.game(), &setup, &hosting);
    lockstep_session* client = lockstep_join(joined.game(), &joining);
    ASSERT_TRUE(host != nullptr && client != nullptr) << lockstep_error();
    EXPECT_EQ(lockstep_connected(host, 0), LOCKSTEP_ERROR);
    EXPECT_EQ(lockstep_connected(host, 1), LOCKSTEP_OK);
    EXPECT_EQ(lockstep_connected(host, 1), LOCKSTEP_ERROR);
    EXPECT_EQ(lockstep_pause(client, false), LOCKSTEP_OK);
    EXPECT_EQ(lockstep_set_input_delay(client, 31), LOCKSTEP_ERROR);
    EXPECT_EQ(lockstep_set_input_delay(client, 1), LOCKSTEP_OK);
    EXPECT_EQ(lockstep_add_command(client, "go", 2), LOCKSTEP_OK);

    const lockstep_session_state* hosted = nullptr;
    const lockstep_session_state* guest = nullptr;
    for (int frame = 0; frame < 10'000 && !(guest != nullptr && hosted->over && guest->over); ++frame) {
        LineEnd::now_us += 5000;
        up.deliver(host, 1);
        down.deliver(client, 0);
        hosted = lockstep_update(host, 0);
        guest = lockstep_update(client, 0);
        ASSERT_TRUE(hosted != nullptr && guest != nullptr) << lockstep_error();
    }
    EXPECT_EQ(
        std::tuple(guest->confirmed_tick, guest->confirmed_hash, guest->desyncs, guest->failed, guest->slot),
        std::tuple(90U, hosted->confirmed_hash, 0U, false, 1));
    EXPECT_GT(guest->rollbacks, 0U);
    EXPECT_EQ(std::tuple(guest->slot_count, guest->slots[1], guest->input_delay), std::tuple(2U, 2U, 1U));
    EXPECT_THAT(guest->steps, testing::AllOf(testing::Gt(90U), testing::Lt(300U)));
    EXPECT_EQ(guest->bytes_received, hosted->bytes_sent);
    EXPECT_STREQ(guest->reason, "finished");
    EXPECT_GT(joined.repeats, 0);
    EXPECT_GT(adder_.total, 2000);
    EXPECT_EQ(lockstep_close(client), LOCKSTEP_OK);
    EXPECT_EQ(lockstep_close(host), LOCKSTEP_OK);
    replay_ = lockstep_open(path_.c_str());
    EXPECT_EQ(lockstep_verify(joined.game(), replay_, nullptr), LOCKSTEP_OK) << lockstep_error();
}

}  // namespace
}  // namespace lockstep::test
