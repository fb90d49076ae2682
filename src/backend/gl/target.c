/* Finds out what the host's framebuffer is made of. */
#include "backend/gl/backend.h"
#include "base/count.h"

/* What the attachment queries answer. */
typedef struct attachment {
    GLint object, component, encoding;
    GLint sizes[6]; /* red, green, blue, alpha, depth, stencil */
} attachment;

enum { RED, GREEN, BLUE, ALPHA, DEPTH, STENCIL };

static attachment inspect(const gl_api *gl, GLenum point)
{
    attachment a = {0};
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, point, GL_ATTACHMENT_OBJECT_TYPE,
                                            &a.object);
    if (a.object == GL_NONE)
        return a;
    for (GLenum i = 0; i < COUNT_OF(a.sizes); i++)
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, point,
                                                GL_ATTACHMENT_RED_SIZE + i, &a.sizes[i]);
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, point,
                                            GL_ATTACHMENT_COMPONENT_TYPE, &a.component);
    if (a.sizes[RED] > 0)
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, point,
                                                GL_ATTACHMENT_COLOR_ENCODING, &a.encoding);
    return a;
}

/* The same format wherever there is one, since samples resolve only between equal formats. Desktop
 * GL need not draw to the `optional` ones, so there only a target that resolves gets them. */
static gl_format color_format(const gl_api *gl, const attachment *a, bool multisampled)
{
    static const struct {
        GLint component, red, channels;
        bool optional;
        gl_format format;
    } formats[] = {
        {GL_UNSIGNED_NORMALIZED, 8, 3, true, {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, 4}},
        {GL_UNSIGNED_NORMALIZED, 8, 2, false, {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2}},
        {GL_UNSIGNED_NORMALIZED, 8, 1, false, {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1}},
        {GL_UNSIGNED_NORMALIZED, 5, 3, true, {GL_RGB565, GL_RGB, GL_UNSIGNED_BYTE, 2}},
        {GL_UNSIGNED_NORMALIZED, 5, 4, true, {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_BYTE, 2}},
        {GL_UNSIGNED_NORMALIZED, 4, 4, true, {GL_RGBA4, GL_RGBA, GL_UNSIGNED_BYTE, 2}},
        {GL_UNSIGNED_NORMALIZED,
         10,
         0,
         false,
         {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4}},
        {GL_UNSIGNED_NORMALIZED, 16, 0, false, {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 8}},
        {GL_FLOAT, 11, 3, false, {GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT, 4}},
        {GL_FLOAT, 16, 1, false, {GL_R16F, GL_RED, GL_FLOAT, 2}},
        {GL_FLOAT, 16, 2, false, {GL_RG16F, GL_RG, GL_FLOAT, 4}},
        {GL_FLOAT, 16, 0, false, {GL_RGBA16F, GL_RGBA, GL_FLOAT, 8}},
        {GL_FLOAT, 32, 1, false, {GL_R32F, GL_RED, GL_FLOAT, 4}},
        {GL_FLOAT, 32, 2, false, {GL_RG32F, GL_RG, GL_FLOAT, 8}},
        {GL_FLOAT, 0, 0, false, {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16}},
        {GL_UNSIGNED_INT,
         0,
         0,
         false,
         {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16, TEXEL_UNSIGNED}},
        {GL_INT, 0, 0, false, {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT, 16, TEXEL_SIGNED}},
    };
    /* With encoding off, an sRGB target's bytes are plain values, and must be read back as such. */
    if (a->encoding == GL_SRGB && (gl->es || gl->IsEnabled(GL_FRAMEBUFFER_SRGB)))
        return (gl_format){GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};

    const int channels = 1 + !!a->sizes[GREEN] + !!a->sizes[BLUE] + !!a->sizes[ALPHA];
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].component == a->component &&
            (gl->es || multisampled || !formats[i].optional) &&
            (!formats[i].red || formats[i].red == a->sizes[RED]) &&
            (!formats[i].channels || formats[i].channels == channels))
            return formats[i].format;
    return (gl_format){GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};
}

gl_format fski_gl_depth_stencil(bool is_float)
{
    return is_float ? (gl_format){GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL,
                                  GL_FLOAT_32_UNSIGNED_INT_24_8_REV}
                    : (gl_format){GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
}

static gl_format depth_format(const attachment *depth, bool with_stencil)
{
    const int bits = depth->sizes[DEPTH];
    if (with_stencil && bits != 16)
        return fski_gl_depth_stencil(depth->component == GL_FLOAT);
    if (depth->component == GL_FLOAT)
        return (gl_format){GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
    const GLenum internal = bits == 16   ? GL_DEPTH_COMPONENT16
                            : bits == 24 ? GL_DEPTH_COMPONENT24
                                         : GL_DEPTH_COMPONENT32;
    return (gl_format){internal, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
}

static GLenum attachment_behind(const gl_api *gl, const gl_target *target, GLenum buffer)
{
    if (target->framebuffer || gl->es)
        return buffer;
    return buffer == GL_BACK                                   ? GL_BACK_LEFT
           : buffer == GL_FRONT || buffer == GL_FRONT_AND_BACK ? GL_FRONT_LEFT
                                                               : buffer;
}

static uint64_t name_stencil(const gl_api *gl, const gl_target *target, const attachment *stencil)
{
    GLint name = 0;
    if (target->framebuffer)
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_STENCIL_ATTACHMENT,
                                                GL_ATTACHMENT_OBJECT_NAME, &name);
    return (uint64_t)stencil->object << 32 | (GLuint)name;
}

bool fski_gl_check_target(gl_backend *b)
{
    const GLenum status = b->gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (status == 0 || (b->gl.web && status == GL_FRAMEBUFFER_UNSUPPORTED))
        fsk_report(b->k, FSK_ERROR_DEVICE,
                   "the OpenGL context is lost, or not current; if it is lost, call fsk_destroy, "
                   "and fsk_gl_create once there is a new one");
    else if (status != GL_FRAMEBUFFER_COMPLETE)
        fsk_report(b->k, FSK_ERROR_DEVICE,
                   "the bound framebuffer is incomplete; bind the target before fsk_begin");
    return status == GL_FRAMEBUFFER_COMPLETE;
}

void fski_gl_describe_target(gl_backend *b, gl_target *target, fsk_target_info *info)
{
    const gl_api *gl = &b->gl;
    *info = (fsk_target_info){.bottom_up = true, .samples = 1};
    target->framebuffer = (GLuint)gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    if (!fski_gl_check_target(b))
        return;
    const int samples = gl_integer(gl, GL_SAMPLES);

    /* A GLES window has one draw buffer, though Chromium answers GL_BACK for all of them. */
    const int most_buffers = gl->es && !target->framebuffer ? 1 : gl->most_draw_buffers;
    for (int i = 0; i < MOST_ATTACHMENTS && i < most_buffers; i++) {
        const GLenum buffer = (GLenum)gl_integer(gl, GL_DRAW_BUFFER0 + (GLenum)i);
        const attachment color =
            buffer ? inspect(gl, attachment_behind(gl, target, buffer)) : (attachment){0};
        target->buffers[i] = buffer;
        if (buffer)
            target->buffer_count = i + 1;
        if (color.object == GL_NONE)
            continue;
        target->colors[i] = color_format(gl, &color, samples > 1);
        info->needs_alpha_pass |= color.sizes[ALPHA] > 0;
        info->snapshot_bytes += target->colors[i].bytes;
        info->format_key += target->colors[i].internal * (0x9E3779B97F4A7C15u >> i | 1);
    }

    const attachment depth = inspect(gl, target->framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH);
    const attachment stencil =
        inspect(gl, target->framebuffer ? GL_STENCIL_ATTACHMENT : GL_STENCIL);
    const int stencil_size = stencil.sizes[STENCIL];

    /* A blit needs the true format, and a browser packs a canvas's depth with a hidden stencil. */
    target->depth = depth_format(&depth, stencil_size > 0 || (gl->web && !target->framebuffer));
    info->stencil_id = stencil_size > 0 ? name_stencil(gl, target, &stencil) : 0;
    info->depth_bits = depth.sizes[DEPTH];
    info->stencil_bits = stencil_size >= 8 ? 255 : (uint8_t)((1 << stencil_size) - 1);
    info->samples = samples > 1 ? samples : 1;
    info->format_key += target->depth.internal;
    info->flips_clip_y = gl->ClipControl && gl_integer(gl, GL_CLIP_ORIGIN) != GL_LOWER_LEFT;
    info->samples_stencil = gl->stencil_texturing;
    info->canvas_takes_depth = target->depth.layout == GL_DEPTH_STENCIL && info->depth_bits > 0;
    target->dual = info->needs_alpha_pass && gl->dual_blending && target->buffer_count == 1 &&
                   target->colors[0].kind == TEXEL_FLOAT;
    info->needs_alpha_pass &= !target->dual;
}

uint32_t fsk_gl_attach_stencil(fsk_context *k, int width, int height)
{
    gl_backend *b = fsk_backend_self(k);
    const gl_api *gl = &b->gl;
    const bool is_window = !gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    if (inspect(gl, is_window ? GL_STENCIL : GL_STENCIL_ATTACHMENT).sizes[STENCIL] > 0)
        return 0;

    const attachment depth = is_window ? (attachment){0} : inspect(gl, GL_DEPTH_ATTACHMENT);
    const char *obstacle = NULL;
    if (b->target)
        obstacle = "fsk_gl_attach_stencil was called inside a frame; call it before fsk_begin";
    else if (is_window)
        obstacle = "a window cannot gain a stencil buffer; ask for 8 stencil bits when making it";
    else if (depth.object != GL_NONE && depth.object != GL_RENDERBUFFER)
        obstacle = "the framebuffer's depth is a texture, which the host may read; make that "
                   "texture GL_DEPTH24_STENCIL8 instead";
    else if (width < 1 || height < 1 || width > gl->largest_texture || height > gl->largest_texture)
        obstacle = "fsk_gl_attach_stencil needs the framebuffer's size in pixels";
    if (obstacle) {
        fsk_report(k, b->target ? FSK_ERROR_CALL_ORDER : FSK_ERROR_ARGUMENT, obstacle);
        return 0;
    }

    const GLint bound = gl_integer(gl, GL_RENDERBUFFER_BINDING);
    GLuint buffer = 0;
    gl->GenRenderbuffers(1, &buffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, gl_integer(gl, GL_SAMPLES),
                                       fski_gl_depth_stencil(depth.component == GL_FLOAT).internal,
                                       width, height);
    gl->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                buffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, (GLuint)bound);
    return buffer;
}
