#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <lockstep/sim/base/error.hpp>

#include "../../tests/support/temp_dir.hpp"
#include "support/compare.hpp"

namespace lockstep {
namespace {

/// Runs the built replaycli, and lets only its errors through.
void run_tool(std::vector<std::string> words) {
    words.insert(words.begin(), LOCKSTEP_REPLAYCLI);
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    if (error != 0 || waitpid(child, &status, 0) != child || status != 0)
        throw Error("replaycli " + words[1] + " failed");
}

/// `replaycli test` on 200 Outpost replays of 20 to 100 seconds, with 2 jobs against 1.
void test_corpus_with_two_jobs(benchmark::State& state) {
    if (!std::filesystem::exists(LOCKSTEP_REPLAYCLI)) return bench::skip(state, "replaycli is not built");
    const test::TempDir folder;
    for (int seed = 0; seed < 200; ++seed) {
        run_tool({"record", "outpost", "--seed", std::to_string(seed), "--players",
                  std::to_string(1 + seed % 4), "--ticks", std::to_string(300 + 6 * seed), "-o",
                  (folder / (std::to_string(seed) + ".replay")).string()});
    }
    const std::string command = "'" LOCKSTEP_OUTPOST_SIM "'";
    const auto test_with = [&](const std::string& jobs) {
        run_tool({"test", folder.path().string(), "--jobs", jobs, "--exec", command});
    };
    bench::compare(state, [&] { test_with("2"); }, [&] { test_with("1"); }, bench::WarmUp::no);
    bench::at_least(state, "speedup", 1.7);
}
BENCHMARK(test_corpus_with_two_jobs)->Iterations(3)->Unit(benchmark::kMillisecond);

/// Of the tool and of every process that it starts.
double processor_seconds_of(const std::vector<std::string>& words) {
    const auto used = [] {
        rusage usage{};
        getrusage(RUSAGE_CHILDREN, &usage);
        return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
               static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    };
    const double before = used();
    run_tool(words);
    return used() - before;
}

void audit_vs_verify(benchmark::State& state) {
    if (!std::filesystem::exists(LOCKSTEP_REPLAYCLI)) return bench::skip(state, "replaycli is not built");
    const test::TempDir folder;
    const std::string file = (folder / "minute.replay").string();
    run_tool({"record", "outpost", "--level", "arena", "--players", "4", "--ticks", "900", "-o", file});
    std::vector<double> audits;
    std::vector<double> verifies;
    for ([[maybe_unused]] auto iteration : state) {
        audits.push_back(processor_seconds_of({"audit", file, "--quiet"}));
        verifies.push_back(processor_seconds_of({"verify", file}));
    }
    bench::report_pair(state, audits, verifies);
    bench::at_most(state, "ratio", 100);
}
BENCHMARK(audit_vs_verify)->Iterations(5)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lockstep
