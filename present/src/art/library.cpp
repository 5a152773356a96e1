#include "art/library.hpp"

#include <lockstep/sim/base/error.hpp>

namespace lockstep::present {

void ArtBudget::spend(std::uint64_t bytes) {
    constexpr std::uint64_t most_bytes = std::uint64_t{512} << 20;
    if (bytes > most_bytes - spent_)
        throw Error("all images and models together take at most 512 MiB, once decoded");
    spent_ += bytes;
}

template <class Art, class Decode>
std::shared_ptr<const Art> ArtLibrary::load(const Node& path,
                                            std::map<std::string, std::shared_ptr<const Art>>& known,
                                            Decode decode) {
    const std::string name = toml_file(path, *files_);
    std::shared_ptr<const Art>& art = known[name];
    try {
        if (!art) art = std::make_shared<Art>(decode(name));
    } catch (const Error& error) {
        path.place.fail(name + ": " + error.what());
    }
    return art;
}

std::shared_ptr<const Texture> ArtLibrary::texture(const Node& path) {
    return load(path, textures_,
                [&](const std::string& name) { return decode_image(files_->at(name), budget_); });
}

std::shared_ptr<const Rig> ArtLibrary::model(const Node& path) {
    return load(path, models_, [&](const std::string& name) { return decode_model(name, *files_, budget_); });
}

#ifndef LOCKSTEP_WITH_ART

constexpr const char* no_art =
    "this build reads no images or models; the build says why when it is configured";

Texture decode_image(std::string_view /*bytes*/, ArtBudget& /*budget*/) { throw Error(no_art); }
Rig decode_model(const std::string& /*path*/, const ContentFiles& /*files*/, ArtBudget& /*budget*/) {
    throw Error(no_art);
}

#endif

}  // namespace lockstep::present
