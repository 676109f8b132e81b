/* What the parts of the reference kernel offer each other. */
#ifndef KERNEL_KERNEL_H
#define KERNEL_KERNEL_H

#include <kmod/kmod.h>
#include <sys/kmem.h>
#include <sys/systm.h>

#include "machine.h"
#include "request.h"

#define PAGES_IN(size) (((size) + PAGE_BYTES - 1) / PAGE_BYTES)
#define ARENA_PAGES    (ARENA_SIZE / PAGE_BYTES)

/* channel.c: the workstation. Text is held until a flush or a question. */
void channel_write(enum message, const char *, size_t);
void channel_flush(void);
int channel_ask(enum message, const void *, size_t, void *answer, size_t);
/* Finish a request with an errno, and wait for the next, which may not fit. */
size_t channel_next_request(int, uint32_t *verb, char words[REQUEST_BYTES]);
/* Count the instructions between these two, less those spent in transfers. */
void channel_start_count(void);
unsigned long channel_end_count(void);

/* format.c */
typedef void sink_fn(void *, char);
int format(sink_fn *, void *, const char *, va_list) PRINTF_LIKE(3, 0);

/* console.c */
void reply(const char *, ...) PRINTF_LIKE(1, 2);
/* A message for the user who made the request, and for dmesg. */
#define notice(...) kld_print(&kernel_port, __VA_ARGS__)

/* files.c */
void files_use_boot_image(const unsigned char *, size_t);
int files_open(void *, const char *, struct kld_source *);

/* pages.c: the arena. Its first pages start out taken, and readable. */
void pages_init(kld_addr_t arena, size_t taken);
/* The lowest pages between two addresses, or the highest of all; else 0. */
kld_addr_t pages_alloc_low(size_t size, kld_addr_t low, kld_addr_t high);
kld_addr_t pages_alloc_high(size_t size);
void pages_free(kld_addr_t, size_t size);

/* kmem.c: these count what they hand out. */
void *memory_alloc(void *, size_t);
void memory_free(void *, void *, size_t);
int memory_map(void *, struct kld_memory *, kld_addr_t, kld_addr_t);
void memory_unmap(void *, const struct kld_memory *);

/* guard.c */
int guard_run(void *, struct kmod *, const char *, void (*)(void *), void *);
NORETURN void guard_abandon(int error);
/* The object of the module whose guard is the innermost, or NULL. */
const struct kld_object *guard_object(void);
/* Around kernel work that must not be cut short. They nest. */
void guard_enter_kernel(void);
void guard_leave_kernel(void);

/* old_abi.c */
bool has_old_abi(const struct kld_object *);

/* port.c */
extern struct kld_port kernel_port;
extern struct kmod_system kernel_modules;
void port_init(const struct machine *);
/* A machine with flash calls this before kernel_main(). */
void port_use_flash(struct kld_flash *);
void port_start(const char *module_path);

/* random.c. The workstation sends a new seed with each request to shuffle. */
void random_seed(const uint32_t[SEED_WORDS]);
uint32_t random_word(void *);

/* call.c and stat.c: requests. */
int serve_call(const struct request *);
int serve_stat(const char *name);
int serve_map(const char *name);
int serve_calls(const char *name);

/* profile.c. Where a machine omits it, defaults.c stands in. */
int profile_reply(const struct kmod *);
void profile_forget(const struct kld_memory *);

#endif
