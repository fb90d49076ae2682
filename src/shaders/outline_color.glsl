// Exact outline, last step: colours the ring, or with a negative u the object. `data` holds the
// colours for visible and for hidden parts, and `uv` the position in the atlas.

uniform sampler2D image0;

void main()
{
    ivec2 at = ivec2(abs(uv));
    vec4 rows = texelFetch(image0, ivec2(at.x, at.y >> 2), 0);
    vec2 pair = (at.y & 2) == 0 ? rows.xy : rows.zw;
    int code = int(255.0 * ((at.y & 1) == 0 ? pair.x : pair.y) + 0.5);

    // On the object, the ring gets only the part of a pixel that lies beyond the true edge. Where
    // the stencil keeps it off the object sample by sample, params[0].x lets it have all.
    float level = float(code >> 1), beyond = (127.0 - level) / 62.0;
    float opacity = level > 95.0 ? max(beyond, params[0].x) : level / 95.0;
    if (uv.x < 0.0)
        opacity = level > 95.0 ? 1.0 - beyond : 0.0;
    if (opacity == 0.0)
        discard;
    result = opacity * unpack_color((code & 1) == 0 ? data.xy : data.zw);
}
