/* Dear ImGui: a scrolling list in a rounded card, with a round avatar on each row. */
#include <GLFW/glfw3.h>
#include <frisket/gl.h>
#include <frisket/hosts/imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cstdio>

static void row(fsk_context *k, fsk_imgui &masks, const char *name)
{
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushID(name);
    ImGui::Button(name, {ImGui::GetContentRegionAvail().x, 48});
    ImGui::SetItemAllowOverlap();
    ImGui::SetCursorScreenPos(at);

    const fsk_shape disc = fsk_ellipse(k, {at.x + 24, at.y + 24}, 22, 22);
    const fsk_shape status = fsk_ellipse(k, {at.x + 40, at.y + 40}, 8, 8);
    masks.push(fsk_minus(k, disc, status));
    ImGui::ColorButton("avatar", {1, 0.6f, 0, 1}, ImGuiColorEditFlags_NoBorder, {48, 48});
    masks.pop();
    ImGui::PopID();
}

static void contacts(fsk_context *k, fsk_imgui &masks)
{
    const ImVec2 at = {40, 40}, size = {320, 220};
    ImGui::SetNextWindowPos(at);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin("contacts", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground);
    masks.push(fsk_rounded_rect(k, {at.x, at.y, size.x, size.y}, 40));
    for (const char *name : {"Ada", "Blaise", "Carl", "Dorothy", "Emmy", "Felix", "Grace", "Hedy"})
        row(k, masks, name);
    masks.pop();
    ImGui::End();
}

static fsk_error run(GLFWwindow *window, fsk_context *k)
{
    fsk_imgui masks(k);
    fsk_error error = FSK_OK;
    for (; !error && !glfwWindowShouldClose(window); glfwWaitEventsTimeout(0.05)) {
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        contacts(k, masks);
        ImGui::Render();

        glClear(GL_COLOR_BUFFER_BIT);
        error = masks.render(ImGui::GetDrawData(), ImGui_ImplOpenGL3_RenderDrawData);
        glfwSwapBuffers(window);
    }
    std::fputs(fsk_error_message(k), stderr);
    return error;
}

int main()
{
    GLFWwindow *window = glfwInit()
                             ? glfwCreateWindow(400, 300, "frisket in Dear ImGui", nullptr, nullptr)
                             : nullptr;
    if (!window)
        return 1;
    glfwMakeContextCurrent(window);
    fsk_gl_desc desc = {};
    desc.get_proc = glfwGetProcAddress;
    fsk_context *k = fsk_gl_create(&desc);
    if (!k)
        return 1;

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {0, 0};
    style.WindowBorderSize = 0;
    style.ItemSpacing = {0, 2};
    style.Colors[ImGuiCol_Button] = {0, 0.4f, 0.8f, 1};
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL3_Init();

    const fsk_error error = run(window, k);

    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    fsk_destroy(k);
    glfwTerminate();
    return error != FSK_OK;
}
