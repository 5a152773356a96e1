#include "support/looks.hpp"

#include <lockstep/present/look_spelling.hpp>
#include <lockstep/replay/content_folder.hpp>

#include "support/files.hpp"

namespace lockstep::cli {

Option looks_option() {
    return {"looks", "DIR", "Files of looks, models and sounds, which replace or add to the game's by path."};
}

ContentFiles looks_files(const Context& context, ContentFiles own, const ContentFiles& content) {
    if (!context.arguments.has("looks")) return own;
    ContentFiles added = read_folder_option(context, "looks", looks_kinds(own));
    present::check_added_looks(added, own, content);
    added.merge(own);
    return added;
}

std::shared_ptr<const present::Looks> load_looks(const Context& context, ContentFiles own,
                                                 const ContentFiles& content) {
    auto looks =
        std::make_shared<present::Looks>(present::read_looks(looks_files(context, std::move(own), content)));
    looks->types = context.console.environment().types;
    return looks;
}

}  // namespace lockstep::cli
