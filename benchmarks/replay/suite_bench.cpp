#include <sstream>

#include <outpost/game.hpp>

#include <lockstep/cli/run.hpp>
#include <lockstep/sim/base/error.hpp>

#include "../../tests/support/temp_dir.hpp"
#include "support/compare.hpp"

namespace lockstep {
namespace {

void run_tool(const std::vector<std::string>& words) {
    std::ostringstream said;
    if (cli::run(words, {outpost::game()}, {said, said}) != 0) throw Error(said.str());
}

/// `replaycli test` on 200 Outpost replays of 20 to 100 seconds, with 2 jobs against 1.
void test_corpus_with_two_jobs(benchmark::State& state) {
    const test::TempDir folder;
    for (int seed = 0; seed < 200; ++seed) {
        run_tool({"record", "outpost", "--seed", std::to_string(seed), "--players", std::to_string(1 + seed % 4),
                  "--ticks", std::to_string(300 + 6 * seed), "-o",
                  (folder / (std::to_string(seed) + ".replay")).string()});
    }
    const auto test_with = [&](const std::string& jobs) {
        run_tool({"test", folder.path().string(), "--jobs", jobs, "--exec", "'" LOCKSTEP_OUTPOST_SIM "'"});
    };
    bench::compare(state, [&] { test_with("2"); }, [&] { test_with("1"); });
}
BENCHMARK(test_corpus_with_two_jobs)->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lockstep
