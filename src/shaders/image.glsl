// An image shape: as a stencil mark, or as coverage.
//
// The first three columns of `params` take a pixel to texture coordinates. Their last column holds
// the cutoff and whether to smooth, and `data` the part of the texture that counts.

BINDING(0) uniform sampler2D image0;

vec3 to_texture(vec2 pixel)
{
    vec3 p = vec3(pixel, 1.0);
    vec3 mapped = vec3(dot(params[0].xyz, p), dot(params[1].xyz, p), dot(params[2].xyz, p));
    return vec3(mapped.xy / mapped.z, mapped.z);
}

float alpha_at(vec2 pixel)
{
    return textureLod(image0, to_texture(pixel).xy, 0.0).a;
}

bool is_inside(vec2 pixel, float cutoff)
{
    vec3 at = to_texture(pixel);
    vec4 source = uintBitsToFloat(data);
    return at.z > 0.0 && all(greaterThanEqual(at.xy, source.xy)) &&
           all(lessThan(at.xy, source.zw)) && alpha_at(pixel) >= cutoff;
}

void main()
{
    vec2 pixel = gl_FragCoord.xy;
    float cutoff = params[0].w;
#ifdef NO_COLOR
    if (!is_inside(pixel, cutoff))
        discard;
#else
    // A lattice in which no two samples share a row or a column. With one, it is the centre.
    int count = params[1].w > 0.0 ? 34 : 1;
    float inside = 0.0;
    for (int i = 0; i < count; i++) {
        vec2 offset = (vec2(i, i * 13 % count) + 0.5) / float(count) - 0.5;
        inside += is_inside(pixel + offset, cutoff) ? 1.0 : 0.0;
    }
    result = vec4(inside / float(count) * (cutoff > 0.0 ? 1.0 : alpha_at(pixel)));
#endif
}
