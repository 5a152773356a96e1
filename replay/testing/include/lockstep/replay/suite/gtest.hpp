#pragma once

// Cases and replays as GoogleTest tests; see docs/reference/test-runner.md. Whoever includes this links
// GoogleTest.

#include <algorithm>
#include <cctype>

#include <gtest/gtest.h>

#include <lockstep/replay/suite/run.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep {

/// For `EXPECT_TRUE`: whether a case or a replay passes, or every one in a folder. Finding none is a failure.
/// `game` runs in this process, unless it comes from `remote_game`.
inline testing::AssertionResult passes(const std::filesystem::path& path, const Game& game,
                                       const TestOptions& options = {}) {
    std::vector<TestItem> items;
    try {
        items = find_tests({path}).items;
    } catch (const Error& error) {
        return testing::AssertionFailure() << error.what();
    }
    if (items.empty()) return testing::AssertionFailure() << path.string() << " holds no case or replay";
    std::string faults;
    for (const TestItem& item : items) {
        const TestResult result = run_test(item, only_game(game), options);
        if (result.status() != TestStatus::passed)
            faults += '\n' + item.path.string() + ":\n" + result.faults();
    }
    return faults.empty() ? testing::AssertionSuccess() : testing::AssertionFailure() << faults;
}

/// For `INSTANTIATE_TEST_SUITE_P` on a `testing::TestWithParam<std::string>`: the cases and replays in a
/// folder. If it is empty or unreadable, the folder itself is the one value, and fails in `passes`.
inline auto tests_in(const std::filesystem::path& folder) {
    std::vector<std::string> files;
    try {
        const std::vector<TestItem> items = find_tests({folder}).items;
        files.reserve(items.size());
        for (const TestItem& item : items) files.push_back(item.path.string());
    } catch (const Error&) {
        files.clear();
    }
    if (files.empty()) files.push_back(folder.string());
    return testing::ValuesIn(files);
}

/// Names a test of `tests_in` by its file, such as `gate_case_3`. The number keeps like names apart.
inline std::string test_file_name(const testing::TestParamInfo<std::string>& info) {
    std::string name = std::filesystem::path(info.param).stem().string();
    std::replace_if(
        name.begin(), name.end(), [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; }, '_');
    return name + '_' + std::to_string(info.index);
}

}  // namespace lockstep
