#include "base/matrix.h"

#include <math.h>
#include <string.h>

plane_map fski_map_compose(const plane_map *outer, const plane_map *inner)
{
    plane_map result;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            result.m[row][column] = outer->m[row][0] * inner->m[0][column] +
                                    outer->m[row][1] * inner->m[1][column] +
                                    outer->m[row][2] * inner->m[2][column];
    return result;
}

static double cofactor(const plane_map *map, int row, int column)
{
    const int r1 = (row + 1) % 3, r2 = (row + 2) % 3, c1 = (column + 1) % 3, c2 = (column + 2) % 3;
    return map->m[r1][c1] * map->m[r2][c2] - map->m[r1][c2] * map->m[r2][c1];
}

bool fski_map_invert(const plane_map *map, plane_map *inverse)
{
    double determinant = 0;
    for (int column = 0; column < 3; column++)
        determinant += map->m[0][column] * cofactor(map, 0, column);
    if (!isnormal(determinant))
        return false;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            inverse->m[j][i] = cofactor(map, i, j) / determinant;
    return true;
}

bool fski_floats_finite(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

void fski_mat4_identity(float out[16])
{
    for (int i = 0; i < 16; i++)
        out[i] = i % 5 == 0 ? 1.0f : 0.0f;
}

void fski_mat4_multiply(const float a[16], const float b[16], float out[16])
{
    float product[16];
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++) {
            double sum = 0;
            for (int i = 0; i < 4; i++)
                sum += (double)a[4 * i + row] * b[4 * column + i];
            product[4 * column + row] = (float)sum;
        }
    memcpy(out, product, sizeof product);
}
