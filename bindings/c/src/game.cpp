#include "game.hpp"

#include <cmath>

#include <lockstep/platform/image.hpp>
#include <lockstep/serve/serve.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::c {
namespace {

GameInfo info_of(const lockstep_game_def& def) {
    GameInfo info{.name = text_of(def.name), .version = text_of(def.version)};
    if (info.name.empty()) throw Error("the game needs a name");
    // It is the game's program that tells two builds apart, and not this library.
    const auto* code = def.walk != nullptr ? reinterpret_cast<const void*>(def.walk)
                                           : reinterpret_cast<const void*>(def.checksum);
    info.build = build_identity("C API", platform::image_of(code));
    if (def.tick_rate != 0) info.tick_rate = def.tick_rate;
    if (def.min_players != 0) info.min_players = def.min_players;
    if (def.max_players != 0) info.max_players = def.max_players;
    for (const lockstep_control* control = def.controls; control != nullptr && control->name != nullptr;
         ++control) {
        const ControlKind plain =
            control->min == 0 && control->max == 1 ? ControlKind::button : ControlKind::axis;
        info.controls.push_back(
            {control->name, control->wraps ? ControlKind::dial : plain, control->min, control->max});
    }
    info.levels = texts_of(def.levels);
    info.settings = texts_of(def.settings);
    if (def.looks != nullptr) info.looks["looks.toml"] = def.looks;
    // Refuses the controls, tick rate and player counts that no game may have.
    complete_setup(info, {.players = info.min_players});
    return info;
}

template <class Number>
Number number_at(const std::uint8_t* at) {
    Number number = 0;
    std::memcpy(&number, at, sizeof number);
    return number;
}

std::array<std::uint8_t, 3> color_at(const lockstep_picture& picture, const std::uint8_t* at) {
    const auto byte = [](std::uint32_t bits) { return static_cast<std::uint8_t>(bits); };
    if (picture.format == LOCKSTEP_XRGB) {
        const auto bits = number_at<std::uint32_t>(at);
        return {byte(bits >> 16), byte(bits >> 8), byte(bits)};
    }
    if (picture.format == LOCKSTEP_RGB565) {
        const std::uint32_t bits = number_at<std::uint16_t>(at);
        return {byte((bits >> 11) * 255 / 31), byte((bits >> 5 & 63) * 255 / 63),
                byte((bits & 31) * 255 / 31)};
    }
    if (picture.format == LOCKSTEP_INDEXED) at = picture.palette + std::size_t{3} * *at;
    return {at[0], at[1], at[2]};
}

void convert(const lockstep_picture& picture, Image& out) {
    constexpr std::array<std::ptrdiff_t, 5> pixel_bytes{1, 3, 4, 4, 2};
    const auto format = number_at<unsigned>(reinterpret_cast<const std::uint8_t*>(&picture.format));
    if (format >= pixel_bytes.size()) throw Error("the game's picture has an unknown format");
    required(picture.pixels, "the picture's `pixels`");
    if (picture.format == LOCKSTEP_INDEXED) required(picture.palette, "the indexed picture's `palette`");
    out.width = picture.width;
    out.height = picture.height;
    out.shown_width = picture.shown_width;
    out.shown_height = picture.shown_height;
    out.rgb.resize(std::size_t{3} * std::min(out.width, Image::most_pixels_a_side) *
                   std::min(out.height, Image::most_pixels_a_side));
    out.check();
    const std::ptrdiff_t step = pixel_bytes.at(format);
    const std::ptrdiff_t pitch = picture.pitch != 0 ? picture.pitch : step * picture.width;
    std::uint8_t* to = out.rgb.data();
    for (std::ptrdiff_t y = 0; y < picture.height; ++y) {
        const std::uint8_t* row = static_cast<const std::uint8_t*>(picture.pixels) + y * pitch;
        for (std::ptrdiff_t x = 0; x < picture.width; ++x)
            to = std::ranges::copy(color_at(picture, row + x * step), to).out;
    }
}

Callbacks callbacks_of(const lockstep_game_def& def) {
    Callbacks all{.walk_loads = def.walk_loads};
    if (def.start != nullptr)
        all.start = [def](const Setup& setup) {
            call_back(nullptr, def.start, def.user, SetupView(setup).get());
        };
    if (def.step != nullptr) {
        all.step = [def, view = InputView()](const Step& step) mutable {
            call_back(nullptr, def.step, def.user, view.show(step.input, step.tick, step.repeated));
        };
    }
    if (def.checksum != nullptr) {
        all.checksum = [def] {
            Hash hash = 0;
            call_back(nullptr, [&] { hash = def.checksum(def.user); });
            return hash;
        };
    }
    if (def.walk != nullptr) {
        all.walk = [def](Walk& walk) {
            auto* cursor = reinterpret_cast<lockstep_walk*>(&walk.cursor());
            call_back(cursor, def.walk, def.user, cursor);
        };
    }
    if (def.save_state != nullptr)
        all.save_state = [def](Bytes& out) {
            call_back(&out, def.save_state, def.user, reinterpret_cast<lockstep_save*>(&out));
        };
    if (def.load_state != nullptr)
        all.load_state = [def](ByteView bytes) {
            call_back(nullptr, def.load_state, def.user, bytes.data(), bytes.size());
        };
    if (def.scene != nullptr)
        all.scene = [def](Scene& out) {
            call_back(&out, def.scene, def.user, reinterpret_cast<lockstep_scene*>(&out));
        };
    if (def.picture != nullptr) {
        all.picture = [def](std::uint32_t player, Image& out) {
            lockstep_picture picture{};
            call_back(nullptr, def.picture, def.user, player, &picture);
            convert(picture, out);
        };
    }
    return all;
}

Vec3 vector_of(double x, double y, double z) {
    return {Fixed::from_float(x), Fixed::from_float(y), Fixed::from_float(z)};
}

CallSite site_of(const char* file, int line) {
    return {file != nullptr ? file : "", static_cast<std::uint32_t>(std::max(line, 0))};
}

std::uint32_t checked_player(std::uint32_t player) {
    if (player >= limits::players)
        throw Error("a scene names player " + std::to_string(player) + ", and no match has so many");
    return player;
}

constexpr std::uint32_t keyframe_seconds = 30;

}  // namespace

GameObject::GameObject(const lockstep_game_def& def)
    : callbacks(info_of(def), callbacks_of(def)),
      keyframe_ticks(def.walk_loads || def.save_state != nullptr
                         ? keyframe_seconds * callbacks.game().info.tick_rate
                         : 0) {}

Setup GameObject::setup_from(const lockstep_setup* given) const {
    const lockstep_setup asked = read_struct(given, "lockstep_setup");
    const GameInfo& info = callbacks.game().info;
    Setup setup{asked.seed, text_of(asked.level), asked.players != 0 ? asked.players : info.min_players};
    for (const std::string& setting : texts_of(asked.settings)) {
        const std::size_t sign = setting.find('=');
        if (sign == std::string::npos)
            throw Error("the setting '" + setting + "' is not of the form key=value");
        if (!setup.overrides.emplace(setting.substr(0, sign), setting.substr(sign + 1)).second)
            throw Error("the setup has the setting '" + setting.substr(0, sign) + "' twice");
    }
    return complete_setup(info, std::move(setup));
}

SetupView::SetupView(const Setup& setup) {
    for (const auto& [key, value] : setup.overrides)
        settings_.push_back(std::string(key).append("=").append(value));
    for (const std::string& setting : settings_) pointers_.push_back(setting.c_str());
    pointers_.push_back(nullptr);
    view_ = {sizeof view_, setup.seed, setup.level.c_str(), setup.players, pointers_.data()};
}

const lockstep_input* InputView::show(const TickInput& input, Tick tick, bool repeated) {
    commands_.clear();
    for (std::uint32_t i = 0; i < input.command_count(); ++i) {
        const Command command = input.command(i);
        commands_.push_back({command.player, command.bytes.data(), command.bytes.size()});
    }
    view_ = {.size = sizeof view_,
             .values = input.players() != 0 ? input.values(0).data() : nullptr,
             .commands = commands_.data(),
             .command_count = input.command_count(),
             .players = input.players(),
             .controls = input.control_count(),
             .tick = tick,
             .repeated = repeated};
    for (std::uint32_t player = 0; player < input.players(); ++player) {
        if (!input.present(player)) view_.absent |= std::uint64_t{1} << player;
    }
    return &view_;
}

}  // namespace lockstep::c

using namespace lockstep;
using namespace lockstep::c;

lockstep_game* lockstep_create_game(const lockstep_game_def* def) {
    return guarded(__func__, [&] {
        return static_cast<lockstep_game*>(
            add_handle(std::make_shared<GameObject>(read_struct(required(def, "def"), "lockstep_game_def"))));
    });
}

const char* lockstep_setting(const lockstep_setup* setup, const char* key, const char* fallback) {
    if (setup == nullptr || key == nullptr) return fallback;
    const std::size_t length = std::strlen(key);
    for (const char* const* setting = setup->settings; setting != nullptr && *setting != nullptr; ++setting) {
        if (std::strncmp(*setting, key, length) == 0 && (*setting)[length] == '=')
            return *setting + length + 1;
    }
    return fallback;
}

void lockstep_write(lockstep_save* out, const void* bytes, size_t count) {
    Callback::within(__func__, out, [&] {
        const ByteView more = bytes_of(bytes, count);
        Bytes& state = *reinterpret_cast<Bytes*>(out);
        state.insert(state.end(), more.begin(), more.end());
    });
}

// A game calls these two in its own loop as well, where nobody listens.
int64_t lockstep_draw(const char* generator, int64_t result, const char* file, int line) {
    if (detail::Witness::current() != nullptr)
        Callback::within(__func__, [&](const void*) {
            report_draw(required(generator, "a generator's name"), result, site_of(file, line));
        });
    return result;
}

void lockstep_system(const char* name, const char* file, int line) {
    if (detail::Witness::current() != nullptr)
        Callback::within(__func__, [&](const void*) {
            begin_system(required(name, "a system's name"), site_of(file, line));
        });
}

void lockstep_add_entity(lockstep_scene* scene, const lockstep_entity* entity) {
    Callback::within(__func__, scene, [&] {
        const lockstep_entity given = read_struct(required(entity, "an entity"), "lockstep_entity");
        Scene& out = *reinterpret_cast<Scene*>(scene);
        const Entity id{given.id, 1};
        const Angle heading = Angle::from_degrees(Fixed::from_float(std::fmod(given.degrees, 360)));
        out.add_entity(id, std::string_view(required(given.look, "an entity's look")),
                       {vector_of(given.x, given.y, given.z), Quat::from_heading(heading)})
            .size = vector_of(given.length, given.width, given.height);
        if (given.path != nullptr) out.paths[id] = given.path;
        if (given.is_avatar) out.set_avatar(checked_player(given.player), id);
    });
}

void lockstep_add_event(lockstep_scene* scene, const char* name, double x, double y, double z) {
    Callback::within(__func__, scene, [&] {
        reinterpret_cast<Scene*>(scene)->add_event(std::string_view(required(name, "an event's name")), {},
                                                   vector_of(x, y, z));
    });
}

void lockstep_add_hud(lockstep_scene* scene, int player, const char* name, int32_t value, const char* text) {
    Callback::within(__func__, scene, [&] {
        const auto whose =
            player == -1 ? std::nullopt : std::optional(checked_player(static_cast<std::uint32_t>(player)));
        reinterpret_cast<Scene*>(scene)->add_hud(whose, std::string_view(required(name, "a card's name")),
                                                 value, text_of(text));
    });
}

int lockstep_serve(lockstep_game* game, int argc, char** argv) {
    int status = LOCKSTEP_ERROR;
    // It stands for `main`, so it prints its error, and that of a game that could not be made.
    const std::string earlier = game == nullptr ? lockstep_error() : "";
    if (guarded(__func__, [&] {
            status = serve(argv != nullptr ? argc : 0, argv, Use<GameObject>(game)->callbacks.game());
        }) != LOCKSTEP_OK)
        (void)std::fprintf(stderr, "%s\n", earlier.empty() ? lockstep_error() : earlier.c_str());
    return status;
}
