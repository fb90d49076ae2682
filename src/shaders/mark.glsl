// Touches only the stencil: everywhere, or in the triangle's runs.

void main()
{
#ifdef RUNS
    if (!in_run())
        discard;
#endif
}
