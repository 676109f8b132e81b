/* Looking at names, with no help from a C library. */
#ifndef KOBJ_SUPPORT_TEXT_H
#define KOBJ_SUPPORT_TEXT_H

#include "bytes.h"

static inline size_t
kld_length(const char *name)
{
	const char *end = name;

	while (*end != '\0')
		end++;
	return (size_t)(end - name);
}

/* What follows a prefix in a name, or NULL if the name lacks the prefix. */
static inline const char *
kld_after(const char *name, const char *prefix)
{
	while (*prefix != '\0') {
		if (*name++ != *prefix++)
			return NULL;
	}
	return name;
}

/* Whether a padded name begins with a prefix of 4 bytes or more. */
KLD_INLINE bool
kld_begins(const char *name, const char *prefix, size_t length)
{
	const size_t last = length - 4;

	for (size_t i = 0; i < last; i += 4) {
		if (KLD_LOAD(32, name + i, false) !=
		    KLD_LOAD(32, prefix + i, false))
			return false;
	}
	return KLD_LOAD(32, name + last, false) ==
	    KLD_LOAD(32, prefix + last, false);
}

/* A string literal and its length, as two arguments. */
#define KLD_TEXT_OF(literal) literal, sizeof(literal) - 1

/* Whether a name is the stem itself, or the stem, a dot and more. */
static inline bool
kld_has_stem(const char *name, const char *stem)
{
	const char *rest = kld_after(name, stem);

	return rest != NULL && (*rest == '\0' || *rest == '.');
}

#endif
