// Goes before every fragment shader. All of them are GLSL ES 3.00, GLSL 3.30 and Vulkan's at once.

#ifdef GL_ES // GLSL 3.30 has no precision for samplers
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp isampler2D;
#endif

#ifdef VULKAN
#define BINDING(n) layout(binding = n)
layout(location = 0) noperspective in vec2 uv;
layout(location = 1) flat in uvec4 data;
layout(push_constant) uniform constants { vec4 params[3]; };
#else
#define BINDING(n)
SCREEN_LINEAR in vec2 uv;
flat in uvec4 data;
uniform vec4 params[3];
#endif

// A back end defines these to restore a further colour attachment, one that holds integers, or a
// depth buffer that it could not resolve.
#ifndef OUTPUT_LOCATION
#define OUTPUT_LOCATION 0
#endif
#if defined(UNSIGNED) || defined(WORDS)
#define TEXEL uvec4
#define SAMPLER usampler2D
#elif defined(SIGNED)
#define TEXEL ivec4
#define SAMPLER isampler2D
#elif defined(MULTISAMPLED)
#define TEXEL vec4
#define SAMPLER sampler2DMS
#else
#define TEXEL vec4
#define SAMPLER sampler2D
#endif

#if defined(DUAL)
layout(location = 0, index = 0) out vec4 result;
layout(location = 0, index = 1) out vec4 weight;
#elif !defined(NO_COLOR)
layout(location = OUTPUT_LOCATION) out TEXEL result;
#endif

#define PIXEL ivec2(gl_FragCoord.xy)

// A triangle can stand for one run of pixels in each of eight rows. `uv` is the column and row, and
// `data` holds a byte for where each run starts and one for where it ends.
bool in_run()
{
    ivec2 cell = ivec2(uv);
    uvec2 pair = cell.y < 4 ? data.xy : data.zw;
    int run = int((cell.y & 2) == 0 ? pair.x : pair.y) >> ((cell.y & 1) << 4);
    return cell.y < 8 && cell.x >= (run & 255) && cell.x < ((run >> 8) & 255);
}

// A premultiplied colour in two words, with 12 bits after the point so that it may exceed 1.
vec4 unpack_color(uvec2 words)
{
    return vec4(ivec4((words.xxyy >> uvec4(0, 16, 0, 16)) & 65535u)) / 4096.0;
}

// An area in two words.
ivec4 unpack_area(uvec2 words)
{
    return ivec4((words.xxyy >> uvec4(0, 16, 0, 16)) & 65535u);
}

// Of the 32 columns from `first` on, the bits of those that are in an area.
uint columns_in(ivec4 area, int first)
{
    ivec2 ends = clamp(area.xz - first, 0, 32), halves = ends >> 1;
    uvec2 from = uvec2(~0u) << halves << (ends - halves);
    return from.x & ~from.y;
}

// The flags in an outline's `data.w`.
const uint SMOOTH = 1u, OCCLUDED = 2u, VOTES = 4u;
