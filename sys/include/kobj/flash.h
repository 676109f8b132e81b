/*
 * Running a prelinked module from flash. Its text, read-only data and exports
 * go in one piece of flash, called its slot, and only its variables take RAM.
 * A build with KLD_SMALL or KLD_TINY needs -DKLD_CONFIG_FLASH=1 for this.
 */
#ifndef KOBJ_FLASH_H
#define KOBJ_FLASH_H

#include <kobj/loader.h>

/* It outlives its modules. Every hook is given the port's cookie first. */
struct kld_flash {
	/*
	 * A port publishes the exports of installed modules by setting the
	 * first to { kld_find_installed }, and naming it as its own scope. The
	 * firmware's scope, if it has one, then goes in the second.
	 */
	struct kld_scope scope;
	const struct kld_scope *firmware_scope;

	/* Bytes that differ in each build of the firmware, as its build ID. */
	const void *firmware_id;
	size_t firmware_id_size;

	/* The least that can be written: a power of two, or 0 for 4 bytes. */
	size_t write_size;

	/*
	 * Choose memory->size bytes of flash, so aligned, and set the address
	 * and a pointer for reading them. Do not change the flash yet.
	 */
	int (*place)(void *, struct kld_memory *, size_t align);
	/* The module is known to link, so what the slot holds may now go. */
	int (*erase)(void *, const struct kld_memory *);
	/* Whole, aligned units come from the lowest up, each of them once. */
	int (*write)(void *, kld_addr_t, const void *, size_t);
	/* No module uses the slot any more. May be NULL. */
	void (*release)(void *, const struct kld_memory *);

	/* This starts as NULL, and is the loader's own. */
	struct kld_installed *oldest;
};

/*
 * Do the work of kld_load() and kld_affix(), but into flash. All that the
 * module imports must be there already. Its variables get their RAM from the
 * port's map or map_segment. kld_unload() leaves the flash as it is.
 */
KLD_PER_TARGET int kld_install(const struct kld_port *, struct kld_flash *,
    const struct kld_request *, struct kld_object **);

/*
 * Take up a module that was installed at the start of some flash, without
 * writing to it. The request's source is not used. The object is as after
 * kld_install() and kld_trim(), with its variables at their first values.
 *
 * The variables need the RAM that they had before. map is given just that
 * range as its wish, and map_segment finds its address in memory->address.
 */
int kld_attach(const struct kld_port *, struct kld_flash *,
    const struct kld_request *, const struct kld_memory *,
    struct kld_object **);

/* The flash that an object takes. It has no size if the object is in RAM. */
struct kld_memory kld_slot(const struct kld_object *);

/* Whether a file is prelinked, as kld_install() needs. Nothing is printed. */
KLD_PER_TARGET bool kld_can_install(const struct kld_source *);

/* Where kld_peek() is to read, and how much there is. */
struct kld_peek {
	const char *section; /* the start of this, unless it is NULL */
	kld_addr_t address; /* else a pointer that an earlier peek has read */
	void *buffer;
	size_t size;
	size_t available; /* is set: up to the end of its section, or 0 */
};

/*
 * Read a prelinked module's data before it is installed, say to learn what it
 * requires. Its pointers to itself hold made-up addresses, the same in each
 * call. The part of the buffer that is past the available bytes is cleared.
 */
KLD_PER_TARGET int kld_peek(const struct kld_port *, const struct kld_request *,
    struct kld_peek *);

/* The scope must be that of a struct kld_flash. */
bool kld_find_installed(const struct kld_scope *, const char *name,
    kld_addr_t hash, struct kld_definition *);

#endif
