#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <fstream>
#include <set>
#include <sstream>

#include <lockstep/replay/cases/case.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/replay/replay.hpp>
#include <lockstep/replay/suite/items.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>

namespace lockstep {
namespace {

struct TestFiles {
    std::vector<std::filesystem::path> taken;
    /// The rest of what the folders hold.
    std::vector<std::filesystem::path> passed_over;
};

/// `open` holds the folders being scanned, so that a link to one of them ends there.
void scan_for_tests(const std::filesystem::path& folder, std::set<std::filesystem::path>& open,
                    TestFiles& files) {
    const auto [place, is_new] = open.insert(std::filesystem::canonical(folder));
    if (!is_new) return;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
        const std::filesystem::path& path = entry.path();
        if (path.filename().string().starts_with('.')) continue;
        std::error_code unreadable;
        if (entry.is_directory(unreadable)) {
            scan_for_tests(path, open, files);
        } else if (looks_like_case(path) || has_suffix(path, ".replay")) {
            files.taken.push_back(path);
        } else if (entry.is_regular_file(unreadable) && !is_clutter(path)) {
            files.passed_over.push_back(path);
        }
    }
    open.erase(place);
}

TestFiles test_files(const std::vector<std::filesystem::path>& paths) {
    TestFiles files;
    std::set<std::filesystem::path> open;
    try {
        for (const std::filesystem::path& path : paths) {
            if (!std::filesystem::exists(path))
                throw Error({path.string()}, "there is no such file or folder");
            if (std::filesystem::is_directory(path)) {
                scan_for_tests(path, open, files);
            } else {
                files.taken.push_back(path);
            }
        }
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error({error.path1().string()}, "cannot look for tests here: " + error.code().message());
    }
    std::sort(files.taken.begin(), files.taken.end());
    std::sort(files.passed_over.begin(), files.passed_over.end());
    return files;
}

bool reads_as_case(const std::filesystem::path& path) {
    try {
        read_case(path);
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// Whether a word was put after a proper name, by us as in `a.replay.previous`, or by the user as in
/// `a.case.toml.off`. Notepad's `.txt` and the number of a second download are no such words.
bool is_set_aside(const std::filesystem::path& path) {
    const std::string ending = path.extension().string();
    return (has_suffix(path.stem(), ".replay") || has_suffix(path.stem(), ".toml")) && ending.size() > 1 &&
           std::isalpha(static_cast<unsigned char>(ending[1])) != 0 && !has_suffix(path, ".txt");
}

/// The name under which a scan would take a file that is plainly meant as a test; empty for any other file.
std::string meant_test_name(const std::filesystem::path& path) {
    if (is_set_aside(path)) return {};
    const std::string name = path.filename().string();
    const std::string stem = name.substr(0, name.find('.'));
    if (is_replay_file(path)) return stem + ".replay";
    const std::string endings = path.stem().extension().string() + path.extension().string();
    const bool named_so = name.find(".case.toml") != std::string::npos ||
                          near_miss(endings, std::array{std::string(".case.toml")}) != nullptr;
    const bool may_be_case = name.find(".case") != std::string::npos ||
                             name.find(".toml") != std::string::npos || has_suffix(path, ".toml");
    return named_so || (may_be_case && reads_as_case(path)) ? stem + ".case.toml" : "";
}

/// The largest number that starts a line. The real reader needs the game, and shards must not depend on that.
std::uint64_t last_csv_tick(std::istream&& csv) {
    Tick last = 0;
    for (std::string line; std::getline(csv, line);) {
        Tick tick = 0;
        std::from_chars(line.data() + (line.starts_with('"') ? 1 : 0), line.data() + line.size(), tick);
        last = std::max(last, tick);
    }
    return last;
}

std::uint64_t ticks_of_replay(const std::filesystem::path& path) {
    return Replay(path, {.trust_index = true}).ticks();
}

void measure_case(TestItem& item) {
    const Case test = read_case(item.path);
    if (!test.replay.empty()) {
        item.replay = test.locate(test.replay);
        item.checks_hashes = test.hashes;
        const std::uint64_t recorded = ticks_of_replay(*item.replay);
        item.ticks = (test.ticks ? *test.ticks : recorded) + (test.hashes ? recorded : 0);
    } else if (test.ticks) {
        item.ticks = *test.ticks;
    } else if (test.inputs.empty()) {
        item.ticks = last_csv_tick(std::istringstream(test.csv)) + 1;
    } else if (std::error_code error; std::filesystem::is_regular_file(test.locate(test.inputs), error)) {
        item.ticks = last_csv_tick(std::ifstream(test.locate(test.inputs))) + 1;
    }
}

TestItem measure_item(const std::filesystem::path& path) {
    TestItem item{.path = path};
    try {
        if (item.is_case()) {
            measure_case(item);
        } else {
            item.replay = path;
            item.checks_hashes = true;
            item.ticks = ticks_of_replay(path);
        }
    } catch (const Error&) {
        // It stays an item, which reports the cause when it runs.
        item.ticks = 0;
    }
    return item;
}

}  // namespace

std::filesystem::path file_identity(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path resolved = std::filesystem::weakly_canonical(path, error);
    return error ? path : resolved;
}

std::vector<std::filesystem::path> find_replays(const std::vector<std::filesystem::path>& paths) {
    std::vector<std::filesystem::path> replays = test_files(paths).taken;
    std::set<std::filesystem::path> seen;
    std::erase_if(replays, [&](const std::filesystem::path& path) {
        return (looks_like_case(path) && std::ranges::find(paths, path) == paths.end()) ||
               !seen.insert(file_identity(path)).second;
    });
    return replays;
}

FoundTests find_tests(const std::vector<std::filesystem::path>& paths) {
    const TestFiles files = test_files(paths);
    FoundTests found;
    std::set<std::filesystem::path> seen;
    std::set<std::filesystem::path> left_to_cases;
    for (const std::filesystem::path& file : files.taken) {
        if (!seen.insert(file_identity(file)).second) continue;
        const TestItem& item = found.items.emplace_back(measure_item(file));
        if (item.is_case() && item.replay) left_to_cases.insert(file_identity(*item.replay));
    }
    for (const std::filesystem::path& named : paths) left_to_cases.erase(file_identity(named));
    std::erase_if(found.items, [&](const TestItem& item) {
        return !item.is_case() && left_to_cases.contains(file_identity(item.path));
    });
    for (const std::filesystem::path& file : files.passed_over) {
        if (left_to_cases.contains(file_identity(file)) || !seen.insert(file_identity(file)).second) continue;
        if (std::string meant = meant_test_name(file); !meant.empty())
            found.items.push_back({.path = file, .meant_name = std::move(meant)});
    }
    std::ranges::sort(found.items, {}, &TestItem::path);
    return found;
}

}  // namespace lockstep
