/*
 * As much of NetBSD's kernel interface as the port uses. When the port is
 * compiled here, the NetBSD headers that it names stand for this one.
 */
#ifndef DOUBLES_KERNEL_H
#define DOUBLES_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if __STDC_HOSTED__
#include <sys/types.h>
#else
typedef long ssize_t;
typedef int64_t off_t;

#define __unused	__attribute__((unused))
#define __arraycount(a) (sizeof(a) / sizeof(*(a)))
#define __aligned(n)	__attribute__((aligned(n)))
#define __UNCONST(p)	((void *)(unsigned long)(p))
#define MIN(a, b)	((a) < (b) ? (a) : (b))
#define MAX(a, b)	((a) > (b) ? (a) : (b))

#define ENOENT	     2
#define ENOEXEC	     8
#define ENOMEM	     12
#define EFAULT	     14
#define EINVAL	     22
#define EFBIG	     27
#define ENAMETOOLONG 36 /* as the workstation's files give it */

#define printf(...) console_printf(__VA_ARGS__)
int strcmp(const char *, const char *);
int strncmp(const char *, const char *, size_t);
size_t strlen(const char *);
char *strrchr(const char *, int);
#endif

typedef unsigned long vaddr_t, vsize_t, paddr_t, psize_t;

#ifndef __NetBSD_Version__
#define __NetBSD_Version__ 899002500
#endif

/* The port is built as with this option. */
#define KLD_WINDOW 1

extern int cold;
extern psize_t physmem;

void console_printf(const char *, ...) __attribute__((format(printf, 1, 2)));
size_t strlcpy(char *, const char *, size_t);

uint64_t xc_broadcast(unsigned, void (*)(void *, void *), void *, void *);
void xc_wait(uint64_t);

/* The CPUs' caches. Only those that a workstation may have are defined. */
enum { HPPA_SID_KERNEL };

void cpu_idcache_wbinv_range(vaddr_t, vsize_t);
void wbinvd(void);
void alpha_pal_imb(void);
void fdcache(unsigned space, vaddr_t, vsize_t);
void ficache(unsigned space, vaddr_t, vsize_t);
void DCIS(void);
void ICIA(void);
void mips_icache_sync_all(void);
void mips_dcache_wbinv_all(void);
void __syncicache(void *, size_t);
void sh_icache_sync_range(vaddr_t, vsize_t);

/* kmem(9) */
enum { KM_SLEEP = 1, KM_NOSLEEP };

void *kmem_alloc(size_t, unsigned);
void *kmem_zalloc(size_t, unsigned);
void kmem_free(void *, size_t);

/* vmem(9) */
typedef struct vmem vmem_t;
typedef unsigned long vmem_addr_t;
enum { VM_SLEEP = 1, VM_NOSLEEP = 2, VM_BESTFIT = 0x2000, IPL_NONE = 0 };

extern vmem_t *kmem_arena;

vmem_t *vmem_create(const char *, vmem_addr_t, size_t, size_t quantum,
    void *import, void *release, vmem_t *source, size_t cached, unsigned flags,
    int ipl);
void vmem_destroy(vmem_t *);
int vmem_xalloc(vmem_t *, size_t, size_t align, size_t phase, size_t nocross,
    vmem_addr_t low, vmem_addr_t high, unsigned flags, vmem_addr_t *);
void vmem_xfree(vmem_t *, vmem_addr_t, size_t);

/* uvm(9) and pmap(9) */
#define PAGE_SIZE	 4096UL
#define round_page(size) (((size) + PAGE_SIZE - 1) & ~(PAGE_SIZE - 1))
#define pmap_kernel()	 NULL

struct pmap;
typedef int vm_prot_t;
enum { VM_PROT_READ = 1, VM_PROT_WRITE = 2, VM_PROT_EXECUTE = 4 };
enum { UVM_KMF_WIRED = 1, UVM_KMF_CANFAIL = 0x10, PMAP_KMPAGE = 0x40 };

extern struct vm_map *kernel_map;

vaddr_t uvm_km_alloc(struct vm_map *, vsize_t, vsize_t align, unsigned);
void uvm_km_free(struct vm_map *, vaddr_t, vsize_t, unsigned);
int uvm_km_kmem_alloc(vmem_t *, size_t, unsigned, vmem_addr_t *);
void uvm_km_kmem_free(vmem_t *, vmem_addr_t, size_t);
bool pmap_extract(struct pmap *, vaddr_t, paddr_t *);
void pmap_kremove(vaddr_t, vsize_t);
void pmap_kenter_pa(vaddr_t, paddr_t, vm_prot_t, unsigned);
void pmap_update(struct pmap *);
vsize_t pmap_map_chunk(vaddr_t l1_table, vaddr_t, paddr_t, vsize_t, int rights,
    int cache);

/* namei(9) and vnode(9) */
struct vnode;
struct kauth_cred;
struct pathbuf;
struct lwp;
struct vattr {
	uint64_t va_size;
};
struct nameidata {
	int flags;
	struct pathbuf *path;
	struct vnode *ni_vp;
};
enum { FOLLOW = 0x40, NOCHROOT = 0x01000000, FREAD = 1 };
enum { UIO_READ, UIO_SYSSPACE, IO_NODELOCKED = 0x80 };

#define curlwp NULL
#define NDINIT(lookup, operation, flags, path) \
	(*(lookup) = (struct nameidata){ flags, path, NULL })

struct kauth_cred *kauth_cred_get(void);
struct pathbuf *pathbuf_create(const char *);
void pathbuf_destroy(struct pathbuf *);
#if __NetBSD_Version__ >= 999008600
int vn_open(struct vnode *directory, struct pathbuf *, int lookup_flags,
    int flags, int mode, struct vnode **, bool *moves, int *descriptor);
#else
int vn_open(struct nameidata *, int flags, int mode);
#endif
int vn_rdwr(int direction, struct vnode *, void *, int size, off_t, int space,
    int flags, struct kauth_cred *, size_t *unread, struct lwp *);
int vn_close(struct vnode *, int flags, struct kauth_cred *);
int VOP_GETATTR(struct vnode *, struct vattr *, struct kauth_cred *);
int VOP_UNLOCK(struct vnode *);

/* ksyms(9) */
typedef struct {
	uint32_t st_name;
#ifdef __LP64__
	uint8_t st_info, st_other;
	uint16_t st_shndx;
	uint64_t st_value, st_size;
#else
	uint32_t st_value, st_size;
	uint8_t st_info, st_other;
	uint16_t st_shndx;
#endif
} Elf_Sym;

#define ELF_ST_TYPE(info)	   ((info)&0xf)
#define ELF_ST_BIND(info)	   ((info) >> 4)
#define ELF_ST_INFO(binding, type) ((binding) << 4 | (type))
enum { STB_LOCAL, STB_GLOBAL };
enum { STT_OBJECT = 1, STT_FUNC, STT_SECTION, STT_FILE };
enum { SHN_UNDEF = 0, SHN_ABS = 0xfff1 };
enum { KSYMS_EXTERN = 0x100 };

int ksyms_getval_unlocked(const char *module, const char *name, Elf_Sym **,
    unsigned long *, int);
void ksyms_modload(const char *, void *symbols, vsize_t, char *names, vsize_t);
void ksyms_modunload(const char *);

/* kobj(9) */
typedef struct kobj *kobj_t;

struct kobj {
	char ko_name[32];
	vaddr_t ko_text_address, ko_data_address, ko_rodata_address;
	size_t ko_text_size, ko_data_size, ko_rodata_size;
	Elf_Sym *ko_symtab;
	char *ko_strtab;
	size_t ko_symcnt, ko_strtabsz;
	bool ko_ksyms;
};

int kobj_load_vfs(kobj_t *, const char *, bool nochroot);
int kobj_load_mem(kobj_t *, const char *, void *, ssize_t);
int kobj_affix(kobj_t, const char *);
void kobj_unload(kobj_t);
int kobj_stat(kobj_t, vaddr_t *, size_t *);
int kobj_find_section(kobj_t, const char *, void **, size_t *);

#endif
