#pragma once

#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include <lockstep/replay/csv/reader.hpp>

namespace lockstep::test {

inline std::vector<Control> csv_controls() {
    return {{"move_x", ControlKind::axis, -127, 127}, {"aim", ControlKind::dial, 0, 65535}, {"fire"}};
}

inline InputCsvReader open_csv(const std::string& text, std::vector<Control> controls = csv_controls()) {
    return {std::make_unique<std::istringstream>(text), "in.csv", std::move(controls)};
}

inline std::vector<TickInput> csv_inputs(InputCsvReader reader) {
    std::vector<TickInput> inputs;
    inputs.reserve(reader.ticks());
    for (Tick tick = 0; tick < reader.ticks(); ++tick) inputs.push_back(reader.next());
    return inputs;
}

}  // namespace lockstep::test
