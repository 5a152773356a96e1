// What a checked build says as it stops.

#include <array>
#include <cmath>
#include <cstdio>
#include <optional>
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
/// What the debug information says of one address.
struct CodePlace {
    /// The innermost line that is neither Lockstep's nor the standard library's.
    std::optional<BlamedLine> games_line;
    /// The one that all the rest is inlined in.
    std::string function;
};

void ignore_error(void* /*data*/, const char* /*message*/, int /*number*/) {}

CodePlace code_at(backtrace_state* state, std::uintptr_t address) {
    const auto visit = [](void* data, std::uintptr_t, const char* file, int line, const char* function) {
        CodePlace& place = *static_cast<CodePlace*>(data);
        place.function = function != nullptr ? function : "";
        const std::string_view path = file != nullptr ? file : "";
        for (const char* ours : {"/include/lockstep/", "/include/c++/", "/src/math/checks.cpp"}) {
            if (path.find(ours) != std::string_view::npos) return 0;
        }
        if (!path.empty() && !place.games_line) place.games_line = {std::string(path), line};
        return 0;
    };
    CodePlace place;
    backtrace_pcinfo(state, address, visit, ignore_error, &place);
    return place;
}

/// libbacktrace misses an inlined call that an empty range of another lies in. The code just before, which
/// works out the operands, is of the same statement.
std::optional<BlamedLine> games_line_at(backtrace_state* state, std::uintptr_t address) {
    constexpr std::uintptr_t most_bytes_back = 128;
    const CodePlace called = code_at(state, address);
    for (std::uintptr_t back = 0; back < most_bytes_back && !called.function.empty(); ++back) {
        const CodePlace place = code_at(state, address - back);
        if (place.function != called.function) break;
        if (place.games_line) return place.games_line;
    }
    return called.games_line;
}

/// An operator cannot take its caller's place as an argument, so that is read from the stack.
void move_to_games_line(BlamedLine& blamed) {
    struct Search {
        backtrace_state* state;
        std::optional<BlamedLine> found;
    } search{backtrace_create_state(nullptr, 0, ignore_error, nullptr), {}};
    const auto visit = [](void* data, std::uintptr_t address) {
        Search& going = *static_cast<Search*>(data);
        going.found = games_line_at(going.state, address);
        return going.found ? 1 : 0;
    };
    if (search.state != nullptr) backtrace_simple(search.state, 0, visit, ignore_error, &search);
    // Past the game's own frames come those of the C library, which may have lines too.
    if (search.found && search.found->file.find("/sysdeps/") == std::string::npos) blamed = *search.found;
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
