// Brings back what a target held before a mask's content was drawn, by one minus the coverage.
//
// Blending with one source cannot weigh by one alpha and write another, so colour and alpha then
// take a pass each.
// Depth and integers cannot be mixed: they come back where less than half is covered.

BINDING(0) uniform SAMPLER image0; // the snapshot

#if defined(RUNS)

float coverage()
{
    return in_run() ? 0.0 : 1.0;
}

#elif defined(MAP)

BINDING(1) uniform sampler2D image1;

float coverage()
{
    return texelFetch(image1, ivec2(uv), 0).r;
}

#else

// How much of a pixel lies inside a straight edge that its centre is `depth` inside of.
float area_inside(float depth, vec2 normal)
{
    float steep = max(normal.x, normal.y), shallow = max(min(normal.x, normal.y), 1e-4);
    float tip = max(0.5 * (steep + shallow) - abs(depth), 0.0);
    float lesser = tip < shallow ? tip * tip / (2.0 * steep * shallow) : 0.5 - abs(depth) / steep;
    return depth > 0.0 ? 1.0 - lesser : lesser;
}

// One corner of a box. `uv` is how far the pixel is outside its two sides.
float coverage()
{
    float radius = uintBitsToFloat(data.x), feather = uintBitsToFloat(data.y);
    vec2 from_center = max(uv + radius, 1e-4);
    float reach = length(from_center);

    vec3 ramps = clamp(0.5 - vec3(uv, reach - radius) / max(feather, 1.0), 0.0, 1.0);
    if (feather > 0.0)
        ramps = smoothstep(0.0, 1.0, ramps);
    else
        ramps.z = area_inside(radius - reach - 1.0 / (24.0 * max(radius, 1.0)), from_center / reach);
    bool on_arc = min(from_center.x, from_center.y) > 1e-4;
    return min(ramps.x * ramps.y, on_arc ? ramps.z : 1.0);
}

#endif

void main()
{
    // params[0] is the snapshot's offset, and a bias for depth.
    float lost = 1.0 - coverage();
    TEXEL saved = texelFetch(image0, PIXEL + ivec2(params[0].xy), 0);
#if defined(DEPTH)
    if (lost <= 0.5)
        discard;
    gl_FragDepth = saved.r + params[0].z;
#elif defined(RUNS) || defined(UNSIGNED) || defined(SIGNED)
    if (lost <= 0.5)
        discard;
    result = saved;
#else
    if (lost <= 0.0)
        discard;
#if defined(DUAL)
    result = saved;
    weight = vec4(lost);
#elif defined(ALPHA)
    result = vec4(0.0, 0.0, 0.0, saved.a * lost);
#else
    result = vec4(saved.rgb, lost);
#endif
#endif
}
