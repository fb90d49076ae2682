// Flat quads, in pixels from the top left.

uniform vec2 size;

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_color;

out vec2 uv;
flat out vec4 color;

void main()
{
    uv = vertex_uv;
    color = vec4(vertex_color.rgb * vertex_color.a, vertex_color.a);
    gl_Position = vec4(vec2(2.0, -2.0) * position / size - vec2(1.0, -1.0), 0.0, 1.0);
}
