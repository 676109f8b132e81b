/*
 * Symbols from and for ksyms(4). The loader binds one module to another by
 * itself, so ksyms is asked only about the kernel. It is told about every
 * module, for ddb, DTrace and /dev/ksyms.
 */
#include <sys/param.h>
#include <sys/kmem.h>
#include <sys/ksyms.h>

#include "kobj_port.h"

/* ksyms looks only for SHN_UNDEF and SHN_ABS, and overwrites other indices. */
#define SOME_SECTION 1

#define HAS_PREFIX(name, prefix) (!strncmp(name, prefix, sizeof(prefix) - 1))

/* A linker may leave these in any module, though the kernel has them too. */
static bool
is_linker_marker(const char *name)
{
	static const char *const markers[] = { "_bss_end__", "__bss_end__",
		"_bss_start", "__bss_start", "_edata", "_end", "__end",
		"__end__" };

	if (name[0] != '_')
		return false;
	for (size_t i = 0; i < __arraycount(markers); i++) {
		if (strcmp(name, markers[i]) == 0)
			return true;
	}
	return HAS_PREFIX(name, "__start_link_set_") ||
	    HAS_PREFIX(name, "__stop_link_set_");
}

bool
kld_netbsd_resolve(void *cookie __unused, const char *name,
    struct kld_definition *found)
{
	Elf_Sym *symbol;

	if (ksyms_getval_unlocked("netbsd", name, &symbol, &found->address,
		KSYMS_EXTERN) != 0)
		return false;
	found->flags = is_linker_marker(name) ? KLD_WEAK : 0;
	if (ELF_ST_TYPE(symbol->st_info) == STT_FUNC)
		found->flags |= KLD_FUNCTION;
	return true;
}

/* Names may overlap in the file, so their sum can be anything. */
static uint64_t
size_of_names(const struct kld_object *object)
{
	struct kld_symbol_info info;
	uint64_t size = 1;

	for (unsigned i = 0; i < kld_symbol_count(object); i++) {
		kld_symbol(object, i, &info);
		if (info.name[0] != '\0')
			size += strlen(info.name) + 1;
	}
	return size;
}

/* Every symbol keeps its index, for that is how CTF refers to it. */
static void
fill_tables(kobj_t ko, const struct kld_object *object)
{
	struct kld_symbol_info info;
	size_t used = 1;

	ko->ko_strtab[0] = '\0';
	for (unsigned i = 0; i < ko->ko_symcnt; i++) {
		Elf_Sym *symbol = &ko->ko_symtab[i];

		kld_symbol(object, i, &info);
		*symbol = (Elf_Sym){ .st_value = info.address,
			.st_size = info.size,
			.st_info = info.info,
			.st_other = info.other,
			.st_shndx = SHN_UNDEF };
		if (info.defined)
			symbol->st_shndx = info.section != 0 ? SOME_SECTION :
							       SHN_ABS;
		if (info.name[0] != '\0') {
			symbol->st_name = (uint32_t)used;
			used += strlcpy(ko->ko_strtab + used, info.name,
				    ko->ko_strtabsz - used) +
			    1;
		}
	}
}

/* ksyms sorts the tables in place and keeps them, and ko_name too. */
int
kld_netbsd_publish(kobj_t ko, const struct kobj_image *image)
{
	const struct kld_object *object = image->object;
	uint64_t names = size_of_names(object);

	ko->ko_symcnt = kld_symbol_count(object);
	if (ko->ko_symcnt == 0)
		return 0;
	if (names <= KLD_MAX_FILE_SIZE) {
		ko->ko_strtabsz = (size_t)names;
		ko->ko_strtab = kld_netbsd_alloc(NULL, ko->ko_strtabsz);
	}
	ko->ko_symtab = kld_netbsd_alloc(NULL, ko->ko_symcnt * sizeof(Elf_Sym));
	if (ko->ko_strtab == NULL || ko->ko_symtab == NULL) {
		kld_print(&image->port, "%s: no memory for its symbol table\n",
		    ko->ko_name);
		return ENOMEM;
	}
	fill_tables(ko, object);
	ksyms_modload(ko->ko_name, ko->ko_symtab,
	    ko->ko_symcnt * sizeof(Elf_Sym), ko->ko_strtab, ko->ko_strtabsz);
	ko->ko_ksyms = true;
	return 0;
}

/* Undo as much of kld_netbsd_publish() as was done. */
void
kld_netbsd_withdraw(kobj_t ko)
{
	if (ko->ko_ksyms)
		ksyms_modunload(ko->ko_name);
	if (ko->ko_symtab != NULL)
		kmem_free(ko->ko_symtab, ko->ko_symcnt * sizeof(Elf_Sym));
	if (ko->ko_strtab != NULL)
		kmem_free(ko->ko_strtab, ko->ko_strtabsz);
}
