// Exact outline, step 3: the nearest silhouette pixel in each row. A fragment does 4 rows.
//
// A pixel with reach r is within the width w of (dx, dy) if dx^2 + dy^2 <= (w + r)^2, that is if
// (dx^2 - 2 w r - r^2) + dy^2 <= w^2. So the part in brackets is all that the next step needs. It
// is written in 16ths, offset to stay positive, above the pixel's byte from the last step.

BINDING(0) uniform usampler2D image0; // the packed silhouette
BINDING(1) uniform sampler2D image1;  // reach

const float NONE = 400.0;

// The place of the one set bit, or of the highest if the next is clear, read from a float's
// exponent. 0 gives -127.
ivec4 place_of(uvec4 bits)
{
    ivec4 places = (floatBitsToInt(vec4(ivec4(bits))) >> 23 & 255) - 127;
    return places | (ivec4(bits) >> 31 & 31);
}

void main()
{
    ivec4 body = unpack_area(data.xy);
    float width = uintBitsToFloat(data.z);
    int x = PIXEL.x, home = x >> 5, limit = int(width) + 2;

    vec4 left = vec4(NONE), right = vec4(NONE);
    int i = clamp(x - limit, body.x, body.z - 1) >> 5, last = min(x + limit, body.z - 1) >> 5;
    do { // tested last, since software renderers run a body once more before they leave
        uvec4 bits = texelFetch(image0, ivec2(i, PIXEL.y), 0) & columns_in(body, 32 * i);
        uint from_here = i == home ? ~0u << (x & 31) : i > home ? ~0u : 0u;
        uvec4 later = bits & from_here, earlier = bits & ~from_here;
        ivec4 after = place_of(later & (~later + 1u)), before = place_of(earlier & ~(earlier >> 1));
        right = mix(min(right, vec4(32 * i + after - x)), right, lessThan(after, ivec4(0)));
        left = mix(vec4(x - 32 * i - before), left, lessThan(before, ivec4(0)));
    } while (++i <= last);

    vec4 dx = mix(right, -left, lessThan(left, right));
    ivec4 seed = clamp(x + ivec4(dx), body.x, body.z - 1);
    ivec4 code = ivec4(0.5 + 255.0 * vec4(texelFetch(image1, ivec2(seed.x, PIXEL.y), 0).x,
                                          texelFetch(image1, ivec2(seed.y, PIXEL.y), 0).y,
                                          texelFetch(image1, ivec2(seed.z, PIXEL.y), 0).z,
                                          texelFetch(image1, ivec2(seed.w, PIXEL.y), 0).w));
    vec4 reach = vec4((code >> 1) - 1) * (1.0 / 126.0);
    vec4 cost = dx * dx - reach * (2.0 * width + reach) + (2.0 * width + 1.0);
    result = uvec4(ivec4(16.0 * cost) << 8 | code);
}
