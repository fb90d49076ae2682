// The jump flood: each pixel takes the nearest seed that any of nine pixels a jump away knows of.

uniform vec3 settings; // the target's size, then the jump or the outline's width

#ifdef VERTEX

layout(location = 0) in ivec4 instance_area;
flat out ivec4 area;

void main()
{
    area = instance_area;
    vec2 corner = mix(vec2(area.xy), vec2(area.zw), vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4(2.0 * corner / settings.xy - 1.0, 0.0, 1.0);
}

#else

const ivec2 NONE = ivec2(-16000);
flat in ivec4 area;

#ifdef SEED
uniform sampler2D image;
#define SEED_AT(p) (texelFetch(image, p, 0).r > 0.5 ? p : NONE)
#else
uniform highp isampler2D image;
#define SEED_AT(p) texelFetch(image, p, 0).xy
#endif

#if defined(SEED) || defined(JUMP)

out ivec2 nearest;

void main()
{
    ivec2 here = ivec2(gl_FragCoord.xy);
    int least = 0x7FFFFFFF;
#define TAP(i, j) { \
    ivec2 at = clamp(here + int(settings.z) * ivec2(i, j), area.xy, area.zw - 1); \
    ivec2 seed = SEED_AT(at), gap = seed - here; \
    int squared = gap.x * gap.x + gap.y * gap.y; \
    nearest = squared < least ? seed : nearest; \
    least = min(least, squared); }
    nearest = NONE;
    TAP(-1, -1) TAP(0, -1) TAP(1, -1) TAP(-1, 0) TAP(0, 0) TAP(1, 0) TAP(-1, 1) TAP(0, 1) TAP(1, 1)
}

#else

out vec4 color;

void main()
{
    ivec2 here = ivec2(gl_FragCoord.xy);
    float away = length(vec2(SEED_AT(here) - here));
    color = vec4(away > 0.0 ? clamp(settings.z + 1.0 - away, 0.0, 1.0) : 0.0);
}

#endif
#endif
