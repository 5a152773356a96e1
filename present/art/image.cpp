// The decoder is private to this file, so a game may have an stb_image of its own.

#include <lockstep/sim/base/error.hpp>

#include "art/library.hpp"

#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

namespace lockstep::present {

Texture decode_image(std::string_view bytes, ArtBudget& budget) {
    constexpr int most_side_pixels = 4096;
    if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xff\xd8"))
        throw Error("it is neither a PNG nor a JPEG");
    if (bytes.size() > std::size_t{1} << 30) throw Error("it is larger than 1 GiB");
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0)
        throw Error("its header is damaged, or states a size far past the limit of 4096 by 4096 pixels");
    if (width > most_side_pixels || height > most_side_pixels) {
        throw Error("it has " + std::to_string(width) + " by " + std::to_string(height) +
                    " pixels, and the limit is 4096 by 4096");
    }
    const std::size_t decoded = std::size_t{4} * width * height;
    budget.spend(decoded);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, size, &width, &height, nullptr, 4), stbi_image_free);
    if (!pixels) throw Error("it is damaged or cut short");
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
            Bytes(pixels.get(), pixels.get() + decoded)};
}

}  // namespace lockstep::present
