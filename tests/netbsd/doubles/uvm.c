/* uvm(9), vmem(9) and pmap(9), on mprotect(2). No map reuses an address. */
#include <sys/mman.h>

#include <atf-c.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "doubles.h"

#define SPACE_SIZE  (16UL << 20)
#define FRAME(page) ((page) ^ 0x5a5a000UL)

struct vm_map {
	unsigned char *start;
	size_t used;
};

struct vmem {
	vmem_addr_t start;
	size_t size, used;
	int blocks;
};

static _Alignas(PAGE_SIZE) unsigned char near[2][SPACE_SIZE];
static struct vm_map far_space, reserved_space = { near[0], 0 },
				kmem_space = { near[1], 0 };
static struct vmem the_kmem_arena;
static vaddr_t removed_page, first_small_page, last_small_page, mapped_end;
static bool update_is_due;

struct vm_map *kernel_map = &far_space, *module_map = &far_space,
	      *reserved_map = &reserved_space;
vmem_t *kmem_arena = &the_kmem_arena;
bool kmem_arena_is_full;
vsize_t bytes_mapped;

bool
is_near(vaddr_t address)
{
	return address - (vaddr_t)near < sizeof(near);
}

bool
is_borrowed(vaddr_t address)
{
	return address - (vaddr_t)kmem_space.start < SPACE_SIZE;
}

static vaddr_t
take(struct vm_map *map, size_t size)
{
	/* A large block of the heap is mapped far from the program. */
	if (map->start == NULL)
		map->start = aligned_alloc(PAGE_SIZE, SPACE_SIZE);
	ATF_REQUIRE(size % PAGE_SIZE == 0 && size <= SPACE_SIZE - map->used);
	map->used += size;
	return (vaddr_t)map->start + map->used - size;
}

static void
set_rights(vaddr_t start, size_t size, int rights)
{
	ATF_REQUIRE_EQ(0, mprotect((void *)start, size, rights));
}

static void
wire(vaddr_t start, size_t size)
{
	memset((void *)start, 0xa5, size);
	outstanding += (int)(size / PAGE_SIZE);
}

static void
unwire(vaddr_t start, size_t size)
{
	ATF_REQUIRE(!update_is_due);
	set_rights(start, size, PROT_NONE);
	outstanding -= (int)(size / PAGE_SIZE);
}

vaddr_t
uvm_km_alloc(struct vm_map *map, vsize_t size, vsize_t align, unsigned flags)
{
	vaddr_t start;

	ATF_REQUIRE(map == module_map && align == 0 && flags & UVM_KMF_WIRED);
	ATF_REQUIRE_MSG(flags & UVM_KMF_CANFAIL, "this could sleep for ever");
	if (step_fails())
		return 0;
	start = take(map, size);
	wire(start, size);
	return start;
}

void
uvm_km_free(struct vm_map *map, vaddr_t start, vsize_t size, unsigned flags)
{
	ATF_REQUIRE(start - (vaddr_t)map->start < map->used);
	ATF_REQUIRE_EQ(UVM_KMF_WIRED, flags);
	unwire(start, size);
}

int
uvm_km_kmem_alloc(vmem_t *arena, size_t size, unsigned flags,
    vmem_addr_t *start)
{
	ATF_REQUIRE(flags & VM_SLEEP && size == arena->size);
	ATF_REQUIRE_MSG(size > PAGE_SIZE, "this would be in the direct map");
	*start = arena->start;
	wire(*start, size);
	return 0;
}

void
uvm_km_kmem_free(vmem_t *arena, vmem_addr_t start, size_t size)
{
	ATF_REQUIRE_EQ(arena->start, start);
	unwire(start, size);
}

vmem_t *
vmem_create(const char *name, vmem_addr_t start, size_t size, size_t quantum,
    void *import, void *release, vmem_t *source, size_t cached, unsigned flags,
    int ipl)
{
	vmem_t *arena = kmem_alloc(sizeof(*arena), KM_SLEEP);

	ATF_REQUIRE(name != NULL && quantum == PAGE_SIZE && cached == 0);
	ATF_REQUIRE(import == NULL && release == NULL && source == NULL);
	ATF_REQUIRE(flags == VM_SLEEP && ipl == IPL_NONE);
	*arena = (vmem_t){ .start = start, .size = size };
	return arena;
}

void
vmem_destroy(vmem_t *arena)
{
	kmem_free(arena, sizeof(*arena));
}

int
vmem_xalloc(vmem_t *arena, size_t size, size_t align, size_t phase,
    size_t nocross, vmem_addr_t low, vmem_addr_t high, unsigned flags,
    vmem_addr_t *start)
{
	ATF_REQUIRE_EQ(0, align | phase | nocross);
	ATF_REQUIRE_MSG(flags & VM_NOSLEEP, "this could sleep for ever");
	*start = arena == kmem_arena ? take(&kmem_space, size) :
				       arena->start + arena->used;
	if (arena == kmem_arena ? kmem_arena_is_full :
				  size > arena->size - arena->used)
		return ENOMEM;
	if (*start < low || *start + size - 1 > high)
		return ENOMEM;
	arena->used += size;
	arena->blocks++;
	outstanding += (int)size;
	return 0;
}

void
vmem_xfree(vmem_t *arena, vmem_addr_t start, size_t size)
{
	ATF_REQUIRE(arena == kmem_arena ? is_borrowed(start) :
					  start - arena->start < arena->used);
	if (--arena->blocks == 0)
		arena->used = 0;
	outstanding -= (int)size;
}

bool
pmap_extract(struct pmap *pmap, vaddr_t page, paddr_t *frame)
{
	*frame = FRAME(page);
	return pmap == pmap_kernel() && page != removed_page;
}

void
pmap_kremove(vaddr_t page, vsize_t size)
{
	set_rights(page, size, PROT_NONE);
	removed_page = page;
}

void
pmap_kenter_pa(vaddr_t page, paddr_t frame, vm_prot_t rights, unsigned flags)
{
	ATF_REQUIRE(page == removed_page && frame == FRAME(page));
	ATF_REQUIRE_EQ(PMAP_KMPAGE, flags);
	set_rights(page, PAGE_SIZE,
	    (rights & VM_PROT_READ ? PROT_READ : 0) |
		(rights & VM_PROT_WRITE ? PROT_WRITE : 0) |
		(rights & VM_PROT_EXECUTE ? PROT_EXEC : 0));
	removed_page = 0;
	update_is_due = true;
}

void
pmap_update(struct pmap *pmap)
{
	ATF_REQUIRE(pmap == pmap_kernel());
	update_is_due = false;
}

/* Chunks must follow one another, in addresses and in frames. */
vsize_t
pmap_map_chunk(vaddr_t l1_table, vaddr_t start, paddr_t frame, vsize_t size,
    int rights, int cache)
{
	ATF_REQUIRE(bytes_mapped == 0 || start == mapped_end);
	ATF_REQUIRE_EQ(bytes_mapped, frame);
	ATF_REQUIRE(l1_table != 0 && rights != 0 && cache != 0);
	if (size == PAGE_SIZE) {
		last_small_page = start;
		if (first_small_page == 0)
			first_small_page = start;
	}
	mapped_end = start + size;
	bytes_mapped += size;
	return size;
}

bool
has_small_page(vaddr_t address)
{
	return address >= first_small_page &&
	    address < last_small_page + PAGE_SIZE;
}
