#include <algorithm>

#include <SFML/OpenGL.hpp>
#include <imgui.h>

#include <lockstep/gui/backend.hpp>
#include <lockstep/gui/versions.hpp>
#include <lockstep/present/sfml/versions.hpp>
#include <lockstep/sim/base/error.hpp>

#include "input.hpp"
#include "theme.hpp"

namespace lockstep::gui {
namespace {

void draw_list(const ImDrawList& list, float window_height) {
    if (list.VtxBuffer.empty()) return;
    const ImDrawVert& first = list.VtxBuffer.front();
    glVertexPointer(2, GL_FLOAT, sizeof first, &first.pos);
    glTexCoordPointer(2, GL_FLOAT, sizeof first, &first.uv);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof first, &first.col);
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const ImVec4 clip = command.ClipRect;
        if (clip.z <= clip.x || clip.w <= clip.y) continue;
        glScissor(static_cast<GLint>(clip.x), static_cast<GLint>(window_height - clip.w),
                  static_cast<GLsizei>(clip.z - clip.x), static_cast<GLsizei>(clip.w - clip.y));
        sf::Texture::bind(texture_of(command));
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount),
                       sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                       list.IdxBuffer.Data + command.IdxOffset);
    }
}

}  // namespace

Backend::Backend(sf::RenderWindow& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    set_up_input();
    apply_theme();

    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    if (!present::resize_texture(font_, sf::Vector2u(sf::Vector2i(width, height)))) {
        ImGui::DestroyContext();
        throw Error("the graphics driver cannot make a texture for the font");
    }
    font_.update(pixels);
    font_.setSmooth(true);
    io.Fonts->SetTexID(texture_id(font_));
}

Backend::~Backend() { ImGui::DestroyContext(); }

std::vector<sf::Event> Backend::begin_frame(std::chrono::duration<float> elapsed) {
    std::vector<sf::Event> events;
    while (const std::optional<sf::Event> event = present::poll_event(window_)) {
        events.push_back(*event);
        if (feed_input(present::read_event(*event))) break;
    }
    const sf::Vector2f size(window_.getSize());
    window_.setView(sf::View(sf::FloatRect({0, 0}, {size.x, size.y})));
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {size.x, size.y};
    // Dear ImGui repeats held keys by this time, so a slow frame must not count in full.
    io.DeltaTime = std::clamp(elapsed.count(), 1e-4F, 0.1F);
    ImGui::NewFrame();
    return events;
}

void Backend::end_frame() {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    // This leaves blending, texturing and the three vertex arrays on, and depth and lighting off.
    window_.resetGLStates();
    glViewport(0, 0, static_cast<GLsizei>(data.DisplaySize.x), static_cast<GLsizei>(data.DisplaySize.y));
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, data.DisplaySize.x, data.DisplaySize.y, 0, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glEnable(GL_SCISSOR_TEST);
    for (int index = 0; index < data.CmdListsCount; ++index)
        draw_list(*data.CmdLists[index], data.DisplaySize.y);
    glDisable(GL_SCISSOR_TEST);
    window_.resetGLStates();
}

}  // namespace lockstep::gui
