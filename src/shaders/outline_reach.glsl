// Exact outline, step 2: how far the true edge lies beyond the centre of each silhouette pixel.
//
// The silhouette is a staircase, and a step's length gives the slope of the edge that made it, as
// in Reshetov's morphological antialiasing. A fragment does 4 rows of one column, and writes a byte
// for each: 0 outside, else 2 * (1 + 126 * reach), plus 1 if the pixel is hidden.

BINDING(0) uniform usampler2D image0; // the packed silhouette, and params[0].x texels along, its visible part

const int SEARCH = 8; // pixels each way along an edge
const int SIDE = 255;

ivec4 body; // in columns and texel rows; the bits round it are other objects', or left over

// Four rows, shifted so that this column is bit SEARCH.
ivec4 window(int dy)
{
    int first = PIXEL.x - SEARCH, shift = first & 31, y = clamp(PIXEL.y + dy, body.y, body.w - 1);
    ivec2 words = clamp((first >> 5) + ivec2(0, 1), body.x >> 5, (body.z - 1) >> 5);
    uvec4 bits = texelFetch(image0, ivec2(words.x, y), 0) >> shift |
                 texelFetch(image0, ivec2(words.y, y), 0) << (31 - shift) << 1;
    return ivec4(bits & (y == PIXEL.y + dy ? columns_in(body, first) : 0u));
}

// `mask` has all its bits set, or none.
ivec4 select(ivec4 mask, ivec4 if_set, ivec4 if_clear)
{
    return (if_set & mask) | (if_clear & ~mask);
}

ivec4 exponent(ivec4 bits)
{
    return (floatBitsToInt(vec4(bits)) >> 23) - 127;
}

// For five parallel lines of bits with the pixel at bit SEARCH of the middle one: its reach across
// them, which is a half unless exactly one side is open.
vec4 reach_across(ivec4 a, ivec4 b, ivec4 own, ivec4 d, ivec4 e)
{
    ivec4 b_shut = b << (31 - SEARCH) >> 31, d_shut = d << (31 - SEARCH) >> 31;
    ivec4 outer = select(b_shut, d, b), outermost = select(b_shut, e, a), inner = select(b_shut, b, d);

    ivec4 ends = ~own | outer, later = (ends >> (SEARCH + 1) & SIDE) | (SIDE + 1);
    ivec4 after = exponent(later & -later), before = SEARCH - exponent((ends & SIDE) << 1 | 1);
    ivec4 nearest = min(before, after);
    ivec4 end_bit = SEARCH + clamp(before - after, -1, 1) * (nearest + 1);

    // A step is one pixel high. A higher one is a corner, which says nothing about this edge.
    ivec4 rise = ((outer & ~outermost) >> end_bit & 1) - ((~own & ~outer & inner) >> end_bit & 1);
    vec4 run = vec4(before + after + 1);
    vec4 reach = 0.5 * (run + vec4(rise * (before + after - 2 * nearest))) *
                 inversesqrt(run * run + step(run, vec4(SEARCH - 1)));
    return mix(vec4(0.5), reach, notEqual(b_shut, d_shut));
}

// The five columns round this one, from each of four rows, a row to a byte.
int near_columns(ivec4 rows)
{
    ivec4 bytes = (rows >> (SEARCH - 2) & 31) << ivec4(0, 8, 16, 24);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

// One of those columns, as four bits. The product gathers them at the top.
int column_of(int bytes, int column)
{
    return int(uint(bytes >> column & 0x01010101) * 0x10204080u >> 28);
}

// One side of Sobel's kernel: three bits of a line, with the middle one twice.
ivec4 weigh(ivec4 line)
{
    return ivec4(0x43213210) >> ((line >> (SEARCH - 3)) & 28) & 7;
}

vec4 edge_reach(ivec4 below, ivec4 own, ivec4 above)
{
    int bytes[5] = int[](near_columns(window(-2)), near_columns(below), near_columns(own),
                         near_columns(above), near_columns(window(2)));
    ivec4 columns[5];
    for (int i = 0; i < 5; i++)
        columns[i] = ivec4(column_of(bytes[0], i) | column_of(bytes[1], i) << 4 |
                           column_of(bytes[2], i) << 8 | column_of(bytes[3], i) << 12 |
                           column_of(bytes[4], i) << 16) >> ivec4(0, 1, 2, 3);
    ivec4 under = ivec4(below.w, own.xyz), over = ivec4(own.yzw, above.x);
    ivec4 upright =
        (abs(weigh(under) - weigh(over)) - abs(weigh(columns[1]) - weigh(columns[3]))) >> 31;
    return reach_across(select(upright, columns[0], ivec4(below.zw, own.xy)),
                        select(upright, columns[1], under), select(upright, columns[2], own),
                        select(upright, columns[3], over),
                        select(upright, columns[4], ivec4(own.zw, above.xy)));
}

// Against a multisampled depth buffer a lone pixel can fail its own depth, so its neighbours vote.
ivec4 is_hidden(bool votes)
{
    uvec4 visible = texelFetch(image0, ivec2((PIXEL.x >> 5) + int(params[0].x), PIXEL.y), 0);
    uvec4 near = visible | visible.yzwz | visible.yxyz;
    return ivec4(~(votes ? near | near << 1 | near >> 1 : visible) >> (PIXEL.x & 31) & 1u);
}

void main()
{
    body = unpack_area(data.xy);
    ivec4 below = window(-1), own = window(0), above = window(1);
    ivec4 inside = own >> SEARCH & 1;
    ivec4 enclosed = own >> 1 & own << 1 & ivec4(below.w, own.xyz) & ivec4(own.yzw, above.x);

    vec4 reach = vec4(0.5);
    if ((data.w & SMOOTH) != 0u && (inside & ~(enclosed >> SEARCH)) != ivec4(0))
        reach = edge_reach(below, own, above);
    ivec4 hidden = (data.w & OCCLUDED) != 0u ? is_hidden((data.w & VOTES) != 0u) : ivec4(0);
    result = vec4((2 * ivec4(1.5 + 126.0 * reach) + hidden) & -inside) * (1.0 / 255.0);
}
