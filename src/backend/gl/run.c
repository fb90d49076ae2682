/* Runs command lists. */
#include "backend/gl/backend.h"
#include "base/area.h"

#include <string.h>

/* One list's vertices, which go to the buffer when a draw first needs them there. */
typedef struct vertex_source {
    const fsk_command_list *list;
    bool uploaded;
    uint32_t first; /* of those in the buffer */
} vertex_source;

/* ---- State ----------------------------------------------------------------------------------- */

static void set_stencil(gl_state *s, fsk_stencil state)
{
    static const GLint operations[] = {GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                       GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
    GL_SET(s, SLOT_STENCIL_TEST, state.enabled);
    if (!state.enabled)
        return;
#define FACE(face)                                                                                 \
    GL_NEVER + (GLint)(face).compare, state.ref, state.read_mask, state.write_mask,                \
        operations[(face).fail], operations[(face).depth_fail], operations[(face).pass]
    GL_SET(s, SLOT_STENCIL, FACE(state.front), FACE(state.back));
#undef FACE
}

static void set_blend(gl_state *s, fsk_blend blend)
{
    static const GLint factors[][4] = {
        [FSK_BLEND_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [FSK_BLEND_FADE] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
        [FSK_BLEND_ADD] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
        [FSK_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO, GL_DST_COLOR, GL_ZERO},
        [FSK_BLEND_EXCLUSION] = {GL_ONE_MINUS_DST_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                 GL_ONE_MINUS_DST_COLOR, GL_ONE_MINUS_SRC_COLOR}};
    GL_SET(s, SLOT_COLOR_MASK, blend == FSK_BLEND_NO_COLOR ? 0 : ALL_BUFFERS);
    if (blend == FSK_BLEND_NO_COLOR)
        return;
    GL_SET(s, SLOT_BLEND, blend == FSK_BLEND_REPLACE ? 0 : ALL_BUFFERS);
    const GLint *f = factors[blend];
    if (blend != FSK_BLEND_REPLACE)
        GL_SET(s, SLOT_BLEND_FUNC, f[0], f[1], f[2], f[3], GL_FUNC_ADD, GL_FUNC_ADD);
}

static void set_area(gl_state *s, gl_slot slot, fsk_area a)
{
    GL_SET(s, slot, a.x0, a.y0, max_int(a.x1 - a.x0, 0), max_int(a.y1 - a.y0, 0));
}

/* Narrows the host's own scissor, if it has one. */
static void narrow_scissor(gl_state *s, fsk_area area)
{
    if (fski_gl_host_value(s, SLOT_SCISSOR_TEST)[0]) {
        const GLint *box = fski_gl_host_value(s, SLOT_SCISSOR_BOX);
        area = area_intersect(area, (fsk_area){box[0], box[1], box[0] + min_int(box[2], FAR_AWAY),
                                               box[1] + min_int(box[3], FAR_AWAY)});
    }
    GL_SET(s, SLOT_SCISSOR_TEST, true);
    set_area(s, SLOT_SCISSOR_BOX, area);
}

/* Returns the whole of what it bound. */
static fsk_area bind_target(gl_backend *b)
{
    const fsk_scratch *image = b->scratch;
    GL_SET(&b->state, SLOT_DRAW_FRAMEBUFFER,
           (GLint)(image ? image->framebuffers[0] : b->target->framebuffer));
    return (fsk_area){0, 0, image ? image->width : b->target->width,
                      image ? image->height : b->target->height};
}

static void neutralize(gl_state *s)
{
    GL_SET(s, SLOT_CULL, false);
    GL_SET(s, SLOT_SPOILERS, 0);
    if (!s->gl->es)
        GL_SET(s, SLOT_POLYGON_MODE, GL_FILL, GL_FILL);
    if (s->gl->ClipControl)
        GL_SET(s, SLOT_CLIP_CONTROL, GL_LOWER_LEFT, fski_gl_host_value(s, SLOT_CLIP_CONTROL)[1]);
}

/* ---- Draws ----------------------------------------------------------------------------------- */

static void bind_vertex_buffer(gl_backend *b, vertex_source *source, uint32_t first)
{
    const gl_api *gl = &b->gl;
    const bool is_new = !b->vertex_array;
    if (is_new) {
        gl->GenVertexArrays(1, &b->vertex_array);
        gl->GenBuffers(1, &b->vertex_buffer);
    }
    GL_SET(&b->state, SLOT_VERTEX_ARRAY, (GLint)b->vertex_array);
    if (source->uploaded)
        return;
    GL_SET(&b->state, SLOT_ARRAY_BUFFER, (GLint)b->vertex_buffer);
    gl->BufferData(GL_ARRAY_BUFFER,
                   (ptrdiff_t)((source->list->vertex_count - first) * sizeof(fsk_vertex)),
                   source->list->vertices + first, GL_STREAM_DRAW);
    source->uploaded = true;
    source->first = first;
    if (!is_new)
        return;
    const GLint stride = sizeof(fsk_vertex);
    gl->VertexAttribPointer(0, 2, GL_SHORT, false, stride, NULL);
    gl->VertexAttribPointer(1, 2, GL_FLOAT, false, stride, (void *)offsetof(fsk_vertex, u));
    gl->VertexAttribIPointer(2, 4, GL_UNSIGNED_INT, stride, (void *)offsetof(fsk_vertex, data));
    for (GLuint attribute = 0; attribute < 3; attribute++)
        gl->EnableVertexAttribArray(attribute);
}

/* The shader reads no attribute, but a compatibility profile may draw nothing without the first. */
static void bind_inline_array(gl_backend *b)
{
    static const uint8_t unread[MOST_INLINE_VERTICES][4];
    const bool is_new = !b->inline_array;
    if (is_new)
        b->gl.GenVertexArrays(1, &b->inline_array);
    GL_SET(&b->state, SLOT_VERTEX_ARRAY, (GLint)b->inline_array);
    if (!is_new || !b->gl.compatibility)
        return;
    b->gl.GenBuffers(1, &b->unread_buffer);
    GL_SET(&b->state, SLOT_ARRAY_BUFFER, (GLint)b->unread_buffer);
    b->gl.BufferData(GL_ARRAY_BUFFER, sizeof unread, unread, GL_STREAM_DRAW);
    b->gl.VertexAttribPointer(0, 4, GL_UNSIGNED_BYTE, true, 0, NULL);
    b->gl.EnableVertexAttribArray(0);
}

static void send_inline(gl_backend *b, const gl_program *program, const fsk_vertex *vertices,
                        uint32_t count)
{
    GLuint words[MOST_INLINE_VERTICES][8];
    for (uint32_t i = 0; i < count; i++) {
        const fsk_vertex *v = &vertices[i];
        memcpy(words[i], (float[]){v->x, v->y, v->u, v->v}, 4 * sizeof(float));
        memcpy(words[i] + 4, v->data, sizeof v->data);
    }
    bind_inline_array(b);
    b->gl.Uniform4uiv(program->vertices_location, 2 * (GLint)count, words[0]);
}

static GLuint linear_sampler(gl_backend *b)
{
    static const GLint settings[][2] = {{GL_TEXTURE_MIN_FILTER, GL_LINEAR},
                                        {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
                                        {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
                                        {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE}};
    if (!b->linear_sampler) {
        b->gl.GenSamplers(1, &b->linear_sampler);
        for (int i = 0; i < 4; i++)
            b->gl.SamplerParameteri(b->linear_sampler, (GLenum)settings[i][0], settings[i][1]);
    }
    return b->linear_sampler;
}

static void bind_images(gl_backend *b, const fsk_draw_command *draw, int attachment)
{
    if (draw->host_texture) {
        GL_SET(&b->state, SLOT_TEXTURE0, (GLint)draw->host_texture);
        GL_SET(&b->state, SLOT_SAMPLER0, (GLint)linear_sampler(b));
    }
    for (int unit = 0; unit < 2 && draw->images[unit]; unit++) {
        const fsk_scratch *image = draw->images[unit];
        GL_SET(&b->state, SLOT_TEXTURE0 + unit,
               (GLint)(fsk_describe_pipeline(draw->pipeline)->reads_stencil
                           ? image->stencil_texture
                           : image->textures[unit == 0 ? attachment : 0]));
        GL_SET(&b->state, SLOT_SAMPLER0 + unit, 0);
    }
}

static void draw_variant(gl_backend *b, const fsk_draw_command *draw, vertex_source *source,
                         fsk_area whole, gl_variant variant)
{
    const gl_api *gl = &b->gl;
    gl_program *program = fski_gl_use_program(b, draw->pipeline, variant);
    if (!program)
        return;
    if (program->width != whole.x1 || program->height != whole.y1)
        gl->Uniform2f(program->size_location, (float)(program->width = whole.x1),
                      (float)(program->height = whole.y1));
    if (program->params_location >= 0)
        gl->Uniform4fv(program->params_location, 3, draw->params[0]);
    bind_images(b, draw, variant.attachment);

    if (variant.inline_vertices)
        send_inline(b, program, source->list->vertices + draw->first, draw->count);
    else
        bind_vertex_buffer(b, source, draw->first);
    gl->DrawArrays(GL_TRIANGLES, variant.inline_vertices ? 0 : (GLint)(draw->first - source->first),
                   (GLint)draw->count);
}

/* A shader has one output, and would leave garbage in any other draw buffer that stayed on. */
static void draw_colors(gl_backend *b, const fsk_draw_command *draw, vertex_source *source,
                        fsk_area whole)
{
    const fsk_pipeline_info *info = fsk_describe_pipeline(draw->pipeline);
    const gl_target *target = b->target;
    const bool dual = target->dual && info->restores && info->blend == FSK_BLEND_FADE;
    if (dual)
        GL_SET(&b->state, SLOT_BLEND_FUNC, GL_SRC1_ALPHA, GL_ONE_MINUS_SRC1_ALPHA, GL_SRC1_ALPHA,
               GL_ONE_MINUS_SRC1_ALPHA, GL_FUNC_ADD, GL_FUNC_ADD);
    for (int i = 0; i < (info->restores ? target->buffer_count : 1); i++) {
        const texel_kind kind = target->colors[i].kind;
        const bool suits = kind == TEXEL_FLOAT || (info->restores && info->blend != FSK_BLEND_ADD);
        if (!target->colors[i].internal || !suits)
            continue;
        GLenum only[MOST_ATTACHMENTS] = {0};
        only[i] = target->buffers[i];
        if (target->buffer_count > 1)
            b->gl.DrawBuffers(i + 1, only);
        draw_variant(b, draw, source, whole,
                     (gl_variant){.dual = dual, .attachment = i, .kind = kind});
    }
    if (target->buffer_count > 1)
        b->gl.DrawBuffers(target->buffer_count, target->buffers);
    if (dual) /* even with blending off, these factors would forbid the host a second attachment */
        set_blend(&b->state, FSK_BLEND_FADE);
}

static void run_draw(gl_backend *b, const fsk_draw_command *draw, vertex_source *source)
{
    gl_state *s = &b->state;
    const fsk_pipeline_info *info = fsk_describe_pipeline(draw->pipeline);
    if (b->gl.PushDebugGroup)
        b->gl.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, info->name);
    const fsk_area whole = bind_target(b);
    set_area(s, SLOT_VIEWPORT, whole);
    neutralize(s);
    set_stencil(s, fsk_stencil_of(draw->stencil));
    set_blend(s, info->blend);
    GL_SET(s, SLOT_DEPTH_TEST, info->tests_depth || info->writes_depth);
    if (info->tests_depth || info->writes_depth) {
        const GLint nearer = draw->depth_reversed ? GL_GEQUAL : GL_LEQUAL;
        GL_SET(s, SLOT_DEPTH_FUNC, info->tests_depth ? nearer : GL_ALWAYS);
        GL_SET(s, SLOT_DEPTH_WRITE, info->writes_depth);
    }

    const bool colors_target = !b->scratch && info->blend != FSK_BLEND_NO_COLOR;
    if (!b->scratch && (info->is_content || draw->scissored))
        narrow_scissor(s, draw->scissored ? draw->scissor : whole);
    else
        GL_SET(s, SLOT_SCISSOR_TEST, false);

    const bool is_mark = draw->pipeline <= FSK_PIPELINE_MARK_RUNS;
    if (colors_target)
        draw_colors(b, draw, source, whole);
    else
        draw_variant(b, draw, source, whole,
                     (gl_variant){is_mark && draw->count <= MOST_INLINE_VERTICES});
    if (b->gl.PushDebugGroup)
        b->gl.PopDebugGroup();
}

/* ---- Other commands -------------------------------------------------------------------------- */

static void clear_stencil(gl_backend *b)
{
    bind_target(b);
    GL_SET(&b->state, SLOT_SCISSOR_TEST, false);
    GL_SET(&b->state, SLOT_SPOILERS, 0);
    set_stencil(&b->state, fsk_stencil_of((fsk_stencil_use){FSK_STENCIL_STAMP, 0, 255, 255}));
    b->gl.ClearBufferiv(GL_STENCIL, 0, (GLint[]){0});
}

static void blit(gl_backend *b, const fsk_copy_command *c, int attachment, GLenum what)
{
    const fsk_area from = c->area, to = area_shift(from, c->shift, c->shift);
    GL_SET(&b->state, SLOT_DRAW_FRAMEBUFFER, (GLint)c->to->framebuffers[attachment]);
    b->gl.BlitFramebuffer(from.x0, from.y0, from.x1, from.y1, to.x0, to.y0, to.x1, to.y1, what,
                          GL_NEAREST);
}

static void copy(gl_backend *b, const fsk_copy_command *c)
{
    const gl_target *target = b->target;
    GL_SET(&b->state, SLOT_SCISSOR_TEST, false);
    GL_SET(&b->state, SLOT_SPOILERS, 0);
    GL_SET(&b->state, SLOT_READ_FRAMEBUFFER,
           (GLint)(c->from ? c->from->framebuffers[0] : target->framebuffer));
    if (c->from || c->depth) {
        /* With its stencil, a packed buffer's depth is a plain copy of memory. */
        const GLenum stencil = target->depth.layout == GL_DEPTH_STENCIL ? GL_STENCIL_BUFFER_BIT : 0;
        blit(b, c, 0, c->depth ? GL_DEPTH_BUFFER_BIT | stencil : GL_COLOR_BUFFER_BIT);
        return;
    }
    const GLenum host_buffer = (GLenum)gl_integer(&b->gl, GL_READ_BUFFER);
    for (int i = 0; i < target->buffer_count; i++) {
        if (!c->to->framebuffers[i])
            continue;
        b->gl.ReadBuffer(target->buffers[i] == GL_FRONT_AND_BACK ? GL_FRONT : target->buffers[i]);
        blit(b, c, i, GL_COLOR_BUFFER_BIT);
    }
    b->gl.ReadBuffer(host_buffer);
}

static void upload(gl_backend *b, const fsk_scratch *to, const uint8_t *bytes, int width,
                   int height)
{
    GL_SET(&b->state, SLOT_TEXTURE0, (GLint)to->textures[0]);
    GL_SET(&b->state, SLOT_ACTIVE_TEXTURE, GL_TEXTURE0);
    GL_SET(&b->state, SLOT_UNPACK, 0, 0, 0, 0);
    if (b->gl.web)
        GL_SET(&b->state, SLOT_UNPACK_FLIP, false);
    b->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RED, GL_UNSIGNED_BYTE, bytes);
}

static void set_role_depth(gl_state *s, fsk_depth_test test)
{
    GL_SET(s, SLOT_DEPTH_TEST, test != FSK_DEPTH_OFF);
    GL_SET(s, SLOT_DEPTH_WRITE, false);
    if (test == FSK_DEPTH_OFF)
        return;
    const float nearer = test == FSK_DEPTH_LESS_EQUAL ? -1 : 1;
    GLint bias[3] = {true};
    memcpy(&bias[1], (float[]){nearer, 4 * nearer}, 2 * sizeof(float));
    GL_SET(s, SLOT_DEPTH_FUNC, test == FSK_DEPTH_LESS_EQUAL ? GL_LEQUAL : GL_GEQUAL);
    fski_gl_set(s, SLOT_DEPTH_BIAS, bias);
}

static void hand_over(gl_backend *b, const fsk_host_command *host)
{
    gl_state *s = &b->state;
    fski_gl_begin_handover(s);
    if (b->scratch) {
        bind_target(b);
        set_area(s, SLOT_VIEWPORT, host->viewport);
        GL_SET(s, SLOT_SCISSOR_TEST, false);
    } else if (host->scissored) {
        narrow_scissor(s, host->scissor);
    }
    if (host->raw || host->stencil.mode != FSK_STENCIL_OFF)
        set_stencil(s, fsk_host_stencil(host));
    if (host->role == FSK_ROLE_SECTION_COUNT)
        GL_SET(s, SLOT_CULL, false);
    if (host->depth != FSK_DEPTH_HOST)
        set_role_depth(s, host->depth);
    if (host->no_color)
        set_blend(s, FSK_BLEND_NO_COLOR);
    if (host->role == FSK_ROLE_MASK_ALPHA)
        set_blend(s, FSK_BLEND_FADE);
    fski_gl_end_handover(s);
    b->handed_over = *host;
}

void fski_gl_run(void *self, const fsk_command_list *list)
{
    gl_backend *b = self;
    vertex_source source = {list};
    fski_gl_reclaim(&b->state);
    for (const fsk_command *c = list->commands; c < list->commands + list->command_count; c++) {
        switch (c->kind) {
        case FSK_COMMAND_DRAW: run_draw(b, &c->as.draw, &source); break;
        case FSK_COMMAND_CLEAR_STENCIL: clear_stencil(b); break;
        case FSK_COMMAND_TARGET: b->scratch = c->as.target; break;
        case FSK_COMMAND_COPY: copy(b, &c->as.copy); break;
        case FSK_COMMAND_UPLOAD:
            upload(b, c->as.upload.to, c->as.upload.bytes, c->as.upload.width, c->as.upload.height);
            break;
        case FSK_COMMAND_HOST: hand_over(b, &c->as.host); break;
        }
    }
}
