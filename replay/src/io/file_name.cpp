#include <string>

#include <lockstep/replay/file_name.hpp>

#include "io/file.hpp"

namespace lockstep {

bool has_suffix(const std::filesystem::path& path, std::string_view suffix) {
    std::string name = detail::path_text(path.filename());
    for (char& letter : name) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return name.ends_with(suffix);
}

}  // namespace lockstep
