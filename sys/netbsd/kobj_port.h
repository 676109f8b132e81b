/* What the files of the NetBSD port share. */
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
extern const unsigned kobj_cpu_features;
void kobj_sync(void *, const struct kld_memory *);

/* kobj_ksyms.c */
bool kobj_resolve(void *, const char *, struct kld_definition *);
int kobj_publish(kobj_t, const struct kobj_image *);
void kobj_withdraw(kobj_t);

/* kobj_memory.c */
void *kobj_alloc(void *, size_t);
void kobj_free(void *, void *, size_t);
void kobj_wish(struct kld_port *);
int kobj_map(void *, struct kld_memory *, kld_addr_t, kld_addr_t);
void kobj_unmap(void *, const struct kld_memory *);
int kobj_protect(void *, const struct kld_memory *, enum kld_access);

#endif
