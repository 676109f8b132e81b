/* The loader's port for the workstation, where modules are made but not run. */
#ifndef LIB_HOST_PORT_H
#define LIB_HOST_PORT_H

#include <kobj/loader.h>

#define HOST_PAGE_SIZE 4096U
#define SIZE_CLASSES   64U

/* It must not move once it is set up. It maps one module at a time. */
struct host_port {
	struct kld_port port;
	kld_addr_t base; /* a module goes on the first page from here */
	bool quiet;
	struct kld_table no_symbols;
	struct kld_node *bucket;
	struct spare_block *spare[SIZE_CLASSES];
};

/* With no kernel symbols and no features. */
void host_port_init(struct host_port *);
void host_port_fini(struct host_port *);

/* Scratch memory from malloc() and messages to stderr, and no more. */
extern const struct kld_port reading_port;

#endif
