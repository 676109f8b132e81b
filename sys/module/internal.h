#ifndef MODULE_INTERNAL_H
#define MODULE_INTERNAL_H

#include <kmod/kmod.h>
#include <sys/systm.h>

#define KMOD_LINK_SET "link_set_modules"

/* Print a line through the port, and give the error. */
#define KMOD_FAIL(system, error, ...) \
	(kld_print((system)->port, __VA_ARGS__), (error))

/* A user holds one of these for each module that it requires or is bound to. */
struct kmod_reference {
	struct kld_node node;
	struct kmod_reference *earlier;
	struct kmod *provider;
	bool shares; /* the user may construct a variable of the provider's */
};

/* registry.c */
void *kmod_alloc(const struct kmod_system *, size_t);
void kmod_free(const struct kmod_system *, void *, size_t);
int kmod_keep_string(const struct kmod_system *, const char *, char **);
struct kmod *kmod_create(struct kmod_system *, enum kmod_source);
/* Enter a declared module under its name, as waiting. */
int kmod_enrol(struct kmod *);
/* Move an enrolled module to the list of those started, as changing. */
void kmod_begin(struct kmod *);
/*
 * Undo all of the above, and run the destructors that are then due; the result
 * is theirs. A built-in module is only disabled.
 */
int kmod_discard(struct kmod *);
/* Free a departed module. */
void kmod_destroy(struct kmod *);

/* reference.c */
int kmod_refer(struct kmod *user, struct kmod *provider);
/* Let the providers be unloaded. The list of them stays until it is freed. */
void kmod_release_providers(const struct kmod *);
void kmod_free_references(struct kmod *);
const struct kmod *kmod_some_user(const struct kmod *);

/* requirement.c: step to the next name in a list, and give its length or 0. */
size_t kmod_next_required(const char **list);

/* declaration.c */
int kmod_declare(struct kmod *, const modinfo_t *);
int kmod_read_declaration(struct kmod *, bool force);
/* The link set has this size, and leads to a whole declaration or to NULL. */
int kmod_judge_declaration(struct kmod *, size_t, const modinfo_t *,
    bool force);
/* Find in a new object the declaration that has been judged from its file. */
int kmod_find_declaration(struct kmod *);
/* Read what only affix has settled. */
int kmod_finish_declaration(struct kmod *);

/* destructors.c: destruct and free the departed modules that can be. */
int kmod_sweep(struct kmod_system *);

/* read.c: bring a file into memory as a waiting module. */
int kmod_read(struct kmod_system *, const struct kmod_request *,
    enum kmod_source, struct kmod **);
int kmod_open(const struct kmod *, struct kld_source *);
void kmod_close(const struct kmod_system *, const struct kld_source *);

/* flash.c: read a prelinked module's declaration, and later install it. */
int kmod_preview(struct kmod *, const struct kld_request *, bool force);
int kmod_install(struct kmod *);

/* lifetime.c: run a module's own code. */
int kmod_run(struct kmod *, const char *what, void (*)(void *), void *);
int kmod_initialise(struct kmod *, prop_dictionary_t);

/* load.c: start a module that is not running, after those it requires. */
int kmod_start(struct kmod *, prop_dictionary_t);

#endif
