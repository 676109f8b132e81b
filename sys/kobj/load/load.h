/* A load in progress: each stage's result, and the object that it is for. */
#ifndef KOBJ_LOAD_LOAD_H
#define KOBJ_LOAD_LOAD_H

#include "../object/object.h"
#include "../reloc/linker.h"
#include "../symbol/bind.h"

struct kld_load {
	struct kld_object *object;
	struct kld_reader reader;
	struct kld_input input;
	struct kld_plan plan;
	struct kld_padding padding;
	struct kld_linker linker;
};

/* Create the object. If that succeeds, kld_end_load() must follow. */
KLD_STAGE bool kld_begin_load(struct kld_load *, const struct kld_port *,
    const struct kld_request *);
/* Read the file, and decide the order of its sections. */
KLD_STAGE bool kld_make_plan(struct kld_load *, const struct kld_request *);
/* Start an image of the plan as it now is, with no memory yet. */
KLD_STAGE void kld_begin_image(struct kld_load *);
/* Give it memory, contents and addresses for its symbols. */
KLD_STAGE bool kld_fill_image(struct kld_load *);
/* Give its memory back, so that another image can be begun. */
KLD_STAGE void kld_discard_image(struct kld_load *);
/* Tell the object where its constructors and destructors are. */
KLD_STAGE bool kld_keep_arrays(struct kld_object *, const struct kld_plan *);
/* Do all of that and relocate the image, as kld_load() does. */
KLD_STAGE bool kld_run_stages(struct kld_load *, const struct kld_request *);
/* Free what only the load needed, and after a failure the object too. */
KLD_STAGE int kld_end_load(struct kld_load *, bool succeeded);

/* labels.c. The other symbols move down, so no relocation may be left. */
KLD_STAGE bool kld_drop_labels(struct kld_object *);

KLD_ALWAYS_INLINE unsigned
kld_features(const struct kld_port *port)
{
	return port->features | CPU_KERNEL_FEATURES;
}

/* The features for which a module's stubs are made. */
KLD_ALWAYS_INLINE unsigned
kld_stub_features(const struct kld_input *input)
{
	return kld_features(input->context->port) |
	    cpu_text_features(input->abi.section_flags);
}

#endif
