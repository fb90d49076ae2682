/* Scratch images as textures and framebuffers. */
#include "backend/gl/backend.h"

static GLuint make_framebuffer(gl_backend *b)
{
    GLuint framebuffer = 0;
    b->gl.GenFramebuffers(1, &framebuffer);
    GL_SET(&b->state, SLOT_DRAW_FRAMEBUFFER, (GLint)framebuffer);
    return framebuffer;
}

static GLuint attach_texture(gl_backend *b, const fsk_scratch *image, gl_format format,
                             GLenum point)
{
    const gl_api *gl = &b->gl;
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    GL_SET(&b->state, SLOT_TEXTURE0, (GLint)texture);
    GL_SET(&b->state, SLOT_UNPACK, 0, 0, 0, 0);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format.internal, image->width, image->height, 0,
                   format.layout, format.type, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, point, GL_TEXTURE_2D, texture, 0);
    return texture;
}

static GLuint attach_renderbuffer(gl_backend *b, const fsk_scratch *image, GLenum format,
                                  int samples, GLenum point)
{
    const gl_api *gl = &b->gl;
    GLuint buffer = 0;
    gl->GenRenderbuffers(1, &buffer);
    GL_SET(&b->state, SLOT_RENDERBUFFER, (GLint)buffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, image->width,
                                       image->height);
    gl->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
    return buffer;
}

static bool is_complete(const gl_backend *b)
{
    return b->gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool make_snapshot(gl_backend *b, fsk_scratch *image)
{
    for (int i = 0; i < b->target->buffer_count; i++) {
        if (!b->target->colors[i].internal)
            continue;
        image->framebuffers[i] = make_framebuffer(b);
        image->textures[i] = attach_texture(b, image, b->target->colors[i], GL_COLOR_ATTACHMENT0);
        if (!is_complete(b))
            return false;
    }
    return true;
}

static bool make_depth_snapshot(gl_backend *b, fsk_scratch *image)
{
    const gl_format format = b->target->depth;
    image->framebuffers[0] = make_framebuffer(b);
    image->textures[0] = attach_texture(
        b, image, format,
        format.layout == GL_DEPTH_STENCIL ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT);
    GL_SET(&b->state, SLOT_READ_FRAMEBUFFER, (GLint)image->framebuffers[0]);
    b->gl.DrawBuffers(1, (GLenum[]){GL_NONE});
    b->gl.ReadBuffer(GL_NONE);
    return is_complete(b);
}

static void attach_depth_stencil(gl_backend *b, fsk_scratch *canvas, int samples)
{
    const GLenum depth = b->target->depth.internal;
    const gl_format format =
        fski_gl_depth_stencil(depth == GL_DEPTH32F_STENCIL8 || depth == GL_DEPTH_COMPONENT32F);
    if (samples || !b->gl.stencil_texturing) {
        canvas->renderbuffers[1] =
            attach_renderbuffer(b, canvas, format.internal, samples, GL_DEPTH_STENCIL_ATTACHMENT);
        return;
    }
    canvas->stencil_texture = attach_texture(b, canvas, format, GL_DEPTH_STENCIL_ATTACHMENT);
    b->gl.TexParameteri(GL_TEXTURE_2D, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
}

static bool make_plain(gl_backend *b, fsk_scratch *image, fsk_format format)
{
    const gl_format texels = format == FSK_FORMAT_R8 ? (gl_format){GL_R8, GL_RED, GL_UNSIGNED_BYTE}
                             : format == FSK_FORMAT_RGBA32UI
                                 ? (gl_format){GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT}
                                 : (gl_format){GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
    const int samples = format == FSK_FORMAT_CANVAS_4X && b->gl.most_samples >= 4 ? 4 : 0;
    image->framebuffers[0] = make_framebuffer(b);
    if (samples)
        image->renderbuffers[0] =
            attach_renderbuffer(b, image, texels.internal, samples, GL_COLOR_ATTACHMENT0);
    else
        image->textures[0] = attach_texture(b, image, texels, GL_COLOR_ATTACHMENT0);

    if (format == FSK_FORMAT_CANVAS || format == FSK_FORMAT_CANVAS_4X)
        attach_depth_stencil(b, image, samples);
    return is_complete(b);
}

fsk_scratch *fski_gl_create_scratch(void *self, fsk_format format, int width, int height)
{
    gl_backend *b = self;
    fski_gl_reclaim(&b->state);
    if (width > b->gl.largest_texture || height > b->gl.largest_texture) {
        fsk_report(b->k, FSK_ERROR_LIMIT,
                   "a scratch image would be larger than this driver's textures; use a smaller "
                   "target");
        return NULL;
    }
    fsk_scratch *image = fski_gl_allocate(b, sizeof *image);
    if (!image)
        return NULL;
    *image = (fsk_scratch){width, height};
    if (format == FSK_FORMAT_SNAPSHOT         ? make_snapshot(b, image)
        : format == FSK_FORMAT_SNAPSHOT_DEPTH ? make_depth_snapshot(b, image)
                                              : make_plain(b, image, format))
        return image;
    fsk_report(b->k, FSK_ERROR_DEVICE,
               "the driver cannot make a scratch image; it may be out of memory, or have lost its "
               "context");
    fski_gl_destroy_scratch(b, image);
    return NULL;
}

void fski_gl_destroy_scratch(void *self, fsk_scratch *image)
{
    gl_backend *b = self;
    b->gl.DeleteFramebuffers(MOST_ATTACHMENTS, image->framebuffers);
    b->gl.DeleteTextures(MOST_ATTACHMENTS, image->textures);
    b->gl.DeleteTextures(1, &image->stencil_texture);
    b->gl.DeleteRenderbuffers(2, image->renderbuffers);

    /* Deleting an object unbinds it, and its name may come back. */
    b->state.known &=
        ~(slot_bit(SLOT_DRAW_FRAMEBUFFER) | slot_bit(SLOT_READ_FRAMEBUFFER) |
          slot_bit(SLOT_RENDERBUFFER) | slot_bit(SLOT_TEXTURE0) | slot_bit(SLOT_TEXTURE1));
    fsk_reallocate(&b->host, image, 0);
}
