/* The part of OpenGL that frisket uses, declared here so that building needs no GL headers. */
#ifndef FSKI_GL_API_H
#define FSKI_GL_API_H

#include <frisket/gl.h>

#ifdef _WIN32
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

typedef unsigned int GLenum, GLuint;
typedef int GLint;
typedef unsigned char GLboolean;

/* clang-format off */
#define GL_FUNCTIONS(X) \
    X(void, ActiveTexture, GLenum) \
    X(void, AttachShader, GLuint, GLuint) \
    X(void, BindBuffer, GLenum, GLuint) \
    X(void, BindFramebuffer, GLenum, GLuint) \
    X(void, BindRenderbuffer, GLenum, GLuint) \
    X(void, BindSampler, GLuint, GLuint) \
    X(void, BindTexture, GLenum, GLuint) \
    X(void, BindVertexArray, GLuint) \
    X(void, BlendEquationSeparate, GLenum, GLenum) \
    X(void, BlendFuncSeparate, GLenum, GLenum, GLenum, GLenum) \
    X(void, BlitFramebuffer, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum) \
    X(void, BufferData, GLenum, ptrdiff_t, const void *, GLenum) \
    X(GLenum, CheckFramebufferStatus, GLenum) \
    X(void, ClearBufferiv, GLenum, GLint, const GLint *) \
    X(void, ColorMask, GLboolean, GLboolean, GLboolean, GLboolean) \
    X(void, CompileShader, GLuint) \
    X(GLuint, CreateProgram, void) \
    X(GLuint, CreateShader, GLenum) \
    X(void, DeleteBuffers, GLint, const GLuint *) \
    X(void, DeleteFramebuffers, GLint, const GLuint *) \
    X(void, DeleteProgram, GLuint) \
    X(void, DeleteRenderbuffers, GLint, const GLuint *) \
    X(void, DeleteSamplers, GLint, const GLuint *) \
    X(void, DeleteShader, GLuint) \
    X(void, DeleteTextures, GLint, const GLuint *) \
    X(void, DeleteVertexArrays, GLint, const GLuint *) \
    X(void, DepthFunc, GLenum) \
    X(void, DepthMask, GLboolean) \
    X(void, Disable, GLenum) \
    X(void, DrawArrays, GLenum, GLint, GLint) \
    X(void, DrawBuffers, GLint, const GLenum *) \
    X(void, Enable, GLenum) \
    X(void, EnableVertexAttribArray, GLuint) \
    X(void, FramebufferRenderbuffer, GLenum, GLenum, GLenum, GLuint) \
    X(void, FramebufferTexture2D, GLenum, GLenum, GLenum, GLuint, GLint) \
    X(void, GenBuffers, GLint, GLuint *) \
    X(void, GenFramebuffers, GLint, GLuint *) \
    X(void, GenRenderbuffers, GLint, GLuint *) \
    X(void, GenSamplers, GLint, GLuint *) \
    X(void, GenTextures, GLint, GLuint *) \
    X(void, GenVertexArrays, GLint, GLuint *) \
    X(void, GetFloatv, GLenum, float *) \
    X(void, GetFramebufferAttachmentParameteriv, GLenum, GLenum, GLenum, GLint *) \
    X(void, GetIntegerv, GLenum, GLint *) \
    X(void, GetProgramInfoLog, GLuint, GLint, GLint *, char *) \
    X(void, GetProgramiv, GLuint, GLenum, GLint *) \
    X(void, GetShaderInfoLog, GLuint, GLint, GLint *, char *) \
    X(void, GetShaderiv, GLuint, GLenum, GLint *) \
    X(const unsigned char *, GetString, GLenum) \
    X(GLint, GetUniformLocation, GLuint, const char *) \
    X(GLboolean, IsEnabled, GLenum) \
    X(void, LinkProgram, GLuint) \
    X(void, PixelStorei, GLenum, GLint) \
    X(void, PolygonOffset, float, float) \
    X(void, ReadBuffer, GLenum) \
    X(void, RenderbufferStorageMultisample, GLenum, GLint, GLenum, GLint, GLint) \
    X(void, SamplerParameteri, GLuint, GLenum, GLint) \
    X(void, Scissor, GLint, GLint, GLint, GLint) \
    X(void, ShaderSource, GLuint, GLint, const char *const *, const GLint *) \
    X(void, StencilFuncSeparate, GLenum, GLenum, GLint, GLuint) \
    X(void, StencilMaskSeparate, GLenum, GLuint) \
    X(void, StencilOpSeparate, GLenum, GLenum, GLenum, GLenum) \
    X(void, TexImage2D, GLenum, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum, const void *) \
    X(void, TexParameteri, GLenum, GLenum, GLint) \
    X(void, TexSubImage2D, GLenum, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum, const void *) \
    X(void, Uniform1i, GLint, GLint) \
    X(void, Uniform2f, GLint, float, float) \
    X(void, Uniform4fv, GLint, GLint, const float *) \
    X(void, Uniform4uiv, GLint, GLint, const GLuint *) \
    X(void, UseProgram, GLuint) \
    X(void, VertexAttribIPointer, GLuint, GLint, GLenum, GLint, const void *) \
    X(void, VertexAttribPointer, GLuint, GLint, GLenum, GLboolean, GLint, const void *) \
    X(void, Viewport, GLint, GLint, GLint, GLint)

/* Loaded only on desktop GL, and ClipControl only from 4.5 on. */
#define GL_DESKTOP_FUNCTIONS(X) \
    X(void, ClipControl, GLenum, GLenum) \
    X(void, ColorMaski, GLuint, GLboolean, GLboolean, GLboolean, GLboolean) \
    X(void, Enablei, GLenum, GLuint) \
    X(void, GetBooleani_v, GLenum, GLuint, GLboolean *) \
    X(GLboolean, IsEnabledi, GLenum, GLuint) \
    X(void, PolygonMode, GLenum, GLenum)

/* Loaded only if the host wants labels, from OpenGL 4.3 and OpenGL ES 3.2 on. */
#define GL_LABEL_FUNCTIONS(X) \
    X(void, PopDebugGroup, void) \
    X(void, PushDebugGroup, GLenum, GLuint, GLint, const char *)

enum {
    GL_DEBUG_SOURCE_THIRD_PARTY = 0x8249,
    GL_NONE = 0, GL_ZERO = 0, GL_ONE = 1, GL_TRIANGLES = 4,
    GL_NEVER = 0x200, GL_LEQUAL = 0x203, GL_GEQUAL = 0x206, GL_ALWAYS = 0x207,
    GL_ONE_MINUS_SRC_COLOR = 0x301, GL_SRC_ALPHA = 0x302, GL_ONE_MINUS_SRC_ALPHA = 0x303,
    GL_DST_COLOR = 0x306, GL_ONE_MINUS_DST_COLOR = 0x307, GL_FUNC_ADD = 0x8006,
    GL_SRC1_ALPHA = 0x8589, GL_ONE_MINUS_SRC1_ALPHA = 0x88FB,
    GL_DEPTH_STENCIL_TEXTURE_MODE = 0x90EA,
    GL_STENCIL_INDEX = 0x1901, GL_STENCIL_BUFFER_BIT = 0x400, GL_EXTENSIONS = 0x1F03,
    GL_FRONT_LEFT = 0x400, GL_BACK_LEFT = 0x402, GL_FRONT = 0x404, GL_BACK = 0x405,
    GL_FRONT_AND_BACK = 0x408,
    GL_KEEP = 0x1E00, GL_REPLACE = 0x1E01, GL_INCR = 0x1E02, GL_DECR = 0x1E03, GL_INVERT = 0x150A,
    GL_INCR_WRAP = 0x8507, GL_DECR_WRAP = 0x8508,

    GL_POLYGON_MODE = 0xB40, GL_POLYGON_SMOOTH = 0xB41, GL_POLYGON_STIPPLE = 0xB42,
    GL_CULL_FACE = 0xB44, GL_DEPTH_TEST = 0xB71, GL_DEPTH_WRITEMASK = 0xB72, GL_DEPTH_FUNC = 0xB74,
    GL_VIEWPORT = 0xBA2, GL_ALPHA_TEST = 0xBC0, GL_DITHER = 0xBD0, GL_BLEND = 0xBE2,
    GL_COLOR_LOGIC_OP = 0xBF2, GL_READ_BUFFER = 0xC02, GL_SCISSOR_BOX = 0xC10,
    GL_SCISSOR_TEST = 0xC11, GL_COLOR_WRITEMASK = 0xC23, GL_FILL = 0x1B02,
    GL_CLIP_DISTANCE0 = 0x3000, GL_POLYGON_OFFSET_UNITS = 0x2A00, GL_POLYGON_OFFSET_FILL = 0x8037,
    GL_POLYGON_OFFSET_FACTOR = 0x8038, GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809E,
    GL_SAMPLE_ALPHA_TO_ONE = 0x809F, GL_SAMPLE_COVERAGE = 0x80A0, GL_RASTERIZER_DISCARD = 0x8C89,
    GL_FRAMEBUFFER_SRGB = 0x8DB9, GL_SAMPLE_MASK = 0x8E51, GL_LOWER_LEFT = 0x8CA1,
    GL_CLIP_ORIGIN = 0x935C, GL_CLIP_DEPTH_MODE = 0x935D,

    GL_STENCIL_TEST = 0xB90, GL_STENCIL_FUNC = 0xB92, GL_STENCIL_VALUE_MASK = 0xB93,
    GL_STENCIL_FAIL = 0xB94, GL_STENCIL_PASS_DEPTH_FAIL = 0xB95, GL_STENCIL_PASS_DEPTH_PASS = 0xB96,
    GL_STENCIL_REF = 0xB97, GL_STENCIL_WRITEMASK = 0xB98, GL_STENCIL_BACK_FUNC = 0x8800,
    GL_STENCIL_BACK_FAIL = 0x8801, GL_STENCIL_BACK_PASS_DEPTH_FAIL = 0x8802,
    GL_STENCIL_BACK_PASS_DEPTH_PASS = 0x8803, GL_STENCIL_BACK_REF = 0x8CA3,
    GL_STENCIL_BACK_VALUE_MASK = 0x8CA4, GL_STENCIL_BACK_WRITEMASK = 0x8CA5,

    GL_BLEND_EQUATION_RGB = 0x8009, GL_BLEND_EQUATION_ALPHA = 0x883D, GL_BLEND_DST_RGB = 0x80C8,
    GL_BLEND_SRC_RGB = 0x80C9, GL_BLEND_DST_ALPHA = 0x80CA, GL_BLEND_SRC_ALPHA = 0x80CB,

    GL_UNPACK_ROW_LENGTH = 0xCF2, GL_UNPACK_SKIP_ROWS = 0xCF3, GL_UNPACK_SKIP_PIXELS = 0xCF4,
    GL_UNPACK_FLIP_Y_WEBGL = 0x9240,
    GL_PIXEL_UNPACK_BUFFER = 0x88EC, GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88EF,
    GL_ARRAY_BUFFER = 0x8892, GL_ARRAY_BUFFER_BINDING = 0x8894, GL_STREAM_DRAW = 0x88E0,
    GL_VERTEX_ARRAY_BINDING = 0x85B5, GL_CURRENT_PROGRAM = 0x8B8D, GL_FRAGMENT_SHADER = 0x8B30,
    GL_VERTEX_SHADER = 0x8B31, GL_COMPILE_STATUS = 0x8B81, GL_LINK_STATUS = 0x8B82,

    GL_TEXTURE_2D = 0xDE1, GL_TEXTURE_BINDING_2D = 0x8069, GL_TEXTURE0 = 0x84C0,
    GL_ACTIVE_TEXTURE = 0x84E0, GL_SAMPLER_BINDING = 0x8919, GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601, GL_TEXTURE_MAG_FILTER = 0x2800, GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802, GL_TEXTURE_WRAP_T = 0x2803, GL_CLAMP_TO_EDGE = 0x812F,

    GL_READ_FRAMEBUFFER = 0x8CA8, GL_DRAW_FRAMEBUFFER = 0x8CA9, GL_DRAW_FRAMEBUFFER_BINDING = 0x8CA6,
    GL_RENDERBUFFER_BINDING = 0x8CA7, GL_READ_FRAMEBUFFER_BINDING = 0x8CAA, GL_RENDERBUFFER = 0x8D41,
    GL_FRAMEBUFFER_UNSUPPORTED = 0x8CDD,
    GL_FRAMEBUFFER_COMPLETE = 0x8CD5, GL_COLOR_ATTACHMENT0 = 0x8CE0, GL_DEPTH_ATTACHMENT = 0x8D00,
    GL_STENCIL_ATTACHMENT = 0x8D20, GL_DEPTH_STENCIL_ATTACHMENT = 0x821A, GL_DEPTH = 0x1801,
    GL_STENCIL = 0x1802, GL_DEPTH_BUFFER_BIT = 0x100, GL_COLOR_BUFFER_BIT = 0x4000,
    GL_DRAW_BUFFER0 = 0x8825, GL_MAX_DRAW_BUFFERS = 0x8824, GL_SAMPLES = 0x80A9,
    GL_MAX_TEXTURE_SIZE = 0xD33, GL_MAX_SAMPLES = 0x8D57,
    GL_ATTACHMENT_OBJECT_TYPE = 0x8CD0, GL_ATTACHMENT_OBJECT_NAME = 0x8CD1,
    GL_ATTACHMENT_COLOR_ENCODING = 0x8210, GL_ATTACHMENT_COMPONENT_TYPE = 0x8211,
    GL_ATTACHMENT_RED_SIZE = 0x8212, GL_SRGB = 0x8C40, GL_UNSIGNED_NORMALIZED = 0x8C17,

    GL_UNSIGNED_BYTE = 0x1401, GL_SHORT = 0x1402, GL_UNSIGNED_SHORT = 0x1403,
    GL_INT = 0x1404, GL_UNSIGNED_INT = 0x1405, GL_FLOAT = 0x1406,
    GL_UNSIGNED_INT_2_10_10_10_REV = 0x8368, GL_UNSIGNED_INT_24_8 = 0x84FA,
    GL_FLOAT_32_UNSIGNED_INT_24_8_REV = 0x8DAD,
    GL_DEPTH_COMPONENT = 0x1902, GL_RED = 0x1903, GL_RGB = 0x1907, GL_RGBA = 0x1908, GL_RG = 0x8227,
    GL_DEPTH_STENCIL = 0x84F9,
    GL_RGBA_INTEGER = 0x8D99,
    GL_R8 = 0x8229, GL_RG8 = 0x822B, GL_RGB8 = 0x8051, GL_RGBA8 = 0x8058, GL_RGBA4 = 0x8056,
    GL_RGB5_A1 = 0x8057, GL_RGB10_A2 = 0x8059, GL_RGBA16 = 0x805B, GL_RGB565 = 0x8D62,
    GL_SRGB8_ALPHA8 = 0x8C43, GL_R16F = 0x822D, GL_R32F = 0x822E, GL_RG16F = 0x822F,
    GL_RG32F = 0x8230, GL_RGBA16F = 0x881A, GL_RGBA32F = 0x8814, GL_R11F_G11F_B10F = 0x8C3A,
    GL_RGBA32UI = 0x8D70, GL_RGBA32I = 0x8D82, GL_DEPTH_COMPONENT16 = 0x81A5,
    GL_DEPTH_COMPONENT24 = 0x81A6, GL_DEPTH_COMPONENT32 = 0x81A7, GL_DEPTH_COMPONENT32F = 0x8CAC,
    GL_DEPTH24_STENCIL8 = 0x88F0, GL_DEPTH32F_STENCIL8 = 0x8CAD,

    GL_VERSION = 0x1F02, GL_MAJOR_VERSION = 0x821B, GL_MINOR_VERSION = 0x821C,
    GL_CONTEXT_PROFILE_MASK = 0x9126, GL_CONTEXT_CORE_PROFILE_BIT = 1,
};
/* clang-format on */

#define DUAL_BLENDING_EXTENSION "#extension GL_EXT_blend_func_extended : require\n"

typedef struct gl_api {
#define DECLARE(result, name, ...) result(GL_CALL *(name))(__VA_ARGS__);
    GL_FUNCTIONS(DECLARE)
    GL_DESKTOP_FUNCTIONS(DECLARE)
    GL_LABEL_FUNCTIONS(DECLARE)
#undef DECLARE
    bool es, web;
    bool compatibility; /* has the fixed-function state that can still discard fragments */
    bool dual_blending, stencil_texturing;
    int most_draw_buffers, most_samples, largest_texture;
} gl_api;

/* Returns NULL, or why the current context will not do. */
const char *fski_gl_load(gl_api *gl, fsk_gl_proc (*get_proc)(const char *name), bool labels);

static inline GLint gl_integer(const gl_api *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

#endif
