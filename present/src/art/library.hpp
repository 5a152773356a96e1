#pragma once

#include <map>
#include <memory>
#include <string>

#include <lockstep/sim/setup.hpp>

#include "art/rig.hpp"
#include "toml_fields.hpp"

namespace lockstep::present {

/// What the images and models of one set of looks may still take of memory.
class ArtBudget {
public:
    /// Call it before allocating. Throws `Error` past the limit.
    void spend(std::uint64_t bytes);

private:
    std::uint64_t spent_ = 0;
};

/// A PNG or a JPEG. Throws `Error` with the cause alone, as does `decode_model`.
Texture decode_image(std::string_view bytes, ArtBudget& budget);
/// The glTF or GLB file at `path`. What it refers to must be among `files` too.
Rig decode_model(const std::string& path, const ContentFiles& files, ArtBudget& budget);

/// Decodes each file of art once. Each function takes the text that names one, and fails at its place.
class ArtLibrary {
public:
    /// `files` must outlive it.
    explicit ArtLibrary(const ContentFiles& files) : files_(&files) {}

    std::shared_ptr<const Texture> texture(const Node& path);
    std::shared_ptr<const Rig> model(const Node& path);

private:
    template <class Art, class Decode>
    std::shared_ptr<const Art> load(const Node& path,
                                    std::map<std::string, std::shared_ptr<const Art>>& known, Decode decode);

    const ContentFiles* files_;
    ArtBudget budget_;
    std::map<std::string, std::shared_ptr<const Texture>> textures_;
    std::map<std::string, std::shared_ptr<const Rig>> models_;
};

}  // namespace lockstep::present
