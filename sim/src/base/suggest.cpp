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
