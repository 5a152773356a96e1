// What a checked build says as it stops.

#include <array>
#include <cmath>
#include <cstdio>
#include <string>

#include <lockstep/sim/base/witness.hpp>
#include <lockstep/sim/math/integer.hpp>

#ifdef LOCKSTEP_WITH_BACKTRACE
#include <backtrace.h>
#endif

namespace lockstep::detail {
namespace {

struct BlamedLine {
    std::string file;
    int line;
};

#ifdef LOCKSTEP_WITH_BACKTRACE
/// An operator cannot take its caller's place as an argument, so that is read from the stack.
void move_to_games_line(BlamedLine& blamed) {
    const auto ignore = [](void*, const char*, int) {};
    const auto visit = [](void* found, std::uintptr_t, const char* file, int line, const char*) {
        const std::string_view path = file != nullptr ? file : "";
        for (const char* ours : {"/include/lockstep/", "/include/c++/", "/src/math/checks.cpp"}) {
            if (path.find(ours) != std::string_view::npos) return 0;
        }
        if (path.empty()) return 0;
        // Past the game's own frames come those of the C library, which may have lines too.
        if (path.find("/sysdeps/") == std::string_view::npos)
            *static_cast<BlamedLine*>(found) = {std::string(path), line};
        return 1;
    };
    if (backtrace_state* state = backtrace_create_state(nullptr, 0, ignore, nullptr))
        backtrace_full(state, 0, visit, ignore, &blamed);
}
#else
void move_to_games_line(BlamedLine& /*blamed*/) {}
#endif

std::string operand_text(Operand operand) {
    std::array<char, 32> text{};
    (void)std::snprintf(text.data(), text.size(), "%.10g",
                        std::ldexp(static_cast<double>(operand.raw), -operand.fraction_bits));
    return text.data();
}

}  // namespace

void check_failed(const char* file, int line, const char* fault) {
    if (Witness::overflow_is_excused()) return;
    BlamedLine blamed{file, line};
    move_to_games_line(blamed);
    assertion_failed(blamed.file.c_str(), blamed.line, fault);
}

void check_failed(const char* file, int line, Operand value) {
    if (Witness::overflow_is_excused()) return;
    check_failed(file, line, ("fixed-point overflow: " + operand_text(value) + " does not fit").c_str());
}

void check_failed(const char* file, int line, Operand a, char operation, Operand b) {
    if (Witness::overflow_is_excused()) return;
    check_failed(
        file, line,
        ("fixed-point overflow: " + operand_text(a) + ' ' + operation + ' ' + operand_text(b)).c_str());
}

}  // namespace lockstep::detail
