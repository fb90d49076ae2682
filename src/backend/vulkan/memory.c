/* Device memory, and what each frame in flight streams through it. */
#include "backend/vulkan/backend.h"

#include <string.h>

enum {
    BLOCK_BYTES = 2 << 20,
    SETS_IN_A_BLOCK = 1024,
    MOST_BLOCKS = 512, /* in one frame */
    ALIGNMENT = 16,
};

bool fski_vk_allocate_memory(vk_backend *b, VkMemoryRequirements needs, VkMemoryPropertyFlags flags,
                             VkDeviceMemory *out)
{
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size};
    for (; info.memoryTypeIndex < b->memory.memoryTypeCount; info.memoryTypeIndex++)
        if (needs.memoryTypeBits >> info.memoryTypeIndex & 1 &&
            (b->memory.memoryTypes[info.memoryTypeIndex].propertyFlags & flags) == flags)
            return fski_vk_check(b, b->vk.AllocateMemory(b->device, &info, b->allocator, out),
                                 "memory");
    return fski_vk_check(b, VK_ERROR_FEATURE_NOT_PRESENT, "memory of the right type");
}

static void free_block(vk_backend *b, vk_block *block)
{
    b->vk.DestroyDescriptorPool(b->device, block->pool, b->allocator);
    b->vk.DestroyBuffer(b->device, block->buffer, b->allocator);
    b->vk.FreeMemory(b->device, block->memory, b->allocator);
    fsk_reallocate(&b->host, block, 0);
}

static bool fill_block(vk_backend *b, vk_block *block)
{
    const VkBufferCreateInfo buffer = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = block->size,
                                       VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                           VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
    const VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = SETS_IN_A_BLOCK, 1,
        &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 2 * SETS_IN_A_BLOCK}};
    if (!fski_vk_check(b, b->vk.CreateDescriptorPool(b->device, &pool, b->allocator, &block->pool),
                       "descriptors") ||
        !fski_vk_check(b, b->vk.CreateBuffer(b->device, &buffer, b->allocator, &block->buffer),
                       "a buffer"))
        return false;
    VkMemoryRequirements needs;
    b->vk.GetBufferMemoryRequirements(b->device, block->buffer, &needs);
    return fski_vk_allocate_memory(
               b, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
               &block->memory) &&
           fski_vk_check(b, b->vk.BindBufferMemory(b->device, block->buffer, block->memory, 0),
                         "a buffer") &&
           fski_vk_check(b,
                         b->vk.MapMemory(b->device, block->memory, 0, VK_WHOLE_SIZE, 0,
                                         (void **)&block->mapped),
                         "a mapping");
}

static vk_block *find_room(vk_backend *b, size_t bytes, uint32_t sets)
{
    vk_block **link = &b->slot->blocks;
    int count = 0;
    for (; *link; link = &(*link)->next, count++)
        if ((*link)->used + bytes <= (*link)->size && (*link)->sets_used + sets <= SETS_IN_A_BLOCK)
            return *link;
    if (count == MOST_BLOCKS) {
        fsk_report(
            b->k, FSK_ERROR_LIMIT,
            "one frame has streamed over a gigabyte; add one to fsk_vk_target.frame with each "
            "of the host's frames");
        return NULL;
    }
    vk_block *block = fski_vk_allocate(b, sizeof *block);
    if (!block)
        return NULL;
    block->size = (bytes / BLOCK_BYTES + 1) * (VkDeviceSize)BLOCK_BYTES;
    if (fill_block(b, block))
        return *link = block;
    free_block(b, block);
    return NULL;
}

bool fski_vk_stream(vk_backend *b, const void *bytes, size_t size, VkBuffer *buffer,
                    VkDeviceSize *offset)
{
    vk_block *block = find_room(b, size, 0);
    if (!block)
        return false;
    memcpy(block->mapped + block->used, bytes, size);
    *buffer = block->buffer;
    *offset = block->used;
    block->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return true;
}

VkDescriptorSet fski_vk_take_set(vk_backend *b)
{
    VkDescriptorSet set = VK_NULL_HANDLE;
    vk_block *block = find_room(b, 0, 1);
    if (!block)
        return set;
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                              block->pool, 1, &b->set_layout};
    block->sets_used++;
    fski_vk_check(b, b->vk.AllocateDescriptorSets(b->device, &info, &set), "a descriptor set");
    return set;
}

void fski_vk_recycle(vk_backend *b, vk_slot *slot)
{
    for (vk_block *block = slot->blocks; block; block = block->next) {
        if (block->sets_used > 0)
            b->vk.ResetDescriptorPool(b->device, block->pool, 0);
        block->used = block->sets_used = 0;
    }
    for (fsk_scratch *next; slot->retired; slot->retired = next) {
        next = slot->retired->next;
        fski_vk_free_scratch(b, slot->retired);
    }
}

void fski_vk_free_slot(vk_backend *b, vk_slot *slot)
{
    fski_vk_recycle(b, slot);
    for (vk_block *next; slot->blocks; slot->blocks = next) {
        next = slot->blocks->next;
        free_block(b, slot->blocks);
    }
}
