#include "cases/inline_csv.hpp"

#include <sstream>

#include <lockstep/replay/csv/writer.hpp>

namespace lockstep::detail {

std::string inline_csv(const std::vector<TickInput>& inputs, const GameInfo& game) {
    InputCsvOptions options{.from_rest = true, .command_types = game.commands};
    for (const TickInput& input : inputs) options.add_columns_for(input);
    std::ostringstream out;
    InputCsvWriter writer(out, game.controls, options);
    for (const TickInput& input : inputs) writer.write(input);
    return out.str();
}

}  // namespace lockstep::detail
