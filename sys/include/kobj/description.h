/*
 * What a kernel may say of its port in its ELF file. The loader never reads
 * this. kobj link --kernel does, so as to give the kernel's verdict and layout.
 */
#ifndef KOBJ_DESCRIPTION_H
#define KOBJ_DESCRIPTION_H

#include <kobj/exports.h>
#include <kobj/loader.h>

#define KLD_DESCRIPTION_VERSION 1U

/* Every member is a word, or is made of words. Any may be left zero. */
struct kld_description {
	/* KLD_DESCRIBE() sets these two. */
	kld_addr_t version;
	kld_addr_t needs_prelinking;

	/* These are as in the port. */
	kld_addr_t page_size, features;
	const char *const *extra_sections;
	struct kld_limits limits;
	kld_addr_t has_depends; /* the port has that hook */

	kld_addr_t flags; /* of its requests */
	kld_addr_t base; /* where it puts the first module */

	/*
	 * The exports, unless they are all of the file's global symbols or lie
	 * in kld_kernel_exports. An entry's link need hold only its flags.
	 */
	const struct kld_export_entry *exports, *exports_end;
	const char *weak_prefix; /* any export that begins so is weak */
};

/* The arguments are designated initialisers. */
#define KLD_DESCRIBE(...)                                                      \
	extern const struct kld_description kld_description;                   \
	__attribute__((used)) const struct kld_description kld_description = { \
		.version = KLD_DESCRIPTION_VERSION,                            \
		.needs_prelinking = !KLD_CONFIG_PLAIN,                         \
		__VA_ARGS__                                                    \
	}

#endif
