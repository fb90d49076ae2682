// Flat triangles, in both stages. The result is premultiplied, like all that this renderer draws.

#ifdef VERTEX

layout(location = 0) in vec4 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_color;

LOCATION(0) out vec2 uv;
LOCATION(1) flat out vec4 color;

void main()
{
    uv = vertex_uv;
    color = vec4(vertex_color.rgb * vertex_color.a, vertex_color.a);
    gl_Position = position;
}

#else

BINDING(0) uniform sampler2D picture;

LOCATION(0) in vec2 uv;
LOCATION(1) flat in vec4 color;

layout(location = 0) out vec4 result;

void main()
{
#if FEATURES == 1
    result = color * texture(picture, uv);
#else
    result = color;
#endif
}

#endif
