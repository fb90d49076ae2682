// Exact outline, step 2: how far the true edge lies beyond the centre of each silhouette pixel.
//
// The silhouette is a staircase, and a step's length gives the slope of the edge that made it, as
// in Reshetov's morphological antialiasing. A fragment does 4 rows of one column, and writes a byte
// for each: 0 outside, else 2 * (1 + 126 * reach), plus 1 if the pixel is hidden.

uniform usampler2D image0; // the packed silhouette
uniform sampler2D image1;  // green where the object is visible

const int SEARCH = 8; // pixels each way along an edge
const uint SIDE = 255u;

ivec4 packed_area;

uvec4 word(ivec2 at)
{
    bool valid = all(greaterThanEqual(at, packed_area.xy)) && all(lessThan(at, packed_area.zw));
    return valid ? texelFetch(image0, clamp(at, packed_area.xy, packed_area.zw - 1), 0) : uvec4(0);
}

// Four rows, shifted so that this column is bit SEARCH.
uvec4 window(int dy)
{
    int first = PIXEL.x - SEARCH, shift = first & 31;
    ivec2 at = ivec2(first >> 5, PIXEL.y + dy);
    return (word(at) >> shift) | (word(at + ivec2(1, 0)) << (31 - shift) << 1);
}

uvec4 select(uvec4 flag, uvec4 if_one, uvec4 if_zero)
{
    return if_zero ^ ((if_one ^ if_zero) & (~flag + 1u));
}

// For five parallel lines of bits with the pixel at bit SEARCH of the middle one: its reach across
// them, and the length of its step, which is 0 unless exactly one side is open.
vec4 reach_across(uvec4 a, uvec4 b, uvec4 own, uvec4 d, uvec4 e, out vec4 step_length)
{
    uvec4 b_open = ~b >> SEARCH & 1u, d_open = ~d >> SEARCH & 1u;
    uvec4 outer = select(b_open, b, d), outermost = select(b_open, a, e);
    uvec4 inner = select(b_open, d, b);

    uvec4 ends = ~own | outer;
    ivec4 after = lowest_bit((ends >> (SEARCH + 1) & SIDE) | (SIDE + 1u));
    ivec4 before = SEARCH - highest_bit((ends & SIDE) << 1 | 1u);
    ivec4 nearest = min(before, after), side = sign(before - after);
    uvec4 end_bit = uvec4(SEARCH + side * (nearest + 1));

    // A step is one pixel high. A higher one is a corner, which says nothing about this edge.
    vec4 rise = vec4((outer & ~outermost) >> end_bit & 1u) -
                vec4((~own & ~outer & inner) >> end_bit & 1u);
    vec4 run = vec4(before + after + 1);
    step_length = run * vec4(b_open ^ d_open);
    vec4 reach = 0.5 + 0.5 * rise * (1.0 - vec4(2 * nearest + 1) / run);
    return reach * mix(vec4(1.0), run * inversesqrt(run * run + 1.0), lessThan(run, vec4(SEARCH)));
}

uint gather(uvec4 rows, int bit)
{
    uvec4 bits = (rows >> bit & 1u) << uvec4(0, 1, 2, 3);
    return bits.x | bits.y | bits.z | bits.w;
}

vec4 edge_reach(uvec4 below, uvec4 own, uvec4 above)
{
    uvec4 lowest = window(-2), highest = window(2), columns[5];
    for (int i = 0; i < 5; i++) {
        int bit = SEARCH - 2 + i;
        uint column = gather(lowest, bit) | gather(below, bit) << 4 | gather(own, bit) << 8 |
                      gather(above, bit) << 12 | gather(highest, bit) << 16;
        columns[i] = uvec4(column) >> uvec4(0, 1, 2, 3);
    }
    vec4 level_length, upright_length;
    vec4 level = reach_across(uvec4(below.zw, own.xy), uvec4(below.w, own.xyz), own,
                              uvec4(own.yzw, above.x), uvec4(own.zw, above.xy), level_length);
    vec4 upright =
        reach_across(columns[0], columns[1], columns[2], columns[3], columns[4], upright_length);
    vec4 reach = mix(upright, level, greaterThanEqual(level_length, upright_length));
    return mix(vec4(0.5), reach, greaterThan(level_length + upright_length, vec4(0.0)));
}

// Against a multisampled depth buffer a lone pixel can fail its own depth, so its neighbours vote.
vec4 visibility(int taps)
{
    vec4 visible = vec4(taps == 0 ? 1.0 : 0.0);
    ivec4 area = packed_area * ivec4(32, 4, 32, 4);
    for (int i = 0; i < taps; i++) {
        ivec2 offset = i == 0 ? ivec2(0) : ivec2(i & 1, (i >> 1) & 1) * 2 - 1;
        for (int row = 0; row < 4; row++) {
            ivec2 at = clamp(PIXEL * ivec2(1, 4) + ivec2(0, row) + offset, area.xy, area.zw - 1);
            visible[row] = max(visible[row], texelFetch(image1, at, 0).g);
        }
    }
    return visible;
}

void main()
{
    packed_area = unpack_area(data.xy);
    bool smooth_edges = (data.w & 1u) != 0u;
    uvec4 below = window(-1), own = window(0), above = window(1);
    uvec4 inside = own >> SEARCH & 1u;
    uvec4 enclosed = (own >> 1 & own << 1 & uvec4(below.w, own.xyz) & uvec4(own.yzw, above.x));
    bool at_edge = any(notEqual(inside & ~(enclosed >> SEARCH), uvec4(0)));

    // A loop, because software renderers run both sides of an `if` and do leave loops early.
    vec4 reach = vec4(0.5);
    for (int pending = at_edge && smooth_edges ? int(data.w & 1u) : 0; pending > 0; pending--)
        reach = edge_reach(below, own, above);

    vec4 hidden = 1.0 - visibility(int(data.w >> 1));
    result = vec4(inside) * (2.0 * (1.0 + round(126.0 * reach)) + hidden) / 255.0;
}
