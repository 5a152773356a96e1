#include "match/looks.hpp"

#include <lockstep/replay/content_folder.hpp>

namespace lockstep::cli {

Option looks_option() {
    return {"looks", "DIR", "Files of looks, models and sounds, which replace or add to the game's by path."};
}

ContentFiles looks_files(const Context& context, ContentFiles own) {
    if (context.arguments.has("looks")) {
        for (auto& [path, bytes] : read_content(context.arguments.text("looks")))
            own[path] = std::move(bytes);
    }
    return own;
}

std::shared_ptr<const present::Looks> load_looks(const Context& context, ContentFiles own) {
    auto looks = std::make_shared<present::Looks>(present::read_looks(looks_files(context, std::move(own))));
    looks->types = context.console.environment().types;
    return looks;
}

}  // namespace lockstep::cli
