// Exact outline, step 4: the least cost down each column, which is the distance to the silhouette.
//
// A fragment does 4 rows, so that they share each fetch. It writes a byte for each, whose lowest
// bit says that the nearest part of the object is hidden. The other seven hold the ring's opacity
// from 0 to 95, or on the object 127 less the 62nds of the pixel that lie beyond its true edge.

BINDING(0) uniform usampler2D image0; // costs along rows
BINDING(1) uniform sampler2D image1;  // reach

ivec2 here; // results go to an atlas, so this is not the fragment's own position
ivec4 source; // the texels that hold the silhouette
ivec4 best = ivec4(1 << 30);

void consider(int dy)
{
    int y = here.y + dy, nearest_y = clamp(y, source.y, source.w - 1);
    ivec4 costs = ivec4(texelFetch(image0, ivec2(here.x, nearest_y), 0));
    ivec4 gap = 4 * (nearest_y - here.y) - ivec4(0, 1, 2, 3);
    for (int row = 0; row < 4; row++)
        best = min(best, costs[row] + 4096 * (gap + row) * (gap + row));
}

void main()
{
    here = ivec2(uv);
    source = unpack_area(data.xy);
    float width = uintBitsToFloat(data.z);
    bool smooth_edges = (data.w & SMOOTH) != 0u, occluded = (data.w & OCCLUDED) != 0u;

    // Deep inside the ring the exact distance is of no use, unless it decides the colour.
    float sure = max(width - 0.5, 0.0);
    int good_enough = occluded ? 0 : int(4096.0 * (sure * sure + 2.0 * width));

    consider(0);
    int dy = max(max(source.y - here.y, here.y - source.w + 1) + 1, 1);
    int last = (int(width) + 5) >> 2, worst;
    do {
        consider(dy);
        consider(-dy);
        worst = max(max(best.x, best.y), max(best.z, best.w));
    } while (++dy <= last && worst > max(4096 * (4 * dy - 3) * (4 * dy - 3), good_enough));

    vec4 reach = vec4((best >> 1 & 127) - 1) * (1.0 / 126.0);
    vec4 squared = vec4(best >> 8) / 16.0 + reach * (2.0 * width + reach) - (2.0 * width + 1.0);
    vec4 away = sqrt(max(squared, 0.0)) - reach;
    vec4 ring = smooth_edges ? clamp(width + 0.5 - away, 0.0, 1.0) : step(away, vec4(width));

    ivec2 home = clamp(here, source.xy, source.zw - 1);
    ivec4 code = ivec4(texelFetch(image1, home, 0) * (home == here ? 255.0 : 0.0) + 0.5);
    vec4 beyond = vec4(max(64 - (code >> 1), 0)) * (min(width, 1.0) * 62.0 / 126.0);
    vec4 level = mix(95.0 * ring, 127.0 - beyond, greaterThan(code, ivec4(0)));
    result = vec4(2 * ivec4(level + 0.5) + (best & 1)) * (1.0 / 255.0);
}
