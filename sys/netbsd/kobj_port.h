/*
 * What the files of the NetBSD port share. Names that begin with kobj_ are
 * left to kobj(9) and to modules, of which solaris.kmod defines several.
 */
#ifndef KOBJ_NETBSD_PORT_H
#define KOBJ_NETBSD_PORT_H

#include <sys/kobj_impl.h>
#include <sys/vmem.h>

#include <kobj/loader.h>

/* What we know of a module that struct kobj has no room for. */
struct kobj_image {
	struct kld_port port; /* whose cookie is this image */
	struct kld_object *object;
	vmem_t *arena; /* holds its addresses, or NULL if module_map does */
};

/* kobj_cpu.c */
extern const unsigned kld_netbsd_cpu_features;
void kld_netbsd_sync(void *, const struct kld_memory *);

/* kobj_ksyms.c */
bool kld_netbsd_resolve(void *, const char *, struct kld_definition *);
int kld_netbsd_publish(kobj_t, const struct kobj_image *);
void kld_netbsd_withdraw(kobj_t);

/* kobj_memory.c */
void *kld_netbsd_alloc(void *, size_t);
void kld_netbsd_free(void *, void *, size_t);
void kld_netbsd_wish(struct kld_port *);
int kld_netbsd_map(void *, struct kld_memory *, kld_addr_t, kld_addr_t);
void kld_netbsd_unmap(void *, const struct kld_memory *);
int kld_netbsd_protect(void *, const struct kld_memory *, enum kld_access);

#endif
