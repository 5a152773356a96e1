#include <array>
#include <deque>
#include <map>
#include <set>
#include <variant>

#include <lockstep/sim/random/random.hpp>
#include <lockstep/sim/struct_game.hpp>

#include "parsers/games.hpp"

namespace lockstep::parsers {
namespace {

struct LedgerPad {
    Axis<-100, 100> amount;
    Angle dial;
    bool next = false;
    LOCKSTEP_FIELDS(amount, dial, next)
};

enum class Mood : std::uint8_t { calm, cross };
LOCKSTEP_ENUM(Mood, calm, cross)

struct Page {
    std::string title = "caf\xC3\xA9";
    std::optional<Fixed> rate = 0.5_fx;
    std::variant<std::int16_t, std::string, Vec2> note = Vec2{1, 2};
    std::set<Name> tags{"paid"};
    LOCKSTEP_FIELDS(title, rate, note, tags)
};

struct CarelessLedger {
    explicit CarelessLedger(const Setup& setup) : random(setup.seed, "ledger") {}

    void step(const TickInput& input) {
        begin_system("booking");
        const auto pad = input.get<LedgerPad>(0);
        sums[column] += pad.amount * random.fraction();
        if (pad.next) column = static_cast<std::uint8_t>((column + 1) % sums.size());
        dial = pad.dial;
        commands += input.command_count();
    }

    void scene(Scene& out) const {
        const Entity pen{1, 1};
        out.add_entity(pen, "crate", {{sums[column], 0, 0}, Quat::from_heading(dial)});
        out.add_bone("nib", {});
        out.add_state("hit");
        out.add_event("shot", pen, {}, {{"to_x", sums[0]}});
        out.add_hud(0, "commands", commands, "so far");
        out.set_avatar(0, pen);
    }

    std::array<Fixed, 3> sums{};
    std::uint8_t column = 0;
    Angle dial;
    std::uint64_t commands = 0;
    Mood mood = Mood::cross;
    double weight = 1.5;
    Entity owner{4, 2};
    std::deque<Page> pages{{}, {.title = "", .rate = {}, .note = "text"}};
    std::map<std::string, std::vector<bool>> ticks{{"a", {true, false}}, {"b", {}}};
    Random random;
    LOCKSTEP_FIELDS(sums, column, dial, commands, mood, weight, owner, pages, ticks, random)
};

struct Ledger : CarelessLedger {
    using CarelessLedger::CarelessLedger;

    void validate(const Setup& /*setup*/) const {
        if (column >= sums.size()) throw Error("there is no such column");
    }
};

}  // namespace

Game ledger() { return make_game<Ledger, LedgerPad>({.name = "ledger", .max_players = 2}); }
Game careless_ledger() { return make_game<CarelessLedger, LedgerPad>({.name = "ledger", .max_players = 2}); }

}  // namespace lockstep::parsers
