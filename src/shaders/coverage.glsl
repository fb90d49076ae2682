// Arithmetic on images of coverage, for masks that the CPU cannot work out.

BINDING(0) uniform sampler2D image0;

#if defined(MATTE)

// The host's draws over white (image0) and over black (image1) differ by what they let through.
// Unlike the alpha channel, this does not depend on how the host blends alpha.
BINDING(1) uniform sampler2D image1;

float coverage()
{
    float opacity = 1.0 - (texelFetch(image0, PIXEL, 0).g - texelFetch(image1, PIXEL, 0).g);
    return params[0].x > 0.0 ? step(0.5, opacity) : opacity;
}

#elif defined(BLUR)

// Along params[0].xy, a parabola params[0].z wide, which turns a straight edge into a smoothstep.
float coverage()
{
    ivec4 valid = unpack_area(data.xy);
    float width = params[0].z, sum = 0.0, before = 0.0;
    int reach = int(ceil(0.5 * width - 0.5));
    for (int i = -reach; i <= reach; i++) {
        float until = smoothstep(-0.5 * width, 0.5 * width, float(i) + 0.5);
        ivec2 at = clamp(PIXEL + i * ivec2(params[0].xy), valid.xy, valid.zw - 1);
        sum += (until - before) * texelFetch(image0, at, 0).r;
        before = until;
    }
    return sum;
}

#else

// A copy, negated if params[0].x is 1.
float coverage()
{
    return abs(params[0].x - texelFetch(image0, ivec2(uv), 0).r);
}

#endif

void main()
{
    result = vec4(coverage());
}
