/*
 * Memory for the loader's tables and for modules.
 *
 * amd64 and aarch64 set module_map aside next to the kernel. On 32-bit ARM it
 * is all of kernel_map, whose first addresses, the only ones from which a
 * branch reaches the kernel, belong to kmem_arena. So we borrow from there.
 */
#include <sys/param.h>
#include <sys/kmem.h>

#include <uvm/uvm_extern.h>

#include "kobj_port.h"

/* To wait for more than this part of memory may be to wait for ever. */
#define LARGE_PART 32

extern struct vm_map *module_map;

void *
kld_netbsd_alloc(void *cookie __unused, size_t size)
{
	bool large = size / PAGE_SIZE >= (size_t)physmem / LARGE_PART;

	return kmem_alloc(size, large ? KM_NOSLEEP : KM_SLEEP);
}

void
kld_netbsd_free(void *cookie __unused, void *memory, size_t size)
{
	kmem_free(memory, size);
}

/* Have the loader ask for memory in reach, unless module_map is that. */
void
kld_netbsd_wish(struct kld_port *port)
{
	struct kld_definition start, end;

	if (module_map == kernel_map &&
	    kld_netbsd_resolve(NULL, "kernel_text", &start) &&
	    kld_netbsd_resolve(NULL, "_end", &end)) {
		port->text_start = start.address;
		port->text_end = end.address;
	}
}

/*
 * uvm cannot be told a range of addresses, but it can be given an arena that
 * holds no others. It would take a single page from the direct map instead.
 */
static vaddr_t
borrow(struct kobj_image *image, vsize_t size, vaddr_t low, vaddr_t high)
{
	vmem_addr_t address;

	if (size == PAGE_SIZE ||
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

int
kld_netbsd_map(void *cookie, struct kld_memory *memory, kld_addr_t low,
    kld_addr_t high)
{
	vsize_t size = round_page(memory->size);

	if (low == 0 && high == ~(kld_addr_t)0)
		memory->address = uvm_km_alloc(module_map, size, 0,
		    UVM_KMF_WIRED | UVM_KMF_CANFAIL);
	else
		memory->address = borrow(cookie, size, low, high);
	memory->bytes = (unsigned char *)memory->address;
	return memory->address == 0 ? ENOMEM : 0;
}

void
kld_netbsd_unmap(void *cookie, const struct kld_memory *memory)
{
	struct kobj_image *image = cookie;
	vsize_t size = round_page(memory->size);

	if (image->arena == NULL) {
		uvm_km_free(module_map, memory->address, size, UVM_KMF_WIRED);
		return;
	}
	uvm_km_kmem_free(image->arena, memory->address, size);
	vmem_destroy(image->arena);
	image->arena = NULL;
	vmem_xfree(kmem_arena, memory->address, size);
}

/*
 * uvm_km_protect() cannot add the right to execute, nor take it from writable
 * pages. Entering each page anew can, so none is ever writable and executable.
 */
int
kld_netbsd_protect(void *cookie __unused, const struct kld_memory *memory,
    enum kld_access access)
{
	vm_prot_t rights = VM_PROT_READ;

	if (access == KLD_READ_EXECUTE)
		rights |= VM_PROT_EXECUTE;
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
