/*
 * What the files of the NetBSD port share. Names that begin with kobj_ are
 * left to kobj(9) and to modules, of which solaris.kmod defines several.
 */
#ifndef KOBJ_NETBSD_PORT_H
#define KOBJ_NETBSD_PORT_H

#include <sys/kobj_impl.h>
#include <sys/vmem.h>

#include <kobj/loader.h>

#define KLD_NETBSD_CTF ".SUNW_ctf"

#define HAS_PREFIX(name, prefix) (!strncmp(name, prefix, sizeof(prefix) - 1))

/* A module. Its kobj_t and its port's cookie both point here. */
struct kobj_image {
	struct kobj ko;
	struct kld_port port;
	struct kld_object *object;
	vmem_t *arena; /* holds addresses that are borrowed, or is NULL */
	struct kobj_section *sections;
	size_t section_count, sections_size;
	bool sees_modules; /* when it looks for a symbol */
};

static inline struct kobj_image *
kld_netbsd_image(kobj_t ko)
{
	return (struct kobj_image *)ko;
}

/* kobj_cpu.c */
extern const unsigned kld_netbsd_cpu_features;
void kld_netbsd_sync(void *, const struct kld_memory *);

/* kobj_entry.c. After a failure, the caller calls kobj_unload(). */
struct kobj_image *kld_netbsd_create(const char *path);
int kld_netbsd_load(struct kobj_image *, struct kld_request *);

/* kobj_ksyms.c */
bool kld_netbsd_resolve(void *, const char *, struct kld_definition *);
int kld_netbsd_check_duplicates(const struct kobj_image *);
int kld_netbsd_publish(struct kobj_image *);
void kld_netbsd_withdraw(kobj_t);

/* kobj_memory.c */
void kld_netbsd_supply_memory(struct kld_port *);
void *kld_netbsd_alloc_table(const struct kobj_image *, uint64_t size,
    const char *what);
int kld_netbsd_set_rights(const struct kld_memory *, int rights);

/* kobj_sections.c */
int kld_netbsd_keep_sections(struct kobj_image *);
void kld_netbsd_forget_sections(struct kobj_image *);

/* kobj_window.c. Taking gives 0, and giving back false, outside the window. */
vsize_t kld_netbsd_map_chunk(vaddr_t l1_table, vaddr_t, paddr_t, vsize_t,
    int rights, int cache);
vaddr_t kld_netbsd_take_window(vsize_t, vaddr_t low, vaddr_t high);
bool kld_netbsd_give_back_window(const struct kld_memory *);

#endif
