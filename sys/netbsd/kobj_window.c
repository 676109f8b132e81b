/*
 * options KLD_WINDOW: memory for modules inside an ARM kernel's own bss, where
 * a branch reaches the kernel's text.
 *
 * The kernel maps itself with pages of up to 16 MiB, whose rights cannot be
 * changed in part. So files.kobj has arm32_kernel_vm_init() map through us, and
 * we give the window small pages. A board that does not call it has no window.
 */
#include "opt_kld.h"

#include <sys/param.h>

#include <uvm/uvm_extern.h>

#include "kobj_port.h"

static unsigned char window[(vsize_t)KLD_WINDOW << 20] __aligned(PAGE_SIZE);
static bool has_small_pages;
static vmem_t *arena;

static bool
is_in_window(vaddr_t address)
{
	return address - (vaddr_t)window < sizeof(window);
}

vsize_t
kld_netbsd_map_chunk(vaddr_t l1_table, vaddr_t start, paddr_t frame,
    vsize_t size, int rights, int cache)
{
	vsize_t done = 0;

	while (done < size) {
		vaddr_t address = start + done;
		vsize_t part = size - done;

		if (is_in_window(address)) {
			part = PAGE_SIZE;
			has_small_pages = true;
		} else if (address < (vaddr_t)window) {
			part = MIN(part, (vaddr_t)window - address);
		}
		done += pmap_map_chunk(l1_table, address, frame + done, part,
		    rights, cache);
	}
	return done;
}

vaddr_t
kld_netbsd_take_window(vsize_t size, vaddr_t low, vaddr_t high)
{
	vmem_addr_t address;

	if (!has_small_pages)
		return 0;
	if (arena == NULL)
		arena = vmem_create("kobj window", (vaddr_t)window,
		    sizeof(window), PAGE_SIZE, NULL, NULL, NULL, 0, VM_SLEEP,
		    IPL_NONE);
	if (vmem_xalloc(arena, size, 0, 0, 0, low, high,
		VM_NOSLEEP | VM_BESTFIT, &address) != 0)
		return 0;
	return address;
}

bool
kld_netbsd_give_back_window(const struct kld_memory *memory)
{
	if (!is_in_window(memory->address))
		return false;
	(void)kld_netbsd_set_rights(memory, VM_PROT_READ | VM_PROT_WRITE);
	vmem_xfree(arena, memory->address, round_page(memory->size));
	return true;
}
