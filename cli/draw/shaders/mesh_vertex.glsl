// Models. `grow` is the one line that frisket's normals and hull outlines ask of a host.

uniform mat4 world_from_model, view_from_world, clip_from_world;
uniform mat3 world_from_normal;
uniform vec4 grow;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;

out vec3 view_position, view_normal;
out vec2 uv;
out vec4 tint;

invariant gl_Position;

void main()
{
    vec4 world = world_from_model * vec4(position, 1.0);
    vec3 outward = world_from_normal * normal;
    outward *= length(normal) / max(length(outward), 1e-20);
    world.xyz += dot(grow, world) * outward;

    view_position = (view_from_world * world).xyz;
    view_normal = mat3(view_from_world) * outward;
    uv = vertex_uv;
    tint = vertex_color;
    gl_Position = clip_from_world * world;
}
