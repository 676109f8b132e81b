/*
 * Modules by name, on top of the loader: dependencies, references, built-ins
 * and the boot list. The caller serialises all calls, though a module's own
 * code may call back in. Functions that return int give 0 or an errno, and
 * have then printed the cause through the port.
 */
#ifndef KMOD_KMOD_H
#define KMOD_KMOD_H

#include <kobj/flash.h>
#include <sys/module.h>

#define KMOD_MAX_DEPTH 128

enum kmod_source { KMOD_BUILTIN, KMOD_BOOT, KMOD_FILESYS };

enum kmod_state {
	KMOD_WAITING, /* has not been started yet */
	KMOD_CHANGING, /* is being loaded or unloaded */
	KMOD_LIVE,
	KMOD_DISABLED, /* is built in, and was unloaded or failed to start */
	KMOD_DEPARTED /* was unloaded, but a destructor may need its memory */
};

struct kmod {
	struct kld_node node; /* in the table of names */
	struct kmod *previous, *next;
	struct kmod_system *system;
	struct kld_object *object; /* NULL if it is built in */

	char name[MAXMODNAME];
	char *path, *required; /* or NULL */
	modclass_t modclass;
	const void *declaration; /* its modinfo_t in its object, or NULL */
	int (*modcmd)(modcmd_t, void *); /* NULL for a library */
	enum kmod_source source;
	enum kmod_state state;
	bool awaits_flash; /* and so has no object until it is started */
	bool automatic; /* was loaded because another requires it */

	unsigned references; /* while it has any, it cannot be unloaded */
	/* The references that it holds form both a tree and a list. */
	struct kld_node *providers;
	struct kmod_reference *latest_reference;

	/* These say what is still to be done when it departs. */
	bool must_retire, must_destruct;
	bool has_blind_destructor; /* which does not say what it destroys */
	/* These mark a departed module; destructors.c explains them. */
	bool waits, is_needed;

	/* This equals the system's markings if marked_for requires it. */
	unsigned long required_at;
	struct kmod *next_required;

	/* While it is being loaded: the module that waits for it. */
	struct kmod *requester;
	const char *unmet; /* the tail of required */
	struct kmod *brought_before; /* for rolling back */
};

struct kmod_list {
	struct kmod *first, *last;
};

/* A kernel fills in the first part. Hooks are given the port's cookie. */
struct kmod_system {
	/* Its hold, depends and share hooks are those declared below. */
	const struct kld_port *port;
	struct kld_table names;
	const char *directory; /* holds NAME/NAME.kmod */
	unsigned max_depth; /* of dependencies; 0 for KMOD_MAX_DEPTH */

	/* One file is open at a time. Neither prints; close may be NULL. */
	int (*open)(void *, const char *path, struct kld_source *);
	void (*close)(void *, const struct kld_source *);

	/*
	 * Call a function that runs the module's code; "what" names it for
	 * messages. Return 0, or an errno if the call had to be abandoned.
	 */
	int (*run)(void *, struct kmod *, const char *what, void (*)(void *),
	    void *);

	/* Before a module's first code runs, and its last. May be NULL. */
	void (*prepare)(void *, struct kmod *);
	void (*retire)(void *, struct kmod *);

	/* Give 32 random bits. Only a request to shuffle needs it. */
	uint32_t (*random)(void *);

	/* Prelinked modules are installed here, unless it is NULL. */
	struct kld_flash *flash;

	/* The rest starts as zero. */
	struct kmod_list waiting[MODULE_CLASS_MAX], started, departed;
	struct kmod_destructor *latest_destructor;
	bool is_sweeping;
	unsigned depth;
	unsigned long markings;
	/* This module's requirements are the ones that are marked. */
	const struct kmod *marked_for;
};

struct prop_entry {
	const char *key;
	enum prop_type { PROP_BOOL, PROP_INTEGER, PROP_STRING } type;
	int64_t number;
	const char *string;
};

struct prop_dictionary {
	const struct prop_entry *entries; /* of equal keys, the last counts */
	size_t count;
};

struct kmod_request {
	const char *name; /* a path if it holds a slash or a dot */
	const char *order; /* a path; if NULL, NAME.order beside NAME.kmod */
	prop_dictionary_t properties; /* or NULL */
	modclass_t modclass; /* that it must have, or MODULE_CLASS_ANY */
	bool force, lazy;
	bool shuffle; /* lay out at random all that the order does not list */
};

/* Load a module and all that it requires. A failure takes those out again. */
int kmod_load(struct kmod_system *, const struct kmod_request *);
int kmod_unload(struct kmod_system *, const char *name);

/*
 * At boot: list the built-in modules and those that the boot loader left,
 * then start them all, by class and dependency. One that fails is left out.
 */
int kmod_add_builtin(struct kmod_system *, const modinfo_t *);
int kmod_prime(struct kmod_system *, const char *name);
void kmod_start_all(struct kmod_system *);

/* The port's hold, depends and share hooks. */
int kmod_hold(void *, struct kld_object *user, struct kld_object *provider);
bool kmod_depends(void *, struct kld_object *user, struct kld_object *provider);
void kmod_share(void *, struct kld_object *user, struct kld_object *provider,
    kld_addr_t variable);

/*
 * Serve __cxa_atexit(), or atexit() with NULL for the last two. The function
 * is called once, when no loaded module can use the object any more.
 */
int kmod_atexit(struct kmod_system *, void (*)(void *), void *object,
    const void *dso_handle);

struct kmod *kmod_find(struct kmod_system *, const char *name);
/* The module whose memory holds an address, even a departed one; or NULL. */
struct kmod *kmod_at(const struct kmod_system *, kld_addr_t);
/* The segment of a module that holds an address, or KLD_SEGMENTS. */
enum kld_segment kmod_segment_at(const struct kmod *, kld_addr_t);

const char *kmod_class_name(modclass_t);
const char *kmod_strerror(int);

/*
 * Where files lie; a boot loader needs these too. The size suits both
 * buffers. A file that is not named *.kmod has no order file beside it.
 */
bool kmod_is_path(const char *name);
size_t kmod_path_size(const char *directory, const char *name);
void kmod_file_path(char *, const char *directory, const char *name);
bool kmod_order_path(char *, const char *file_path);

#endif
