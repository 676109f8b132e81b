/* What the tests on the simulated board share. */
#ifndef TESTS_SLOT_TRIAL_H
#define TESTS_SLOT_TRIAL_H

#include "../loader/trial.h"
#include "board.h"

extern struct board board;
extern struct file file; /* the prelinked module that is to be installed */

#define SAID(text)                                                   \
	ATF_REQUIRE_MSG(strstr(board.recorder.messages, text), "%s", \
	    board.recorder.messages)

/* The file is made of the module, or of the sample on a fresh board. */
void finish_file(void);
void start(const struct target *, const char *import);

struct kld_object *must_install(unsigned flags);
/* Install another module, whose text ends with a function of this name. */
struct kld_object *install_provider(const char *name, size_t text_size);

struct kld_object *must_attach(size_t offset);
void must_not_attach(size_t offset, int error, const char *message);

/* Unload the last object, and leave nothing but what is in flash. */
void power_off(struct kld_object *);

#endif
