#pragma once

/// Runs the real binaries through a shell, against games whose bugs are marked in their source.

#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/shell_output.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::test {

using nlohmann::json;

inline const std::filesystem::path bin_folder = LOCKSTEP_BIN_DIR;

struct Hunt {
    TempDir folder;
    int status = 0;
    /// Where programs are looked for after the built ones.
    std::string path = "$PATH";

    /// Runs replaycli in the folder, with the built binaries on the path.
    std::string tool(const std::string& arguments) {
        const std::string command = "cd '" + folder.path().string() + "' && PATH='" + bin_folder.string() +
                                    "':\"" + path + "\" replaycli " + arguments;
        return shell_output(command, status);
    }

    json report(const std::string& arguments) { return json::parse(tool(arguments + " --json")); }

    void record(const std::string& arguments, const std::string& file = "a") {
        tool("record " + arguments + " -o " + file);
        ASSERT_EQ(status, 0);
    }
};

/// `FILE:N`, for the line in `folder` whose comment has `mark`, such as "planted: locale". Empty if none has.
inline std::string marked_line(const std::filesystem::path& folder, const std::string& mark) {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
        std::ifstream source(file.path());
        int number = 1;
        for (std::string line; std::getline(source, line); ++number) {
            if ((line + ',').find(' ' + mark + ',') != std::string::npos ||
                line.ends_with(' ' + mark + " */"))
                return file.path().filename().string() + ':' + std::to_string(number);
        }
    }
    return {};
}

/// The same for a frame, a write or an origin in a report.
inline std::string line_of(const json& place) {
    if (!place.is_object()) return "none";
    return std::filesystem::path(place.at("file").get<std::string>()).filename().string() + ':' +
           place.at("line").dump();
}

}  // namespace lockstep::test
