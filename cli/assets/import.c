/* Turns what assimp reads into a model. */
#include "assets/files.h"
#include "assets/model.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A blended texture's faintest texels are holes too, or leaves would be outlined as their cards. */
static const float FAINTEST_ALPHA = 0.1f;

typedef struct importer {
    const char *path;
    const struct aiScene *scene;
    model *out;
    model_part *materials; /* each as a part with no triangles yet */
    LIST(char *) texture_names;
} importer;

static float to_srgb(float linear)
{
    linear = glm_clamp_zo(linear);
    return linear < 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

/* ---- Materials ------------------------------------------------------------------------------- */

static bool decode_embedded(const struct aiTexture *texture, image *out)
{
    if (texture->mHeight == 0)
        return image_decode((const uint8_t *)texture->pcData, texture->mWidth, out);
    const size_t count = (size_t)texture->mWidth * texture->mHeight;
    *out = (image){(int)texture->mWidth, (int)texture->mHeight, allocate(count, 4)};
    for (size_t i = 0; i < count; i++) {
        const struct aiTexel t = texture->pcData[i];
        memcpy(out->pixels + 4 * i, (uint8_t[]){t.r, t.g, t.b, t.a}, 4);
    }
    return true;
}

/* glTF names files by URI. */
static void decode_percents(char *text)
{
    char *to = text;
    for (const char *from = text; *from; to++) {
        const bool escaped = *from == '%' && strspn(from + 1, "0123456789abcdefABCDEF") >= 2;
        *to = escaped ? (char)strtol((char[]){from[1], from[2], 0}, NULL, 16) : *from;
        from += escaped ? 3 : 1;
    }
    *to = '\0';
}

static bool read_texture(const importer *im, const char *name, image *out)
{
    for (unsigned i = 0; i < im->scene->mNumTextures; i++) {
        const struct aiTexture *texture = im->scene->mTextures[i];
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(name, texture->mFilename.data) == 0)
            return decode_embedded(texture, out);
    }
    char *path = path_beside(im->path, name);
    if (access(path, F_OK) != 0)
        decode_percents(path);
    /* Exporters often write the author's own folders. The file may still lie beside the model. */
    char *beside = path_beside(im->path, file_name(path));
    const bool ok =
        image_load(access(path, F_OK) != 0 && access(beside, F_OK) == 0 ? beside : path, out);
    free(beside);
    free(path);
    return ok;
}

static int find_texture(importer *im, const struct aiMaterial *material)
{
    struct aiString name;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(aiTextureType_BASE_COLOR, 0), &name) &&
        aiGetMaterialString(material, AI_MATKEY_TEXTURE(aiTextureType_DIFFUSE, 0), &name))
        return -1;
    for (size_t i = 0; i < im->texture_names.count; i++)
        if (strcmp(im->texture_names.items[i], name.data) == 0)
            return (int)i;
    image texture;
    if (!read_texture(im, name.data, &texture)) {
        say("warning: %s uses its base colour in place of the texture \"%s\": %s", im->path,
            name.data, failure());
        return -1;
    }
    LIST_ADD(im->texture_names, format_text("%s", name.data));
    LIST_ADD(im->out->textures, texture);
    return (int)im->out->textures.count - 1;
}

static float material_number(const struct aiMaterial *material, const char *key, float otherwise)
{
    aiGetMaterialFloatArray(material, key, 0, 0, &otherwise, NULL);
    return otherwise;
}

static model_part read_material(importer *im, const struct aiMaterial *material)
{
    struct aiString mode;
    const bool is_gltf = !aiGetMaterialString(material, "$mat.gltf.alphaMode", 0, 0, &mode);
    struct aiColor4D c = {0.8f, 0.8f, 0.8f, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &c);
    model_part part = {.color = {c.r, c.g, c.b, 1}, .texture = find_texture(im, material)};

    if (!is_gltf) {
        /* Many exporters write an opacity of 0, or a black colour, and mean nothing by it. */
        const float opacity = material_number(material, "$mat.opacity", 1);
        part.blended = opacity > 0 && opacity < 1;
        part.color[3] = part.blended ? opacity : 1;
        part.cutoff = 0.5f;
        if (part.texture >= 0 && c.r + c.g + c.b == 0)
            glm_vec3_one(part.color);
        return part;
    }
    for (int i = 0; i < 3; i++)
        part.color[i] = to_srgb(part.color[i]);
    if (strcmp(mode.data, "BLEND") == 0) {
        part.blended = true;
        part.color[3] = glm_clamp_zo(c.a);
        part.cutoff = FAINTEST_ALPHA;
    } else if (strcmp(mode.data, "MASK") == 0) {
        part.cutoff = material_number(material, "$mat.gltf.alphaCutoff", 0.5f) / fmaxf(c.a, 1e-6f);
    }
    return part;
}

/* ---- Geometry -------------------------------------------------------------------------------- */

#define XYZ(v) ((vec3){(v).x, (v).y, (v).z})

static void to_mat4(const struct aiMatrix4x4 *rows, mat4 out)
{
    memcpy(out, rows, sizeof(mat4));
    glm_mat4_transpose(out);
}

static void node_to_world(const struct aiNode *node, mat4 out)
{
    glm_mat4_identity(out);
    for (mat4 local; node; node = node->mParent) {
        to_mat4(&node->mTransformation, local);
        glm_mat4_mul(local, out, out);
    }
}

/* Adds one vertex of a mesh, moved by `transform` and scaled by `weight`, to what *to holds. */
static void add_weighted(const struct aiMesh *mesh, unsigned index, mat4 transform,
                         mat3 normal_transform, float weight, solid_vertex *to)
{
    vec3 moved;
    glm_mat4_mulv3(transform, XYZ(mesh->mVertices[index]), 1, moved);
    glm_vec3_muladds(moved, weight, to->position);
    if (!mesh->mNormals)
        return;
    glm_mat3_mulv(normal_transform, XYZ(mesh->mNormals[index]), moved);
    glm_vec3_scale(moved, 1 / fmaxf(glm_vec3_norm(moved), 1e-30f), moved);
    glm_vec3_muladds(moved, weight, to->normal);
}

static void normal_matrix(mat4 transform, mat3 out)
{
    glm_mat4_pick3t(transform, out);
    glm_mat3_inv(out, out);
}

/* A skinned mesh stands where its bones put it, and not where its node does. */
static void place_vertices(const struct aiMesh *mesh, mat4 world, solid_vertex *vertices)
{
    float *weights = allocate(mesh->mNumVertices, sizeof *weights);
    mat3 normals;
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        mat4 joint, offset;
        node_to_world(bone->mNode, joint);
        to_mat4(&bone->mOffsetMatrix, offset);
        glm_mat4_mul(joint, offset, joint);
        normal_matrix(joint, normals);
        for (unsigned i = 0; bone->mNode && i < bone->mNumWeights; i++) {
            const struct aiVertexWeight w = bone->mWeights[i];
            add_weighted(mesh, w.mVertexId, joint, normals, w.mWeight, &vertices[w.mVertexId]);
            weights[w.mVertexId] += w.mWeight;
        }
    }
    normal_matrix(world, normals);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (weights[i] > 0)
            glm_vec3_divs(vertices[i].position, weights[i], vertices[i].position);
        else
            add_weighted(mesh, i, world, normals, 1, &vertices[i]);
    }
    free(weights);
}

static bool add_vertices(importer *im, const struct aiMesh *mesh, mat4 world)
{
    model *out = im->out;
    LIST_RESERVE(out->vertices, mesh->mNumVertices);
    solid_vertex *vertices =
        memset(out->vertices.items + out->vertices.count, 0, mesh->mNumVertices * sizeof *vertices);
    out->vertices.count += mesh->mNumVertices;
    place_vertices(mesh, world, vertices);

    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        solid_vertex *v = &vertices[i];
        if (!(glm_vec3_norm_one(v->position) < 1e18f))
            return fail("a vertex is infinite, huge or not a number; repair the model");
        if (!glm_vec3_isvalid(v->normal))
            glm_vec3_zero(v->normal);
        if (mesh->mTextureCoords[0])
            glm_vec2(XYZ(mesh->mTextureCoords[0][i]), v->uv);
        const float *color = mesh->mColors[0] ? (const float *)&mesh->mColors[0][i] : GLM_VEC4_ONE;
        for (int channel = 0; channel < 4; channel++)
            v->color[channel] = (uint8_t)(255 * fminf(fmaxf(color[channel], 0), 1) + 0.5f);
    }
    return true;
}

static bool add_mesh(importer *im, const struct aiMesh *mesh, mat4 world, uint32_t node)
{
    model *out = im->out;
    if (out->indices.count / 3 + mesh->mNumFaces > MOST_MODEL_TRIANGLES)
        return fail("it has more than %d triangles; simplify it", MOST_MODEL_TRIANGLES);
    model_part part = im->materials[mesh->mMaterialIndex];
    part.node = node;
    part.first = (uint32_t)out->indices.count;
    if (!mesh->mTextureCoords[0])
        part.texture = -1;

    /* A mirroring transform turns faces inside out, unless their corners are swapped. */
    const bool mirrored = glm_mat4_det(world) < 0;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        for (unsigned i = 0; face->mNumIndices == 3 && i < 3; i++)
            LIST_ADD(out->indices,
                     (uint32_t)out->vertices.count + face->mIndices[mirrored ? 2 - i : i]);
    part.count = (uint32_t)out->indices.count - part.first;
    if (part.count == 0)
        return true;
    LIST_ADD(out->parts, part);
    return add_vertices(im, mesh, world);
}

static bool add_node(importer *im, const struct aiNode *node, int parent)
{
    const int index = (int)im->out->nodes.count;
    model_node named = {.parent = parent};
    snprintf(named.name, sizeof named.name, "%.*s", (int)sizeof named.name - 1, node->mName.data);
    LIST_ADD(im->out->nodes, named);

    mat4 world;
    node_to_world(node, world);
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (!add_mesh(im, im->scene->mMeshes[node->mMeshes[i]], world, (uint32_t)index))
            return false;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!add_node(im, node->mChildren[i], index))
            return false;
    return true;
}

static bool has_surface(const model *m)
{
    for (size_t i = 0; i < m->indices.count; i += 3) {
        vec3 sides[2], normal;
        for (size_t j = 0; j < 2; j++) {
            glm_vec3_sub(m->vertices.items[m->indices.items[i + j + 1]].position,
                         m->vertices.items[m->indices.items[i]].position, sides[j]);
        }
        glm_vec3_cross(sides[0], sides[1], normal);
        if (!glm_vec3_eq(normal, 0))
            return true;
    }
    return false;
}

/* The process ends after this, so assimp's scene is not freed. */
bool import_model(const char *path, model *out)
{
    if (!check_complete(path))
        return false;
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 50);
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           aiProcess_GenSmoothNormals | aiProcess_TransformUVCoords |
                           aiProcess_FlipUVs | aiProcess_PopulateArmatureData;
    importer im = {path, aiImportFileExWithProperties(path, steps, model_files(), settings), out};
    if (!im.scene)
        return fail("it is damaged, or not a glTF, OBJ, STL, FBX, Collada or PLY model (%s)",
                    aiGetErrorString());
    if (missing_materials())
        say("warning: %s is drawn grey, since its materials are missing; put %s beside it", path,
            missing_materials());

    im.materials = allocate(im.scene->mNumMaterials, sizeof *im.materials);
    for (unsigned i = 0; i < im.scene->mNumMaterials; i++)
        im.materials[i] = read_material(&im, im.scene->mMaterials[i]);
    const bool ok = add_node(&im, im.scene->mRootNode, -1);
    free(im.materials);
    return ok &&
           (has_surface(out) ||
            fail("it has no triangles with any area; export it as a mesh, not as points or lines"));
}
