#include <algorithm>
#include <filesystem>
#include <fstream>

#include <nlohmann/json.hpp>

#include <lockstep/sim/base/endian.hpp>
#include <lockstep/sim/base/error.hpp>

#ifndef __clang_analyzer__
#define TINYGLTF_IMPLEMENTATION
#endif
#include "document.hpp"

namespace lockstep::present {
namespace {

/// The loader recurses into whatever it is given, and asserts on some things that this refuses first.
void check_gltf_json(std::string_view text) {
    using Json = nlohmann::json;
    constexpr int most_depth = 64;
    const Json document = Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > most_depth) throw Error("its JSON is nested more than 64 deep");
        return true;
    });
    if (!document.value(Json::json_pointer("/asset/version"), "").starts_with("2."))
        throw Error("it is not glTF 2");
    for (const std::string name : document.value("extensionsRequired", Json::array())) {
        if (name != "KHR_mesh_quantization" && name != "KHR_texture_transform" &&
            name != "KHR_lights_punctual" && !name.starts_with("KHR_materials_"))
            throw Error("it needs the extension " + Json(name).dump() + "; export it without that");
    }
    // Some versions follow these two indices before they check them.
    const Json accessors = document.value("accessors", Json::array());
    const auto views = std::ssize(document.value("bufferViews", Json::array()));
    for (const Json& accessor : accessors) {
        if (const std::int64_t view = accessor.value("bufferView", std::int64_t{-1});
            view < -1 || view >= views)
            throw Error("it refers to a buffer view that it lacks");
    }
    for (const Json& mesh : document.value("meshes", Json::array())) {
        for (const Json& primitive : mesh.value("primitives", Json::array())) {
            Json used = primitive.value("attributes", Json::object());
            if (primitive.contains("indices")) used["indices"] = primitive["indices"];
            for (const Json& target : primitive.value("targets", Json::array())) used.update(target);
            for (const Json& index : used) {
                if (!index.is_number_unsigned() || index >= accessors.size())
                    throw Error("it refers to an accessor that it lacks");
            }
        }
    }
}

/// The JSON of a GLB is its first chunk.
std::string_view gltf_json_of(std::string_view file) {
    constexpr std::size_t json_offset = 20;
    if (!file.starts_with("glTF")) return file;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(file.data());
    if (file.size() < json_offset || load_little<std::uint32_t>(bytes + 8) > file.size())
        throw Error("it is cut short");
    return file.substr(json_offset, load_little<std::uint32_t>(bytes + 12));
}

struct GltfFolder {
    const ContentFiles* files;
    std::filesystem::path folder;

    const std::string* find(const std::string& path) const {
        const auto found = files->find((folder / path).lexically_normal().generic_string());
        return found == files->end() ? nullptr : &found->second;
    }
};

/// Newer versions have one callback more.
template <class Callbacks>
Callbacks callbacks_for(GltfFolder& folder) {
    Callbacks callbacks{};
    callbacks.user_data = &folder;
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.FileExists = [](const std::string& path, void* own) {
        return static_cast<GltfFolder*>(own)->find(path) != nullptr;
    };
    callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*, const std::string& path,
                                 void* own) {
        const std::string& bytes = *static_cast<GltfFolder*>(own)->find(path);
        out->assign(bytes.begin(), bytes.end());
        return true;
    };
    callbacks.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&,
                                  void*) { return false; };
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& path,
                                          void* own) {
            *size = static_cast<GltfFolder*>(own)->find(path)->size();
            return true;
        };
    }
    return callbacks;
}

/// One that lies in a buffer view is read later, once the view is known to fit its buffer.
// NOLINTNEXTLINE(readability-function-size): the loader chooses its parameters
bool keep_image_file(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                     int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*own*/) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

}  // namespace

tinygltf::Model read_gltf_document(const std::string& path, const ContentFiles& files) {
    const std::string& file = files.at(path);
    if (file.size() > std::size_t{1} << 30) throw Error("it is larger than 1 GiB");
    const auto size = static_cast<unsigned>(file.size());
    GltfFolder folder{&files, std::filesystem::path(path).parent_path()};
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(callbacks_for<tinygltf::FsCallbacks>(folder));
    loader.SetImageLoader(keep_image_file, nullptr);
    tinygltf::Model model;
    std::string error;
    std::string warning;
    try {
        check_gltf_json(gltf_json_of(file));
        if (file.starts_with("glTF")
                ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                              reinterpret_cast<const unsigned char*>(file.data()), size)
                : loader.LoadASCIIFromString(&model, &error, &warning, file.data(), size, ""))
            return model;
    } catch (const Error&) {
        throw;
    } catch (const std::exception& fault) {
        error = fault.what();
    }
    throw Error("it is not a sound glTF file: " +
                error.substr(0, std::min<std::size_t>(error.find('\n'), 300)));
}

}  // namespace lockstep::present
