/* The picture of examples/minimal.c through ImGui, with everything that its glue must survive: a
 * scale of 2, a reset of the render state inside the mask, and another frame before the render. */
#include <GLFW/glfw3.h>
#include <frisket/gl.h>
#include <frisket/hosts/imgui.h>
#include <imgui_impl_opengl3.h>

static fsk_error draw(fsk_context *k)
{
    fsk_imgui masks(k);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    const fsk_shape card = fsk_rounded_rect(k, {25, 25, 150, 100}, 20);
    masks.push(fsk_minus(k, card, fsk_ellipse(k, {165, 35}, 30, 30)), FSK_SMOOTH, list);
    list->AddRectFilled({0, 0}, {200, 75}, IM_COL32(0, 153, 255, 255));
    masks.reset_render_state(list);
    list->AddRectFilled({0, 75}, {200, 150}, IM_COL32(255, 153, 0, 255));
    masks.pop(list);
    ImGui::Render();

    const fsk_frame scene = {400, 300};
    fsk_begin(k, &scene);
    fsk_clear(k, {0, 0, 0, 1});
    fsk_end(k);
    return masks.render(ImGui::GetDrawData(), ImGui_ImplOpenGL3_RenderDrawData);
}

int main()
{
    glfwInit();
    GLFWwindow *window = glfwCreateWindow(400, 300, "", nullptr, nullptr);
    glfwMakeContextCurrent(window);
    const fsk_gl_desc desc = {glfwGetProcAddress};
    fsk_context *k = fsk_gl_create(&desc);

    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {200, 150};
    io.DisplayFramebufferScale = {2, 2};
    ImGui_ImplOpenGL3_Init();
    for (; !glfwWindowShouldClose(window) && draw(k) == FSK_OK; glfwWaitEvents())
        glfwSwapBuffers(window);
    return fsk_error_code(k);
}
