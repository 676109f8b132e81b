/* Three-level page tables over 4 GiB, the caches, and BTI. */
#include <sys/systm.h>

#include "cpu.h"

#define BLOCK_BYTES   0x200000UL
#define TABLE_ENTRIES 512UL

#define TABLE	     0x003UL
#define PAGE_CACHED  0x703UL /* attribute 0, shared, accessed */
#define DEVICE_BLOCK 0x405UL /* attribute 1, accessed */
#define NO_WRITE     (1UL << 7)
#define GUARDED	     (1UL << 50)
#define NO_EXECUTE   (3UL << 53)

#define ATTRIBUTES  0x00ffU /* write-back memory, then devices */
#define TRANSLATION 0x803520U /* 32 bits, cached walks, no upper half */
#define CONTROL_ON  0x81005U /* the MMU, the caches, no writable code */

static _Alignas(4096) uint64_t gigabytes[4];
static _Alignas(4096) uint64_t blocks[2 * TABLE_ENTRIES];
static _Alignas(4096) uint64_t pages[RAM_SIZE / PAGE_BYTES];

static size_t
page_of(kld_addr_t address)
{
	return (address - (kld_addr_t)ram_start) % FAR_DISTANCE / PAGE_BYTES;
}

static void
invalidate_tlb(void)
{
	__asm__ volatile("dsb ishst; tlbi vmalle1; dsb ish; isb"
			 :
			 :
			 : "memory");
}

void
machine_protect(kld_addr_t address, size_t size, enum page_access access)
{
	static const uint64_t bits[] = {
		[PAGE_DATA] = PAGE_CACHED | NO_EXECUTE,
		[PAGE_RODATA] = PAGE_CACHED | NO_EXECUTE | NO_WRITE,
		[PAGE_TEXT] = PAGE_CACHED | NO_WRITE,
	};
	size_t first = page_of(address);

	for (size_t i = first; i < first + size / PAGE_BYTES; i++)
		pages[i] = ((kld_addr_t)ram_start + i * PAGE_BYTES) |
		    bits[access];
	invalidate_tlb();
}

void
machine_sync(kld_addr_t address, size_t size)
{
	kld_addr_t line_size = 4UL << (READ_REGISTER(ctr_el0) >> 16 & 0xf);

	for (kld_addr_t line = address & -line_size; line < address + size;
	     line += line_size)
		__asm__ volatile("dc cvau, %0" : : "r"(line) : "memory");
	__asm__ volatile("dsb ish; ic iallu; dsb ish; isb" : : : "memory");
}

/* The module's note says whether all of its code has landing pads. */
static bool
is_built_for_bti(const struct kld_object *object)
{
	enum { NOTE_HEADER = 16, FEATURE_BTI = 1 };
	const uint32_t features_type = 0xc0000000;
	struct {
		uint32_t type, size, value;
	} property;
	struct kld_memory note;

	if (!kld_find_section(object, ".note.gnu.property", &note))
		return false;
	for (size_t at = NOTE_HEADER; at + sizeof(property) <= note.size;
	     at += 8 + (property.size + 7UL) / 8 * 8) {
		memcpy(&property, note.bytes + at, sizeof(property));
		if (property.type == features_type)
			return property.value & FEATURE_BTI;
	}
	return false;
}

void
machine_harden(const struct kld_object *object)
{
	bool has_bti = (READ_REGISTER(id_aa64pfr1_el1) & 0xf) != 0;

	if (!has_bti || !is_built_for_bti(object))
		return;
	for (enum kld_segment i = KLD_TEXT; i <= KLD_INIT_TEXT; i++) {
		struct kld_memory text = kld_segment(object, i);

		for (size_t offset = 0; offset < text.size;
		     offset += PAGE_BYTES)
			pages[page_of(text.address + offset)] |= GUARDED;
	}
	invalidate_tlb();
}

void
mmu_start(void)
{
	gigabytes[0] = (uintptr_t)&blocks[0] | TABLE;
	gigabytes[1] = (uintptr_t)&blocks[TABLE_ENTRIES] | TABLE;
	for (size_t offset = 0; offset < RAM_SIZE; offset += BLOCK_BYTES) {
		kld_addr_t address = (kld_addr_t)ram_start + offset;
		uint64_t table = (uintptr_t)&pages[page_of(address)] | TABLE;

		blocks[address / BLOCK_BYTES] = table;
		if (offset >= ARENA_OFFSET)
			blocks[(address + FAR_DISTANCE) / BLOCK_BYTES] = table;
	}
	for (kld_addr_t at = VIRT_DEVICES;
	     at < VIRT_DEVICES + VIRT_DEVICES_SIZE; at += BLOCK_BYTES)
		blocks[at / BLOCK_BYTES] = at | DEVICE_BLOCK | NO_EXECUTE;
	image_map();

	WRITE_REGISTER(mair_el1, ATTRIBUTES);
	WRITE_REGISTER(tcr_el1, TRANSLATION);
	WRITE_REGISTER(ttbr0_el1, gigabytes);
	WRITE_REGISTER(sctlr_el1, READ_REGISTER(sctlr_el1) | CONTROL_ON);
}
