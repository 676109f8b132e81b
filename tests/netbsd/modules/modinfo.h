/* How a NetBSD module describes itself, cut down to what the tests follow. */
#ifndef MODINFO_H
#define MODINFO_H

struct modinfo {
	int (*command)(int);
	const char *name;
};

#define MODULE(name, command)                                  \
	static const struct modinfo info = { command, #name }; \
	static const struct modinfo *const entry               \
	    __attribute__((section("link_set_modules"), used)) = &info

int kernel_twice(int);
int provider_add(int);
int shared_helper(int);
int kobj_alloc(int);
int kobj_free(int);

#endif
