/* Optional glue for Dear ImGui on its OpenGL 3 back end. Header only; C++11.
 *
 * ImGui draws long after its widgets are called, so pushes and pops travel in its draw lists as
 * callbacks. Masks change only the picture: a widget still takes clicks where it is hidden. */
#ifndef FRISKET_HOSTS_IMGUI_H
#define FRISKET_HOSTS_IMGUI_H

#include <frisket/frisket.h>

#include <imgui.h>

#include <algorithm>
#include <deque>

class fsk_imgui
{
  public:
    /* `context` must outlive this, and must not promise to leave the scissor alone or to set its
     * own state, since ImGui does neither. */
    explicit fsk_imgui(fsk_context *context) : k(context)
    {
    }
    fsk_imgui(const fsk_imgui &) = delete;
    fsk_imgui &operator=(const fsk_imgui &) = delete;
    ~fsk_imgui()
    {
        forget();
    }

    /* Clips what follows in `list` to a shape in ImGui's screen coordinates, until the pop in the
     * same list. A child window or a popup has a list of its own, so push inside it. The shape is
     * kept until render, so other frames may begin and end meanwhile. */
    void push(fsk_shape shape, double edge = FSK_SMOOTH,
              ImDrawList *list = ImGui::GetWindowDrawList())
    {
        masks.push_back({k, fsk_retain(k, shape), edge});
        list->AddCallback(run_push, &masks.back());
    }

    void pop(ImDrawList *list = ImGui::GetWindowDrawList())
    {
        list->AddCallback(run<fsk_pop>, k);
    }

    /* Use this for ImDrawCallback_ResetRenderState inside a mask, where that alone would turn the
     * stencil test off. */
    void reset_render_state(ImDrawList *list = ImGui::GetWindowDrawList())
    {
        list->AddCallback(ImDrawCallback_ResetRenderState, nullptr);
        list->AddCallback(run<fsk_reapply>, k);
    }

    /* Calls `draw`, such as ImGui_ImplOpenGL3_RenderDrawData, in a frame of its own on the bound
     * target, and returns as fsk_end does. Call it once for each ImGui::Render. */
    fsk_error render(ImDrawData *data, void (*draw)(ImDrawData *))
    {
        fsk_frame frame = {};
        frame.width = std::max(1, int(data->DisplaySize.x * data->FramebufferScale.x));
        frame.height = std::max(1, int(data->DisplaySize.y * data->FramebufferScale.y));
        frame.scale = data->FramebufferScale.x;
        frame.flat = true;
        fsk_begin(k, &frame);
        draw(data);
        forget();
        return fsk_end(k);
    }

  private:
    struct mask {
        fsk_context *k;
        fsk_shape shape;
        double edge;
    };

    static void run_push(const ImDrawList *, const ImDrawCmd *command)
    {
        const mask *m = static_cast<const mask *>(command->UserCallbackData);
        fsk_push(m->k, m->shape, m->edge);
    }

    template <void (*call)(fsk_context *)>
    static void run(const ImDrawList *, const ImDrawCmd *command)
    {
        call(static_cast<fsk_context *>(command->UserCallbackData));
    }

    void forget()
    {
        for (const mask &m : masks)
            fsk_release(k, m.shape);
        masks.clear();
    }

    fsk_context *k;
    std::deque<mask> masks; /* the draw lists point into it, and a deque never moves its items */
};

#endif
