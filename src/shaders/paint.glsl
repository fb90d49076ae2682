// One flat colour.

void main()
{
    result = params[0];
}
