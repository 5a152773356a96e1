#include "support/arguments.hpp"

#include <charconv>

namespace lockstep::cli {

std::vector<Option> Syntax::all_options() const {
    std::vector<Option> all = options;
    all.push_back({"quiet", "", "No progress or notes; warnings and errors remain.", Occurs::optional, 'q'});
    all.push_back({"help", "", "Show this help.", Occurs::optional, 'h'});
    return all;
}

std::uint64_t parse_number(std::string_view what, const std::string& text, std::uint64_t least,
                           std::uint64_t most) {
    std::uint64_t value = 0;
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    if (result.ec == std::errc{} && result.ptr == end && value >= least && value <= most) return value;
    throw UsageError(std::string(what) + " needs a whole number from " + std::to_string(least) + " to " +
                     std::to_string(most) + ", not '" + text + "'");
}

std::string Arguments::text(const std::string& name) const {
    return has(name) ? values_.at(name).front() : "";
}

std::vector<std::string> Arguments::list(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::vector<std::pair<std::string, std::string>> Arguments::pairs(const std::string& name,
                                                                  const std::string& form) const {
    std::vector<std::pair<std::string, std::string>> result;
    for (const std::string& value : list(name)) {
        const std::size_t equals = value.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw UsageError("--" + name + " needs " + form + ", not '" + value + "'");
        }
        result.emplace_back(value.substr(0, equals), value.substr(equals + 1));
    }
    return result;
}

std::optional<std::chrono::microseconds> Arguments::seconds(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    const std::string given = text(name);
    double value = 0;
    const char* end = given.data() + given.size();
    const auto result = std::from_chars(given.data(), end, value, std::chars_format::fixed);
    if (result.ec != std::errc() || result.ptr != end || !(value >= 0 && value < 1e6))
        throw UsageError("--" + name + " needs seconds below a million, such as 30 or 0.5, not '" + given +
                         "'");
    return std::chrono::ceil<std::chrono::microseconds>(std::chrono::duration<double>(value));
}

}  // namespace lockstep::cli
