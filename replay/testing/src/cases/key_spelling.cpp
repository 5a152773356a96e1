#include "cases/key_spelling.hpp"

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>

#include "cases/toml_values.hpp"

namespace lockstep::cases {

void KeySpellingCheck::note(const std::vector<PathMatch>& matches) {
    // A map whose keys keep changing would otherwise fill the memory over a long match.
    constexpr std::size_t most_suggestions = 4096;
    for (const PathMatch& each : matches) {
        found_ |= each.value.has_value();
        if (each.missing_key.empty()) continue;
        missing_ = each.missing_key;
        if (others_.size() < most_suggestions) others_.insert(each.keys.begin(), each.keys.end());
    }
}

bool KeySpellingCheck::is_mistyped() const {
    return !found_ && !others_.contains(missing_) &&
           near_miss(missing_, std::vector(others_.begin(), others_.end())) != nullptr;
}

void KeySpellingCheck::expect_found() const {
    if (found_ || missing_.empty()) return;
    throw Error("on no tick does the map have the key " + quote(missing_) + "; " +
                suggest(missing_, std::vector(others_.begin(), others_.end())));
}

}  // namespace lockstep::cases
