/* Two ordinary draws, clipped smoothly to a rounded card with a bite out of it. */
#include <GLFW/glfw3.h>
#include <frisket/gl.h>
#include <stdio.h>

int main(void)
{
    GLFWwindow *window = glfwInit() ? glfwCreateWindow(400, 300, "frisket", NULL, NULL) : NULL;
    if (!window)
        return 1;
    glfwMakeContextCurrent(window);
    fsk_context *k = fsk_gl_create(&(fsk_gl_desc){.get_proc = glfwGetProcAddress});

    for (int width, height; k && !glfwWindowShouldClose(window); glfwWaitEvents()) {
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT);

        fsk_begin(k, &(fsk_frame){width, height, .scale = width / 400.0});
        fsk_shape card = fsk_rounded_rect(k, (fsk_bounds){50, 50, 300, 200}, 40);
        fsk_shape bite = fsk_ellipse(k, (fsk_point){330, 70}, 60, 60);
        fsk_push(k, fsk_minus(k, card, bite), FSK_SMOOTH);
        glColor3f(1, 0.6f, 0); /* any draws at all, with any shaders */
        glRectf(-1, -1, 1, 0);
        glColor3f(0, 0.6f, 1);
        glRectf(-1, 0, 1, 1);
        fsk_pop(k);
        if (fsk_end(k) != FSK_OK)
            puts(fsk_error_message(k));
        glfwSwapBuffers(window);
    }
    fsk_destroy(k);
    glfwTerminate();
}
