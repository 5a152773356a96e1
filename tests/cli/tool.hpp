#pragma once

#include <cstdint>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <lockstep/cli/run.hpp>

#include "support/temp_dir.hpp"

namespace lockstep::test {

using Words = std::vector<std::string>;
using testing::HasSubstr;
using testing::Not;

/// Faults to plant in a build of the tally game.
struct TallyFaults {
    /// The state of this tick and all later ones are off by one.
    std::optional<Tick> drift_at;
    /// The step on this tick's input throws.
    std::optional<Tick> throw_at;
};

/// A game that adds up its input: controls `push` and `twice`, levels `flat` and `steep`, setting `gain`.
Game tally_game(TallyFaults faults = {});

/// What a run of the tool left behind.
struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs the tool in process, with a new working folder and captured streams.
class Tool : public testing::Test {
public:
    Tool();
    ~Tool() override;

protected:
    Outcome call(const Words& words);
    /// The results of a command that must pass with no warning.
    std::string output_of(const Words& words);
    /// The message of a command that must exit with 2 and print no result.
    std::string refusal_of(const Words& words);
    /// Records 100 ticks of tally into `file`, with more `options`.
    void record(const std::string& file, const Words& options = {});
    /// Leaves the journal of a match whose game threw on the input of tick 40, and returns its name.
    std::string record_crash();

    std::vector<Game> games_{tally_game()};
    std::ostringstream out_;
    std::ostringstream err_;
    cli::Environment environment_{out_, err_};

private:
    TempDir folder_;
    std::filesystem::path earlier_folder_ = std::filesystem::current_path();
};

}  // namespace lockstep::test
