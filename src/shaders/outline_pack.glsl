// Exact outline, step 1: packs the silhouette into bits, 32 columns by 4 rows in each texel.
// A second quad, with `data.x` set, packs only the pixels that are visible.

#ifdef STENCIL
BINDING(0) uniform usampler2D image0; // not 0 where the object is, and 255 where it is visible
#define IS_SET(at) (int(texelFetch(image0, at, 0).r) > (data.x == 0u ? 0 : 254))
#else
BINDING(0) uniform sampler2D image0; // the same in red
#define IS_SET(at) (texelFetch(image0, at, 0).r > (data.x == 0u ? 0.2 : 0.75))
#endif

void main()
{
    ivec2 corner = ivec2(uv) * ivec2(32, 4);
    uvec4 rows = uvec4(0);
    for (int x = 0; x < 32; x++) {
        bvec4 column = bvec4(IS_SET(corner + ivec2(x, 0)), IS_SET(corner + ivec2(x, 1)),
                             IS_SET(corner + ivec2(x, 2)), IS_SET(corner + ivec2(x, 3)));
        rows |= uvec4(column) << x;
    }
    result = rows;
}
