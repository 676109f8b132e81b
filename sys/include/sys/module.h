/* How a module declares itself. The names and the layout are NetBSD's. */
#ifndef SYS_MODULE_H
#define SYS_MODULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <sys/errno.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A kernel takes only modules of its own version, unless forced. */
#ifndef MODULE_ABI_VERSION
#define MODULE_ABI_VERSION 1
#endif

#define MAXMODNAME 32 /* with the terminator */

typedef enum modclass {
	MODULE_CLASS_ANY,
	MODULE_CLASS_MISC,
	MODULE_CLASS_VFS,
	MODULE_CLASS_DRIVER,
	MODULE_CLASS_EXEC,
	MODULE_CLASS_SECMODEL,
	MODULE_CLASS_BUFQ,
	MODULE_CLASS_MAX
} modclass_t;

typedef enum modcmd {
	MODULE_CMD_INIT, /* the argument is a prop_dictionary_t */
	MODULE_CMD_FINI,
	MODULE_CMD_STAT,
	MODULE_CMD_AUTOUNLOAD
} modcmd_t;

typedef struct modinfo {
	unsigned mi_version;
	modclass_t mi_class;
	int (*mi_modcmd)(modcmd_t, void *);
	const char *mi_name;
	const char *mi_required; /* names between commas, or NULL */
} modinfo_t;

/* The module then defines NAME_modcmd(), which returns 0 or an errno. */
#define MODULE(modclass, name, required)                                 \
	static int name##_modcmd(modcmd_t, void *);                      \
	static const modinfo_t name##_modinfo = { MODULE_ABI_VERSION,    \
		modclass, name##_modcmd, #name, required };              \
	static const modinfo_t *const name##_modinfo_entry               \
	    __attribute__((__used__, __section__("link_set_modules"))) = \
		&name##_modinfo

/*
 * The properties given to modload, which last until init returns. Each
 * function is false if the key is absent or its value does not fit.
 */
typedef const struct prop_dictionary *prop_dictionary_t;

bool prop_dictionary_get_bool(prop_dictionary_t, const char *, bool *);
bool prop_dictionary_get_int(prop_dictionary_t, const char *, int *);
bool prop_dictionary_get_int64(prop_dictionary_t, const char *, int64_t *);
bool prop_dictionary_get_string(prop_dictionary_t, const char *, const char **);

#define MODCTL_LOAD_FORCE 0x1

/* As modload and modunload do. A module may call these from init and fini. */
int module_load(const char *, int flags, prop_dictionary_t, modclass_t);
int module_unload(const char *);

#ifdef __cplusplus
}
#endif

#endif
