/*
 * Memory for the loader's tables and for modules.
 *
 * amd64, aarch64 and sparc64 set module_map aside next to the kernel. Elsewhere
 * it is all of kernel_map, whose first addresses, the only ones from which a
 * branch may reach the kernel, belong to kmem_arena. So we borrow from there,
 * unless the kernel has a window with room in it.
 */
#include "opt_kld.h"

#include <sys/param.h>
#include <sys/kmem.h>

#include <uvm/uvm_extern.h>

#include "kobj_port.h"

#ifndef KLD_WINDOW
#define kld_netbsd_take_window(size, low, high) 0
#define kld_netbsd_give_back_window(memory)	false
#endif

/* To wait for more than this part of memory may be to wait for ever. */
#define LARGE_PART  32
/* No module may wire more than this part of memory. */
#define MODULE_PART 2

extern struct vm_map *module_map;

static void *
alloc_block(void *cookie __unused, size_t size)
{
	bool large = size / PAGE_SIZE >= (size_t)physmem / LARGE_PART;

	return kmem_alloc(size, large ? KM_NOSLEEP : KM_SLEEP);
}

static void
free_block(void *cookie __unused, void *memory, size_t size)
{
	kmem_free(memory, size);
}

/* This is for the port's own tables. A failure is printed. */
void *
kld_netbsd_alloc_table(const struct kobj_image *image, uint64_t size,
    const char *what)
{
	void *table = size <= image->port.limits.memory_size ?
	    alloc_block(NULL, (size_t)size) :
	    NULL;

	if (table == NULL)
		kld_print(&image->port,
		    "%s: no memory for the table of its %s\n",
		    image->ko.ko_name, what);
	return table;
}

/*
 * uvm cannot be told a range of addresses, but it can be given an arena that
 * holds no others. It would take a single page from the direct map instead.
 */
static vaddr_t
borrow(struct kobj_image *image, vsize_t size, vaddr_t low, vaddr_t high)
{
	vmem_addr_t address;

	if (size == (vsize_t)PAGE_SIZE ||
	    vmem_xalloc(kmem_arena, size, 0, 0, 0, low, high,
		VM_NOSLEEP | VM_BESTFIT, &address) != 0)
		return 0;
	/* These two sleep rather than fail. */
	image->arena = vmem_create("kobj", address, size, PAGE_SIZE, NULL, NULL,
	    NULL, 0, VM_SLEEP, IPL_NONE);
	(void)uvm_km_kmem_alloc(image->arena, size, VM_SLEEP | VM_BESTFIT,
	    &address);
	return address;
}

static int
map(void *cookie, struct kld_memory *memory, kld_addr_t low, kld_addr_t high)
{
	vsize_t size = round_page(memory->size);
	vaddr_t address;

	if (low == 0 && high == ~(kld_addr_t)0)
		address = uvm_km_alloc(module_map, size, 0,
		    UVM_KMF_WIRED | UVM_KMF_CANFAIL);
	else if ((address = kld_netbsd_take_window(size, low, high)) == 0)
		address = borrow(cookie, size, low, high);
	memory->address = address;
	memory->bytes = (unsigned char *)address;
	return address == 0 ? ENOMEM : 0;
}

static void
unmap(void *cookie, const struct kld_memory *memory)
{
	struct kobj_image *image = cookie;
	vsize_t size = round_page(memory->size);

	if (image->arena != NULL) {
		uvm_km_kmem_free(image->arena, memory->address, size);
		vmem_destroy(image->arena);
		image->arena = NULL;
		vmem_xfree(kmem_arena, memory->address, size);
	} else if (!kld_netbsd_give_back_window(memory)) {
		uvm_km_free(module_map, memory->address, size, UVM_KMF_WIRED);
	}
}

/*
 * uvm_km_protect() cannot add the right to execute, nor take it from writable
 * pages. Entering each page anew can, so none is ever writable and executable.
 */
int
kld_netbsd_set_rights(const struct kld_memory *memory, int rights)
{
	for (size_t done = 0; done < memory->size; done += PAGE_SIZE) {
		vaddr_t page = memory->address + done;
		paddr_t frame;

		if (!pmap_extract(pmap_kernel(), page, &frame))
			return EFAULT;
		pmap_kremove(page, PAGE_SIZE);
		pmap_kenter_pa(page, frame, rights, PMAP_KMPAGE);
	}
	pmap_update(pmap_kernel());
	return 0;
}

static int
protect(void *cookie __unused, const struct kld_memory *memory,
    enum kld_access access)
{
	return kld_netbsd_set_rights(memory,
	    VM_PROT_READ | (access == KLD_READ_EXECUTE ? VM_PROT_EXECUTE : 0));
}

void
kld_netbsd_supply_memory(struct kld_port *port)
{
	size_t limit = PAGE_SIZE *
	    MIN((size_t)physmem / MODULE_PART, KLD_MAX_MEMORY_SIZE / PAGE_SIZE);
	struct kld_definition start, end;

	port->alloc = alloc_block;
	port->free = free_block;
	port->map = map;
	port->unmap = unmap;
	port->protect = protect;
	port->page_size = PAGE_SIZE;
	port->limits.memory_size = limit;
	port->limits.order_size = MIN(limit, KLD_MAX_ORDER_SIZE);

	/* A module_map of its own is in reach already, and needs no range. */
	if (module_map == kernel_map &&
	    kld_netbsd_resolve(port->cookie, "kernel_text", &start) &&
	    kld_netbsd_resolve(port->cookie, "_end", &end)) {
		port->text_start = start.address;
		port->text_end = end.address;
	}
}
