#include "backend/gl/state.h"

#include "base/count.h"

#include <string.h>

/* Most slots are read by asking for these names in turn, or for one that fills the slot. */
static const struct {
    int words;
    GLenum names[MOST_SLOT_WORDS];
} layouts[SLOT_COUNT] = {
    [SLOT_PROGRAM] = {1, {GL_CURRENT_PROGRAM}},
    [SLOT_VERTEX_ARRAY] = {1, {GL_VERTEX_ARRAY_BINDING}},
    [SLOT_ARRAY_BUFFER] = {1, {GL_ARRAY_BUFFER_BINDING}},
    [SLOT_BLEND] = {1},
    [SLOT_BLEND_FUNC] = {6,
                         {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                          GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA}},
    [SLOT_DEPTH_TEST] = {1, {GL_DEPTH_TEST}},
    [SLOT_DEPTH_FUNC] = {1, {GL_DEPTH_FUNC}},
    [SLOT_CULL] = {1, {GL_CULL_FACE}},
    [SLOT_TEXTURE0] = {1, {GL_TEXTURE_BINDING_2D}},
    [SLOT_TEXTURE1] = {1, {GL_TEXTURE_BINDING_2D}},
    [SLOT_SAMPLER0] = {1, {GL_SAMPLER_BINDING}},
    [SLOT_SAMPLER1] = {1, {GL_SAMPLER_BINDING}},
    [SLOT_ACTIVE_TEXTURE] = {1, {GL_ACTIVE_TEXTURE}},
    [SLOT_DRAW_FRAMEBUFFER] = {1, {GL_DRAW_FRAMEBUFFER_BINDING}},
    [SLOT_READ_FRAMEBUFFER] = {1, {GL_READ_FRAMEBUFFER_BINDING}},
    [SLOT_RENDERBUFFER] = {1, {GL_RENDERBUFFER_BINDING}},
    [SLOT_VIEWPORT] = {4, {GL_VIEWPORT}},
    [SLOT_SCISSOR_TEST] = {1, {GL_SCISSOR_TEST}},
    [SLOT_SCISSOR_BOX] = {4, {GL_SCISSOR_BOX}},
    [SLOT_COLOR_MASK] = {1},
    [SLOT_DEPTH_WRITE] = {1, {GL_DEPTH_WRITEMASK}},
    [SLOT_DEPTH_BIAS] = {3, {GL_POLYGON_OFFSET_FILL}},
    [SLOT_STENCIL_TEST] = {1, {GL_STENCIL_TEST}},
    [SLOT_STENCIL] = {14,
                      {GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK, GL_STENCIL_WRITEMASK,
                       GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS,
                       GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK,
                       GL_STENCIL_BACK_WRITEMASK, GL_STENCIL_BACK_FAIL,
                       GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS}},
    [SLOT_UNPACK] = {4,
                     {GL_PIXEL_UNPACK_BUFFER_BINDING, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                      GL_UNPACK_SKIP_PIXELS}},
    [SLOT_UNPACK_FLIP] = {1, {GL_UNPACK_FLIP_Y_WEBGL}},
    [SLOT_SPOILERS] = {1},
    [SLOT_POLYGON_MODE] = {2, {GL_POLYGON_MODE}},
    [SLOT_CLIP_CONTROL] = {2, {GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE}},
};

static const GLenum spoilers[] = {
    GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE,
    /* Desktop only: */
    GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH, GL_SAMPLE_MASK, GL_SAMPLE_ALPHA_TO_ONE, GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE0 + 1, GL_CLIP_DISTANCE0 + 2, GL_CLIP_DISTANCE0 + 3, GL_CLIP_DISTANCE0 + 4,
    GL_CLIP_DISTANCE0 + 5, GL_CLIP_DISTANCE0 + 6, GL_CLIP_DISTANCE0 + 7,
    /* Compatibility profile only: */
    GL_ALPHA_TEST, GL_POLYGON_STIPPLE};

static int spoiler_count(const gl_api *gl)
{
    return gl->es ? 3 : (int)COUNT_OF(spoilers) - (gl->compatibility ? 0 : 2);
}

static size_t slot_size(gl_slot slot)
{
    return (size_t)layouts[slot].words * sizeof(GLint);
}

static bool same_value(gl_slot slot, const GLint *a, const GLint *b)
{
    for (int i = 0; i < layouts[slot].words; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static bool is_owned(const gl_state *s, gl_slot slot)
{
    return s->host_sets_own && slot <= LAST_OWNED_SLOT;
}

static bool is_per_buffer(const gl_state *s)
{
    return s->draw_buffers > 1 && !s->gl->es;
}

static void select_unit(gl_state *s, gl_slot slot)
{
    if (slot >= SLOT_TEXTURE0 && slot <= SLOT_SAMPLER1)
        GL_SET(s, SLOT_ACTIVE_TEXTURE, GL_TEXTURE0 + (int)(slot - SLOT_TEXTURE0) % 2);
}

/* ---- Reading --------------------------------------------------------------------------------- */

static GLint read_blend(const gl_state *s)
{
    if (!is_per_buffer(s))
        return s->gl->IsEnabled(GL_BLEND) ? ALL_BUFFERS : 0;
    GLint bits = 0;
    for (int i = 0; i < s->draw_buffers; i++)
        bits |= s->gl->IsEnabledi(GL_BLEND, (GLuint)i) << i;
    return bits;
}

static GLint read_color_mask(const gl_state *s)
{
    uint32_t bits = 0;
    if (!is_per_buffer(s)) {
        GLint on[4] = {0};
        s->gl->GetIntegerv(GL_COLOR_WRITEMASK, on);
        return (GLint)((uint32_t)(on[0] | on[1] << 1 | on[2] << 2 | on[3] << 3) * 0x11111111u);
    }
    for (int i = 0; i < s->draw_buffers; i++) {
        GLboolean on[4] = {0};
        s->gl->GetBooleani_v(GL_COLOR_WRITEMASK, (GLuint)i, on);
        bits |= (uint32_t)(on[0] | on[1] << 1 | on[2] << 2 | on[3] << 3) << 4 * i;
    }
    return (GLint)bits;
}

static void read_slot(gl_state *s, gl_slot slot, GLint *value)
{
    const gl_api *gl = s->gl;
    select_unit(s, slot);
    memset(value, 0, slot_size(slot));
    if (slot == SLOT_DEPTH_TEST || slot == SLOT_CULL || slot == SLOT_SCISSOR_TEST ||
        slot == SLOT_STENCIL_TEST) {
        value[0] = gl->IsEnabled(layouts[slot].names[0]); /* which browsers answer at once */
        return;
    }
    for (int i = 0; i < MOST_SLOT_WORDS && layouts[slot].names[i]; i++)
        gl->GetIntegerv(layouts[slot].names[i], &value[i]);

    if (slot == SLOT_BLEND) {
        value[0] = read_blend(s);
    } else if (slot == SLOT_COLOR_MASK) {
        value[0] = read_color_mask(s);
    } else if (slot == SLOT_SPOILERS) {
        for (int i = 0; i < spoiler_count(gl); i++)
            value[0] |= gl->IsEnabled(spoilers[i]) << i;
    } else if (slot == SLOT_POLYGON_MODE && !gl->compatibility) {
        value[1] = value[0];
    } else if (slot == SLOT_DEPTH_BIAS) {
        float bias[2] = {0};
        gl->GetFloatv(GL_POLYGON_OFFSET_FACTOR, &bias[0]);
        gl->GetFloatv(GL_POLYGON_OFFSET_UNITS, &bias[1]);
        memcpy(&value[1], bias, sizeof bias);
    }
}

/* ---- Writing --------------------------------------------------------------------------------- */

static void set_enabled(const gl_api *gl, GLenum name, bool enabled)
{
    (enabled ? gl->Enable : gl->Disable)(name);
}

static void write_blend(const gl_state *s, GLint bits)
{
    set_enabled(s->gl, GL_BLEND, bits == ALL_BUFFERS);
    for (int i = 0; bits != ALL_BUFFERS && i < s->draw_buffers; i++)
        if (bits >> i & 1)
            s->gl->Enablei(GL_BLEND, (GLuint)i);
}

static void write_color_mask(const gl_state *s, uint32_t bits)
{
    s->gl->ColorMask(bits & 1, bits >> 1 & 1, bits >> 2 & 1, bits >> 3 & 1);
    for (int i = 1; is_per_buffer(s) && i < s->draw_buffers; i++) {
        bits >>= 4;
        s->gl->ColorMaski((GLuint)i, bits & 1, bits >> 1 & 1, bits >> 2 & 1, bits >> 3 & 1);
    }
}

static void write_stencil_face(const gl_api *gl, GLenum face, const GLuint v[7])
{
    gl->StencilFuncSeparate(face, v[0], (GLint)v[1], v[2]);
    gl->StencilMaskSeparate(face, v[3]);
    gl->StencilOpSeparate(face, v[4], v[5], v[6]);
}

static void write_slot(gl_state *s, gl_slot slot, const GLint *v)
{
    const gl_api *gl = s->gl;
    const GLuint *u = (const GLuint *)v;
    switch (slot) {
    case SLOT_PROGRAM: gl->UseProgram(u[0]); break;
    case SLOT_VERTEX_ARRAY: gl->BindVertexArray(u[0]); break;
    case SLOT_ARRAY_BUFFER: gl->BindBuffer(GL_ARRAY_BUFFER, u[0]); break;
    case SLOT_BLEND: write_blend(s, v[0]); break;
    case SLOT_BLEND_FUNC:
        gl->BlendFuncSeparate(u[0], u[1], u[2], u[3]);
        gl->BlendEquationSeparate(u[4], u[5]);
        break;
    case SLOT_DEPTH_FUNC: gl->DepthFunc(u[0]); break;
    case SLOT_TEXTURE0:
    case SLOT_TEXTURE1:
        select_unit(s, slot);
        gl->BindTexture(GL_TEXTURE_2D, u[0]);
        break;
    case SLOT_SAMPLER0:
    case SLOT_SAMPLER1: gl->BindSampler(slot - SLOT_SAMPLER0, u[0]); break;
    case SLOT_ACTIVE_TEXTURE: gl->ActiveTexture(u[0]); break;
    case SLOT_DRAW_FRAMEBUFFER: gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, u[0]); break;
    case SLOT_READ_FRAMEBUFFER: gl->BindFramebuffer(GL_READ_FRAMEBUFFER, u[0]); break;
    case SLOT_RENDERBUFFER: gl->BindRenderbuffer(GL_RENDERBUFFER, u[0]); break;
    case SLOT_VIEWPORT: gl->Viewport(v[0], v[1], v[2], v[3]); break;
    case SLOT_SCISSOR_BOX: gl->Scissor(v[0], v[1], v[2], v[3]); break;
    case SLOT_COLOR_MASK: write_color_mask(s, u[0]); break;
    case SLOT_DEPTH_WRITE: gl->DepthMask((GLboolean)v[0]); break;
    case SLOT_DEPTH_BIAS: {
        float bias[2];
        memcpy(bias, &v[1], sizeof bias);
        set_enabled(gl, GL_POLYGON_OFFSET_FILL, v[0]);
        gl->PolygonOffset(bias[0], bias[1]);
        break;
    }
    case SLOT_STENCIL:
        write_stencil_face(gl, GL_FRONT_AND_BACK, u);
        if (memcmp(u, u + 7, 7 * sizeof *u) != 0)
            write_stencil_face(gl, GL_BACK, u + 7);
        break;
    case SLOT_UNPACK:
        gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, u[0]);
        for (int i = 1; i < 4; i++)
            gl->PixelStorei(layouts[slot].names[i], v[i]);
        break;
    case SLOT_UNPACK_FLIP: gl->PixelStorei(GL_UNPACK_FLIP_Y_WEBGL, v[0]); break;
    case SLOT_SPOILERS:
        for (int i = 0; i < spoiler_count(gl); i++)
            set_enabled(gl, spoilers[i], v[0] >> i & 1);
        break;
    case SLOT_POLYGON_MODE:
        gl->PolygonMode(GL_FRONT_AND_BACK, u[0]);
        if (u[1] != u[0])
            gl->PolygonMode(GL_BACK, u[1]);
        break;
    case SLOT_CLIP_CONTROL: gl->ClipControl(u[0], u[1]); break;
    default: set_enabled(gl, layouts[slot].names[0], v[0]); /* the plain switches */
    }
}

/* ---- Borrowing ------------------------------------------------------------------------------- */

const GLint *fski_gl_host_value(gl_state *s, gl_slot slot)
{
    if (!(s->saved & slot_bit(slot))) {
        read_slot(s, slot, s->host[slot]);
        memcpy(s->now[slot], s->host[slot], slot_size(slot));
        s->saved |= slot_bit(slot);
        s->known |= slot_bit(slot);
    }
    return s->host[slot];
}

void fski_gl_set(gl_state *s, gl_slot slot, const GLint *value)
{
    const uint32_t bit = slot_bit(slot);
    if (!is_owned(s, slot))
        fski_gl_host_value(s, slot);
    s->wanted |= bit;
    if ((s->known & bit) && same_value(slot, s->now[slot], value))
        return;
    write_slot(s, slot, value);
    memcpy(s->now[slot], value, slot_size(slot));
    s->known |= bit;
    if (!is_owned(s, slot))
        s->changed |= bit;
}

void fski_gl_begin_handover(gl_state *s)
{
    s->wanted = 0;
}

void fski_gl_end_handover(gl_state *s)
{
    const uint32_t owned = s->host_sets_own ? slot_bit(LAST_OWNED_SLOT + 1) - 1 : 0;
    s->held = s->wanted & ~owned;
    for (gl_slot slot = 0; slot < SLOT_COUNT; slot++)
        if (s->changed & ~s->held & slot_bit(slot))
            fski_gl_set(s, slot, s->host[slot]);
    s->changed &= s->held;
    s->known &= ~owned;
    if (!s->host_sets_own)
        fski_gl_forget_host(s);
}

void fski_gl_forget_host(gl_state *s)
{
    s->saved &= s->held;
    s->known &= s->held;
}

uint32_t fski_gl_reclaim(gl_state *s)
{
    /* A promise spares all queries but one, for the mistake that is hardest to find unaided. */
    const uint32_t checked = s->held & (s->host_sets_own ? slot_bit(SLOT_STENCIL_TEST) : ~0u);
    uint32_t upset = 0;
    for (gl_slot slot = 0; checked >> slot; slot++) {
        if (!(checked & slot_bit(slot)))
            continue;
        GLint value[MOST_SLOT_WORDS];
        read_slot(s, slot, value);
        if (same_value(slot, value, s->now[slot]))
            continue;
        upset |= slot_bit(slot);
        memcpy(s->host[slot], value, slot_size(slot));
        memcpy(s->now[slot], value, slot_size(slot));
    }
    /* Whoever set the factors also believes that blending is as it now is. */
    if (upset & slot_bit(SLOT_BLEND_FUNC))
        s->host[SLOT_BLEND][0] = s->now[SLOT_BLEND][0];
    s->known &= checked | ~s->held;
    s->changed |= s->held;
    s->held = 0;
    return upset;
}
