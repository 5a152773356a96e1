// The entry points of libFuzzer, which leaves arguments that start with two dashes to us.

#include <cstdlib>
#include <iostream>
#include <map>
#include <string_view>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/base/witness.hpp>

#include "parsers/parts.hpp"
#include "parsers/target.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::parsers {
namespace {

const std::map<std::string_view, Target (*)()> targets{
    {"case", case_target},          {"client", client_target},
    {"content", content_target},    {"csv", csv_target},
    {"editor", editor_target},      {"framing", framing_target},
    {"command", command_target},    {"art", art_target},
    {"looks", looks_target},        {"planted", planted_target},
    {"replay", replay_target},      {"replies", replies_target},
    {"requests", requests_target},  {"server", server_target},
    {"snapshot", snapshot_target},  {"state", state_target},
    {"path", path_target},          {"query", query_target},
    {"handshake", handshake_target}};

Target chosen_target;

/// Arbitrary numbers overflow, and what follows from the wrapped ones is what a release build meets.
class ArbitraryNumbers final : public detail::Witness {
public:
    bool watches_draws() const override { return false; }
    bool excuses_overflow() const override { return true; }
};

Target choose_target(const std::vector<std::string>& arguments) {
    for (const auto& [name, make] : targets) {
        if (std::ranges::count(arguments, "--target=" + std::string(name)) != 0) return make();
    }
    const bool listing = std::ranges::count(arguments, "--list") != 0;
    if (!listing) std::cout << "Usage: parser-fuzzer --target=NAME [LIBFUZZER_ARGUMENT...], with one of:\n";
    for (const auto& [name, make] : targets) {
        if (make != planted_target) std::cout << name << '\n';
    }
    std::exit(listing ? 0 : 2);
}

/// Returns their folder. A seed that is refused would leave the fuzzer at the door, so that throws.
std::string write_seeds() {
    std::filesystem::create_directory(scratch_path("seeds"));
    int number = 0;
    for (const Bytes& seed : chosen_target.seeds) {
        const ArbitraryNumbers numbers;
        chosen_target.run(seed);
        scratch_file("seeds/" + std::to_string(++number), seed);
    }
    LOCKSTEP_ASSERT(number != 0, "the target has no seeds");
    return scratch_path("seeds").string();
}

std::vector<std::string> prepare(std::vector<std::string> arguments) {
    chosen_target = choose_target(arguments);
    const bool reproducing = std::any_of(arguments.begin() + 1, arguments.end(), [](const std::string& word) {
        return std::filesystem::is_regular_file(word);
    });
    if (!reproducing) arguments.push_back(write_seeds());
    // Later flags win. One allocation may be as large as `limits::chunk_bytes`.
    arguments.insert(arguments.begin() + 1, {"-timeout=25", "-malloc_limit_mb=1100", "-rss_limit_mb=4096"});
    return arguments;
}

}  // namespace

std::filesystem::path scratch_path(const std::string& name) {
    static const test::TempDir folder;
    return folder / name;
}

std::filesystem::path scratch_file(const std::string& name, ByteView bytes) {
    std::filesystem::path path = scratch_path(name);
    std::filesystem::remove(path);
    test::write_file(path, text_of(bytes));
    return path;
}

Bytes file_bytes(const std::filesystem::path& path) { return bytes_of(test::read_file(path)); }

}  // namespace lockstep::parsers

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    static std::vector<std::string> arguments = lockstep::parsers::prepare({*argv, *argv + *argc});
    static std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& word) { return word.data(); });
    *argc = static_cast<int>(arguments.size());
    *argv = pointers.data();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lockstep::parsers;
    const ArbitraryNumbers numbers;
    accepts([&] { chosen_target.run({data, size}); });
    return 0;
}
// NOLINTEND(readability-identifier-naming)

#ifdef LOCKSTEP_SEEDS_ONLY
/// Without libFuzzer, a target still runs its seeds, so that it cannot fall behind what it parses.
int main(int argc, char** argv) { return LLVMFuzzerInitialize(&argc, &argv); }
#endif
