// Exact outline, step 1: packs the silhouette into bits, 32 columns by 4 rows in each texel.

uniform sampler2D image0; // red where the object is

void main()
{
    ivec2 corner = PIXEL * ivec2(32, 4);
    uvec4 rows = uvec4(0);
    for (int x = 0; x < 32; x++) {
        vec4 column = vec4(texelFetch(image0, corner + ivec2(x, 0), 0).r,
                           texelFetch(image0, corner + ivec2(x, 1), 0).r,
                           texelFetch(image0, corner + ivec2(x, 2), 0).r,
                           texelFetch(image0, corner + ivec2(x, 3), 0).r);
        rows |= uvec4(ivec4(column + 0.5)) << x;
    }
    result = rows;
}
