/*
 * The shape of most tests here: begin(), add to the module, load it or see it
 * refused, end(). Both ways check that nothing is left behind.
 */
#ifndef TESTS_TRIAL_H
#define TESTS_TRIAL_H

#include <atf-c.h>
#include <kobj/features.h>
#include <string.h>

#include "lib/cli.h"
#include "sample.h"

#define TEST(name)                 \
	ATF_TC_WITHOUT_HEAD(name); \
	ATF_TC_BODY(name, tc)

#define CHECK_SAME(actual, expected) \
	check_same(actual, expected, #actual, __LINE__)
void check_same(uint64_t, uint64_t, const char *what, int line);

extern struct recorder recorder;
extern struct builder module;
/* For the next request. Its name and source are filled in. */
extern struct kld_request request;

/* A fresh recorder and request, and an empty RELA module or the sample. */
void begin(const struct target *);
void begin_with_sample(const struct target *, uint32_t encoding);
/* Replace the module with an empty one, for the same kernel. */
void begin_another(void);
/* Unload an object, if there is one. */
void end(struct kld_object *);

/* Replace the module by what kobj pack --prelink makes of it. */
void prelink_module(const struct kld_order_text *, bool keeps_symbols);

/* Finishes the module, unless that has been done. */
const struct kld_request *request_module(bool by_hook);
struct kld_object *must_load(void);
struct kld_object *must_link(void);

/* Through both kinds of source. The second also ends the trial. */
void must_fail(int error, const char *message);
void must_refuse(int error, const char *message);
void check_said(const char *);

/* Fail each allocation in turn, until the link needs no more and succeeds. */
struct kld_object *link_after_each_failed_alloc(void);

unsigned add_import(const char *name, unsigned info);
/* A data section that holds one pointer. */
unsigned add_reference(unsigned symbol);

kld_addr_t section_address(const struct kld_object *, unsigned);
kld_addr_t symbol_address(const struct kld_object *, unsigned);
/* What the pointer at the start of a section holds. */
kld_addr_t referent(const struct kld_object *, unsigned section);

unsigned count_stubs(const struct kld_object *);
/* Where the stub at an address leads; if there is none, the address. */
kld_addr_t past_stub(const struct kld_object *, kld_addr_t);

/* Seeded, and the same on every host. */
uint32_t next_random(void);

/* How many times sanitized code has read memory: a clock that is exact. */
extern unsigned long work;

#endif
