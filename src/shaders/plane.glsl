// A plane in the world, whose depth is linear on the screen: params[1] is its slope along x and y,
// and params[2] a pixel and the depth there. What is nearer than the near plane counts as on it.

void main()
{
#ifdef RUNS
    if (!in_run())
        discard;
#endif
    float depth = params[2].z + dot(params[1].xy, gl_FragCoord.xy - params[2].xy);
    gl_FragDepth = clamp(depth, 0.0, 1.0);
#ifndef NO_COLOR
    result = params[0];
#endif
}
