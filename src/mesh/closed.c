/* Finds the shells of a mesh that enclose something.
 *
 * Triangles that are alone together on an edge join into a patch, and agree on a winding. A patch
 * is closed if it goes along each edge as often one way as the other. Failing that, as where solids
 * share an edge or a face, patches that meet may be closed together. */
#include "mesh/weld.h"
#include "shape/store.h"

/* A union-find forest of triangles, in which each knows whether it winds against its parent. */
typedef struct member {
    uint32_t parent;
    bool reversed;
    bool open;       /* these two are a root's */
    int32_t balance; /* along the edge at hand, or at the end, of triangles as they were given */
} member;

static uint32_t root_of(member *all, uint32_t at, bool *reversed)
{
    *reversed = false;
    for (; all[at].parent != at; at = all[at].parent) {
        const member up = all[all[at].parent]; /* halves the path */
        all[at].reversed ^= up.reversed;
        all[at].parent = up.parent;
        *reversed ^= all[at].reversed;
    }
    return at;
}

/* A side's patch, and whether it runs up the vertex numbers once it is wound as that is. */
static uint32_t patch_of(const welded_mesh *m, member *all, keyed side, bool *rises)
{
    const uint32_t root = root_of(all, side.index / 3, rises);
    *rises ^= m->corners[side.index] < corner_after(m, side.index, 1);
    return root;
}

static void join_pairs(const welded_mesh *m, member *all)
{
    for (size_t first = 0, count; first < m->corner_count; first += count) {
        bool rises[2];
        if ((count = fski_edge_sides(m, first)) != 2)
            continue;
        const uint32_t a = patch_of(m, all, m->sides[first], &rises[0]);
        const uint32_t b = patch_of(m, all, m->sides[first + 1], &rises[1]);
        if (a != b)
            all[a > b ? a : b] = (member){a > b ? b : a, rises[0] == rises[1]};
    }
}

static void find_open(const welded_mesh *m, member *all)
{
    for (size_t first = 0, count; first < m->corner_count; first += count) {
        bool rises;
        count = fski_edge_sides(m, first);
        for (size_t i = first; i < first + count; i++) {
            member *patch = &all[patch_of(m, all, m->sides[i], &rises)];
            patch->balance += rises ? 1 : -1;
        }
        for (size_t i = first; i < first + count; i++) {
            member *patch = &all[patch_of(m, all, m->sides[i], &rises)];
            patch->open |= patch->balance != 0;
            patch->balance = 0;
        }
    }
}

/* Each patch takes the winding that most of its triangles were given, so a cavity stays one. */
static void orient(welded_mesh *m, member *all, bool *reversed)
{
    const uint32_t count = (uint32_t)m->corner_count / 3;
    for (uint32_t i = 0; i < count; i++) {
        member *patch = &all[root_of(all, i, &reversed[i])];
        patch->balance += reversed[i] ? -1 : 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        bool ignored;
        reversed[i] ^= all[root_of(all, i, &ignored)].balance < 0;
    }
}

/* Open patches that meet become one shell, in which each triangle keeps its winding. */
static void join_open(const welded_mesh *m, member *all, const bool *reversed, bool *open)
{
    const uint32_t triangles = (uint32_t)m->corner_count / 3;
    bool ignored;
    for (uint32_t i = 0; i < triangles; i++)
        open[i] = all[root_of(all, i, &ignored)].open;
    for (uint32_t i = 0; i < triangles; i++)
        all[i] = (member){i};
    for (size_t first = 0, count; first < m->corner_count; first += count) {
        uint32_t shell = UINT32_MAX;
        int balance = 0;
        count = fski_edge_sides(m, first);
        for (size_t i = first; i < first + count; i++) {
            bool rises;
            const uint32_t triangle = m->sides[i].index / 3,
                           own = patch_of(m, all, m->sides[i], &rises);
            if (!open[triangle])
                continue;
            balance += rises != reversed[triangle] ? 1 : -1;
            shell = shell == UINT32_MAX ? own : shell;
            all[own].parent = shell;
            all[shell].open |= all[own].open;
        }
        if (balance != 0)
            all[shell].open = true;
    }
}

static size_t write_closed(welded_mesh *m, arena *memory, uint32_t *indices)
{
    const size_t triangles = m->corner_count / 3;
    member *all = TAKE(memory, member, triangles);
    bool *reversed = TAKE(memory, bool, 2 * triangles);
    if (!all || !reversed)
        return 0;
    for (uint32_t i = 0; i < triangles; i++)
        all[i] = (member){i};
    join_pairs(m, all);
    find_open(m, all);
    orient(m, all, reversed);
    join_open(m, all, reversed, reversed + triangles);

    size_t written = 0;
    for (uint32_t i = 0; i < triangles; i++) {
        bool ignored;
        for (size_t j = 0; j < 3 && !all[root_of(all, i, &ignored)].open; j++)
            indices[written++] = m->corners[3 * (size_t)i + (reversed[i] ? 2 - j : j)];
    }
    return written;
}

size_t fsk_closed_triangles(fsk_context *k, const fsk_mesh *mesh, uint32_t *indices)
{
    arena memory = {store_of(k)->lib};
    welded_mesh welded;
    size_t written = 0;
    if (!indices)
        fski_fail(memory.lib, FSK_ERROR_ARGUMENT,
                  "fsk_closed_triangles needs room for the indices");
    else if (fski_weld(mesh, "fsk_closed_triangles", &memory, &welded))
        written = write_closed(&welded, &memory, indices);
    fski_free_arena(&memory);
    return written;
}
