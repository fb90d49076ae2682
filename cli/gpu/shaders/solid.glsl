// Meshes, in both stages. `GROW` is all that frisket's normals and hull outlines ask of a host's
// shader, and `PLANE` all that its sections do.

#define TEXTURED ((FEATURES & 1) != 0)
#define LIT ((FEATURES & 4) != 0)
#define CUT ((FEATURES & 8) != 0)

#ifdef VULKAN
BINDING(1) uniform block { vec4 uniforms[24]; };
#else
uniform vec4 uniforms[24];
#endif

#define MATRIX(n) mat4(uniforms[n], uniforms[n + 1], uniforms[n + 2], uniforms[n + 3])
#define WORLD_FROM_MODEL MATRIX(0)
#define VIEW_FROM_WORLD MATRIX(4)
#define CLIP_FROM_WORLD MATRIX(8)
#define WORLD_FROM_NORMAL mat3(MATRIX(12))
#define GROW uniforms[15]
#define COLOR uniforms[16]
#define CUTOFF uniforms[17].x
#define MATERIAL uniforms[17].y
#define BLENDED uniforms[17].z
#define HANDED uniforms[17].w
#define PLANE(i) uniforms[18 + i]

#ifdef VERTEX
#define PASSED out
#else
#define PASSED in
#endif

LOCATION(0) PASSED vec3 view_position;
LOCATION(1) PASSED vec3 view_normal;
LOCATION(2) PASSED vec2 uv;
LOCATION(3) PASSED vec4 tint;
#if CUT && defined(GL_ES)
centroid PASSED vec4 world_position; // or a sliver extrapolates it far off
#endif

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;

invariant gl_Position;
#if CUT && !defined(GL_ES)
out float gl_ClipDistance[6];
#endif

void main()
{
    vec4 world = WORLD_FROM_MODEL * vec4(position, 1.0);
    vec3 outward = WORLD_FROM_NORMAL * normal;
    outward *= length(normal) / max(length(outward), 1e-20);
    world.xyz += dot(GROW, world) * outward;

    view_position = (VIEW_FROM_WORLD * world).xyz;
    view_normal = mat3(VIEW_FROM_WORLD) * outward;
    uv = vertex_uv;
    tint = vertex_color;
    gl_Position = CLIP_FROM_WORLD * world;
#if CUT && defined(GL_ES)
    world_position = world;
#elif CUT
    for (int i = 0; i < 6; i++)
        gl_ClipDistance[i] = dot(PLANE(i), world);
#endif
}

#else

BINDING(0) uniform sampler2D picture;

layout(location = 0) out vec4 result;

// A studio of three lights that travels with the camera, so that any model reads well.
vec3 light(vec3 albedo)
{
    vec3 facing = HANDED * normalize(cross(dFdx(view_position), dFdy(view_position)));
    vec3 to_eye = normalize(-view_position);
    vec3 n = dot(view_normal, view_normal) > 1e-6 ? normalize(view_normal) : facing;
    n *= dot(n, facing) < 0.0 ? -1.0 : 1.0;

    const vec3 key = vec3(-0.44, 0.66, 0.61), fill = vec3(0.85, 0.05, 0.52);
    vec3 sky = mix(vec3(0.16, 0.15, 0.14), vec3(0.30, 0.32, 0.36), 0.5 + 0.5 * n.y);
    vec3 received = sky + vec3(0.78, 0.75, 0.70) * max(dot(n, key), 0.0) +
                    vec3(0.13, 0.15, 0.19) * max(dot(n, fill), 0.0);
    float shine = max(dot(n, normalize(key + to_eye)), 0.0);
    for (int i = 0; i < 5; i++)
        shine *= shine;
    return sqrt(albedo * albedo * received + 0.06 * shine);
}

void main()
{
    vec4 surface = COLOR;
    surface.rgb *= mix(vec3(1.0), tint.rgb, MATERIAL);
#if TEXTURED
    vec4 texel = texture(picture, uv);
    surface *= vec4(texel.rgb, mix(1.0, texel.a, BLENDED));
#endif
#if LIT
    surface.rgb = min(light(surface.rgb), 1.0);
#endif
    result = vec4(surface.rgb * surface.a, surface.a);

    // Last, since derivatives are undefined once a neighbour has gone.
#if TEXTURED
    if (texel.a < CUTOFF)
        discard;
#endif
#if CUT && defined(GL_ES)
    for (int i = 0; i < 6; i++)
        if (dot(PLANE(i), world_position) < 0.0)
            discard;
#endif
}

#endif
