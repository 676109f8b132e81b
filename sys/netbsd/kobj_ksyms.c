/*
 * Symbols from and for ksyms(4), which has the only lasting copy of them. It
 * serves other modules, ddb, DTrace and /dev/ksyms.
 */
#include <sys/param.h>
#include <sys/kmem.h>
#include <sys/kobj_impl.h> /* which must be the first to define ELFSIZE */
#include <sys/ksyms.h>

#include "kobj_port.h"

/* ksyms looks only for SHN_UNDEF and SHN_ABS, and overwrites other indices. */
#define SOME_SECTION 1

/* ksyms searches the table that is named, or else all of them. */
#define KERNEL_ONLY "netbsd"
#define EVERYWHERE  NULL

#define STUB_SUFFIX ".stub"

/* Tables are listed twice: to measure them, and then to fill them. */
struct tables {
	Elf_Sym *symbols; /* NULL while they are measured */
	char *names;
	size_t count;
	uint64_t names_size; /* wide, as names may overlap in the file */
};

static bool
look_up(const char *scope, const char *name, struct kld_definition *found)
{
	Elf_Sym *symbol;

	if (ksyms_getval_unlocked(scope, name, &symbol, &found->address,
		KSYMS_EXTERN) != 0)
		return false;
	found->flags = ELF_ST_TYPE(symbol->st_info) == STT_FUNC ? KLD_FUNCTION :
								  0;
	return true;
}

/* Modules come into view at affix, when those that this one needs are there. */
bool
kld_netbsd_resolve(void *cookie, const char *name, struct kld_definition *found)
{
	const struct kobj_image *image = cookie;

	return look_up(image->sees_modules ? EVERYWHERE : KERNEL_ONLY, name,
	    found);
}

/* A linker may leave these in any module, though the kernel has them too. */
static bool
is_linker_marker(const char *name)
{
	static const char *const markers[] = { "_bss_end__", "__bss_end__",
		"_bss_start", "__bss_start", "_edata", "_end", "__end",
		"__end__" };

	for (size_t i = 0; i < __arraycount(markers); i++) {
		if (strcmp(name, markers[i]) == 0)
			return true;
	}
	return HAS_PREFIX(name, "__start_link_set_") ||
	    HAS_PREFIX(name, "__stop_link_set_");
}

/*
 * A name may be taken again if it is weak, or if the two values agree. NetBSD
 * checks before it loads the modules that this one requires, so that a refusal
 * leaves none of them behind.
 */
int
kld_netbsd_check_duplicates(const struct kobj_image *image)
{
	struct kld_definition theirs;
	struct kld_symbol_info ours;

	for (unsigned i = 0; i < kld_symbol_count(image->object); i++) {
		kld_symbol(image->object, i, &ours);
		if (ours.exported && ELF_ST_BIND(ours.info) == STB_GLOBAL &&
		    look_up(EVERYWHERE, ours.name, &theirs) &&
		    theirs.address != ours.address &&
		    !is_linker_marker(ours.name)) {
			kld_print(&image->port,
			    "%s: duplicate symbol %s: the kernel or a module "
			    "already defines it; rename it, or make it static "
			    "or hidden\n",
			    image->ko.ko_name, ours.name);
			return ENOEXEC;
		}
	}
	return 0;
}

static void
add_text(struct tables *tables, const char *text)
{
	size_t length = strlen(text);

	if (tables->symbols != NULL)
		strlcpy(tables->names + tables->names_size, text, length + 1);
	tables->names_size += length;
}

static void
add(struct tables *tables, Elf_Sym symbol, const char *name, const char *suffix)
{
	symbol.st_name = (uint32_t)tables->names_size;
	add_text(tables, name);
	add_text(tables, suffix);
	tables->names_size++;
	if (tables->symbols != NULL)
		tables->symbols[tables->count] = symbol;
	tables->count++;
}

static void
add_blank(struct tables *tables)
{
	if (tables->symbols != NULL)
		tables->symbols[tables->count] = (Elf_Sym){ .st_name = 0 };
	tables->count++;
}

static void
add_stub(void *tables, const struct kld_stub_info *stub)
{
	Elf_Sym symbol = { .st_value = stub->address,
		.st_size = stub->size,
		.st_info = ELF_ST_INFO(STB_LOCAL, STT_FUNC),
		.st_shndx = SOME_SECTION };

	add(tables, symbol, stub->name, STUB_SUFFIX);
}

/* ksyms offers every global symbol to other modules, so the rest turn local. */
static void
add_definition(struct tables *tables, const struct kld_symbol_info *info)
{
	Elf_Sym symbol = { .st_value = info->address,
		.st_size = info->size,
		.st_info = info->exported ? info->info :
					    ELF_ST_TYPE(info->info),
		.st_other = info->other,
		.st_shndx = info->section != 0 ? SOME_SECTION : SHN_ABS };

	add(tables, symbol, info->name, "");
}

/* CTF refers to symbols by index, so with it those left out leave blanks. */
static void
list_symbols(struct kobj_image *image, struct tables *tables)
{
	bool has_ctf = !kobj_find_section(&image->ko, KLD_NETBSD_CTF, NULL,
	    NULL);
	struct kld_symbol_info info;

	add(tables, (Elf_Sym){ .st_name = 0 }, "", "");
	for (unsigned i = 1; i < kld_symbol_count(image->object); i++) {
		kld_symbol(image->object, i, &info);
		if (info.defined && info.name[0] != '\0' &&
		    ELF_ST_TYPE(info.info) != STT_SECTION &&
		    ELF_ST_TYPE(info.info) != STT_FILE)
			add_definition(tables, &info);
		else if (has_ctf)
			add_blank(tables);
	}
	kld_each_stub(image->object, add_stub, tables);
}

/* ksyms sorts the tables in place and keeps them, and ko_name too. */
int
kld_netbsd_publish(struct kobj_image *image)
{
	struct tables tables = { .symbols = NULL };
	kobj_t ko = &image->ko;

	list_symbols(image, &tables);
	ko->ko_symcnt = tables.count;
	ko->ko_strtabsz = (size_t)tables.names_size;
	if (!(ko->ko_strtab = kld_netbsd_alloc_table(image, tables.names_size,
		  "names")) ||
	    !(ko->ko_symtab = kld_netbsd_alloc_table(image,
		  (uint64_t)tables.count * sizeof(Elf_Sym), "symbols")))
		return ENOMEM;
	tables = (struct tables){ .symbols = ko->ko_symtab,
		.names = ko->ko_strtab };
	list_symbols(image, &tables);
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
