// The one vertex shader: pixels to clip space.

#ifdef VULKAN
#define POSITION ivec2 // since scaled formats are optional
layout(location = 0) noperspective out vec2 uv;
layout(location = 1) flat out uvec4 data;
layout(push_constant) uniform constants { layout(offset = 48) vec2 target_size; };
#else
#define POSITION vec2
SCREEN_LINEAR out vec2 uv;
flat out uvec4 data;
uniform vec2 target_size;
#endif

#ifdef INLINE_VERTICES
// A handful of vertices travel faster as uniforms than through a buffer.
uniform uvec4 inline_vertices[2 * INLINE_VERTICES];
#else
layout(location = 0) in POSITION position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in uvec4 vertex_data;
#endif

void main()
{
#ifdef INLINE_VERTICES
    vec4 head = uintBitsToFloat(inline_vertices[2 * gl_VertexID]);
    vec2 position = head.xy;
    uv = head.zw;
    data = inline_vertices[2 * gl_VertexID + 1];
#else
    uv = vertex_uv;
    data = vertex_data;
#endif
    gl_Position = vec4(vec2(position) * 2.0 / target_size - 1.0, 0.0, 1.0);
}
