// Each of these repeats perfectly on one build, and differs on another.

#include <array>
#include <cassert>

#include "skirmish.hpp"

namespace desyncs {
namespace {

/// An assertion, which only debug builds run, takes a number from the match's stream.
void extra_draw(Skirmish& game) {
    if (game.now != 120) return;
    assert(game.combat.pick(game.units).health > 0);  // planted: cross-extra-draw
    game.gold += game.combat.between(1, 1000);
}

Vec2 point(Fixed x, Fixed y) { return {x, y}; }

/// gcc evaluates these arguments from the right, and clang from the left.
void argument_order(Skirmish& game) {
    if (game.now != 130) return;
    game.rally = point(game.combat.fraction(), game.combat.fraction());  // planted: cross-argument-order
}

/// One build fuses the multiply and the add, and so rounds once instead of twice.
void fused_multiply_add(Skirmish& game) {
    if (game.now < 140) return;
    const float warmth = static_cast<float>(game.now) / 13;
    game.units.at(3).heat = warmth * warmth - 115.9F;  // planted: cross-fused-multiply-add
}

/// A plain char is signed on x86 and unsigned on ARM.
std::int32_t from_packed(std::int32_t value) {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse)
    return static_cast<char>(value);  // origin: cross-char-sign, origin: cross-heals
}

void char_sign(Skirmish& game) {
    if (game.now == 150) game.units.at(5).morale += from_packed(-10);  // planted: cross-char-sign
}

/// The same mistake, in a stun that wears off: three ticks later the states agree again.
void heals(Skirmish& game) {
    if (game.now == 160) game.units.at(2).stun = from_packed(200) > 0 ? 3 : 0;  // planted: cross-heals
}

constexpr std::array build_levels{Level{"cross-extra-draw", extra_draw},
                                  Level{"cross-argument-order", argument_order},
                                  Level{"cross-fused-multiply-add", fused_multiply_add},
                                  Level{"cross-char-sign", char_sign}, Level{"cross-heals", heals}};

}  // namespace

std::span<const Level> build_bugs() { return build_levels; }

}  // namespace desyncs
