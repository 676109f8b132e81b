/* What the tests of the port share. Their modules really run. */
#ifndef NETBSD_CASES_H
#define NETBSD_CASES_H

#include <sys/wait.h>

#include <atf-c.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "doubles/doubles.h"
#include "modules/modinfo.h"

/* Every case must end with all given back. */
#define CASE(name)                              \
	static void name(void);                 \
	ATF_TC_WITHOUT_HEAD(name);              \
	ATF_TC_BODY(name, tc)                   \
	{                                       \
		(void)tc;                       \
		name();                         \
		ATF_REQUIRE_EQ(0, outstanding); \
	}                                       \
	static void name(void)

#define SUCCEEDS(call) ATF_REQUIRE_MSG((call) == 0, "%s", console)
#define SAID(text)     ATF_REQUIRE_MSG(strstr(console, text), "%s", console)

static inline const char *
path_of(const char *module)
{
	static char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/netbsd/%s.kmod", getenv("KOBJ_BUILD"),
	    module);
	return path;
}

/* Run a command, to which $MODULES names the directory of the modules. */
static inline int
run(const char *command)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/netbsd", getenv("KOBJ_BUILD"));
	SUCCEEDS(setenv("MODULES", path, 1));
	return system(command);
}

static inline kobj_t
load(const char *module)
{
	kobj_t ko;

	SUCCEEDS(kobj_load_vfs(&ko, path_of(module), false));
	return ko;
}

static inline const struct modinfo *
modinfo(kobj_t ko)
{
	void *set;
	size_t size;

	SUCCEEDS(kobj_find_section(ko, "link_set_modules", &set, &size));
	ATF_REQUIRE_EQ(sizeof(void *), size);
	return *(const struct modinfo **)set;
}

static inline kobj_t
affix(kobj_t ko)
{
	SUCCEEDS(kobj_affix(ko, modinfo(ko)->name));
	return ko;
}

/* Affix, call and unload the provider. Returns where its text was. */
static inline vaddr_t
run_provider(kobj_t ko)
{
	vaddr_t text;

	ATF_REQUIRE_EQ(114, modinfo(affix(ko))->command(7));
	SUCCEEDS(kobj_stat(ko, &text, NULL));
	kobj_unload(ko);
	return text;
}

enum touch { WRITE, EXECUTE };

static inline bool
faults(enum touch touch, const void *address)
{
	pid_t child = fork();
	int status;

	if (child == 0) {
		if (touch == WRITE)
			*(volatile char *)address = 0;
		else
			((int (*)(int))address)(0);
		_exit(0);
	}
	ATF_REQUIRE_EQ(child, waitpid(child, &status, 0));
	return WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV;
}

#endif
