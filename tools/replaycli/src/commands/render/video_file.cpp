#include "commands/render/video_file.hpp"

#include <lockstep/present/looks.hpp>
#include <lockstep/sim/base/endian.hpp>

namespace lockstep::cli {
namespace {

/// Without the prefix, ffmpeg would take what stands before a colon for a protocol.
std::string ffmpeg_file(const std::filesystem::path& path) { return "file:" + path.string(); }

}  // namespace

VideoFile::VideoFile(const Console& console, std::filesystem::path file, const VideoFormat& format,
                     bool has_sound)
    : console_(console), file_(std::move(file)) {
    const std::string size = std::to_string(format.width) + 'x' + std::to_string(format.height);
    std::vector<std::string> words{"-f", "rawvideo", "-pix_fmt", "rgba",
                                   "-s", size,       "-r",       std::to_string(format.frames_per_second),
                                   "-i", "pipe:0"};
    const auto add = [&](std::initializer_list<std::string> more) { words.insert(words.end(), more); };
    if (file_.extension() == ".gif") {
        // A palette is known only after the last frame. In one pass, ffmpeg would hold them all until then.
        const std::string frames = ffmpeg_file(scratch_.next_path(".nut"));
        const std::string palette = ffmpeg_file(scratch_.next_path(".png"));
        add({"-c:v", "ffv1", "-pix_fmt", "bgr0", frames, "-vf", "palettegen", "-update", "1", palette});
        second_pass_ = {"-i", frames, "-i", palette, "-lavfi", "paletteuse=dither=bayer", ffmpeg_file(file_)};
    } else {
        // Most players need 4:2:0 colour, which needs an even size.
        add({"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p"});
        if (format.for_page)
            add({"-c:v", "libx264", "-preset", "veryfast", "-crf", "25", "-bf", "0", "-g",
                 std::to_string(2 * format.frames_per_second)});
        const std::string frames =
            ffmpeg_file(has_sound ? scratch_.next_path(file_.extension().string()) : file_);
        add({frames});
        if (has_sound) {
            const std::filesystem::path sound = scratch_.next_path(".pcm");
            sound_.emplace(sound, platform::File::Mode::create_new, sound);
            second_pass_ = {"-i",
                            frames,
                            "-f",
                            "s16le",
                            "-ar",
                            std::to_string(present::Sound::sample_rate),
                            "-ac",
                            "2",
                            "-i",
                            ffmpeg_file(sound),
                            "-c:v",
                            "copy",
                            ffmpeg_file(file_)};
        }
    }
    frames_.emplace(console, words);
}

void VideoFile::add_sound(std::span<const std::int16_t> samples) {
    Bytes bytes(2 * samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i)
        store_little(&bytes[2 * i], static_cast<std::uint16_t>(samples[i]));
    sound_.value().write(bytes);
}

void VideoFile::finish() {
    frames_->finish();
    if (sound_) sound_->close();
    if (!second_pass_.empty()) Ffmpeg(console_, second_pass_).finish();
}

}  // namespace lockstep::cli
