#include <algorithm>
#include <numeric>
#include <vector>

#include <lockstep/sim/base/suggest.hpp>

namespace lockstep {
namespace {

constexpr std::size_t most_listed = 12;

char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (lower_case(letter) == lower_case(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

bool is_one_slip(std::string_view a, std::string_view b) {
    const auto same = [](char x, char y) { return lower_case(x) == lower_case(y); };
    const bool is_short = std::max(a.size(), b.size()) <= 3;
    // What is left once the common start and end are taken off is the slip.
    while (!a.empty() && !b.empty() && same(a.front(), b.front())) a.remove_prefix(1), b.remove_prefix(1);
    while (!a.empty() && !b.empty() && same(a.back(), b.back())) a.remove_suffix(1), b.remove_suffix(1);
    if (a.empty() && b.empty()) return true;
    for (const std::string_view slip : {a, b}) {
        if (slip.find_first_of("0123456789") != std::string_view::npos) return false;
    }
    if (a.size() == 2 && b.size() == 2) return same(a[0], b[1]) && same(a[1], b[0]);
    return !is_short && a.size() <= 1 && b.size() <= 1;
}

}  // namespace

const std::string* closest_choice(std::string_view word, std::span<const std::string> choices) {
    word = word.substr(0, 100);
    const std::string* best = nullptr;
    std::size_t best_distance = std::min(word.size(), word.size() / 4 + 2);
    for (const std::string& choice : choices) {
        const std::size_t distance = edit_distance(word, choice);
        if (distance < best_distance) {
            best = &choice;
            best_distance = distance;
        }
    }
    return best;
}

const std::string* near_miss(std::string_view word, std::span<const std::string> choices) {
    for (const std::string& choice : choices) {
        if (choice != word && is_one_slip(word, choice)) return &choice;
    }
    return nullptr;
}

std::string suggest(std::string_view word, std::span<const std::string> choices) {
    if (choices.empty()) return "there are none";
    if (const std::string* best = closest_choice(word, choices)) return "did you mean '" + *best + "'?";

    std::string text = "the choices are " + choices[0];
    for (std::size_t i = 1; i < std::min(choices.size(), most_listed); ++i)
        text.append(", ").append(choices[i]);
    if (choices.size() > most_listed)
        text += " and " + std::to_string(choices.size() - most_listed) + " more";
    return text;
}

}  // namespace lockstep
