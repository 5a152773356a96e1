#pragma once

#include <functional>
#include <set>
#include <vector>

#include "report/test_entry.hpp"
#include "support/command.hpp"

namespace lockstep::cli {

/// Runs items as the command line of `test` asks: several at a time, and each in a process of its own.
class TestRunner {
public:
    /// Throws `Error` if `--content` is no folder or `--against` does not start.
    explicit TestRunner(const Context& context);

    /// `finished` gets each entry in the order of `items`, as soon as it and those before it are done.
    std::vector<TestEntry> check(const std::vector<TestItem>& items,
                                 const std::function<void(const TestEntry&)>& finished = {}) const;

    /// Rewrites the replays whose hashes `entries` check, and checks the new files. It asks for no
    /// `reason_not_to_update`.
    void update(std::vector<TestEntry>& entries) const;

private:
    void recheck(std::vector<TestEntry>& entries, const std::set<std::filesystem::path>& rewritten) const;

    const Context& context_;
    std::uint32_t jobs_;
    TestOptions options_;
    GameSource games_;
};

}  // namespace lockstep::cli
