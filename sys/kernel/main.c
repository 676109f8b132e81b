/* The reference kernel: it boots, then serves one request after another. */
#include "kernel.h"

static char words[REQUEST_BYTES];
static struct request request;
static bool counting;

/* Report how the last request ended, and fill in the next that makes sense. */
static void
next_request(int error)
{
	for (;; error = EINVAL) {
		uint32_t verb;
		size_t size = channel_next_request(error, &verb, words);
		const char *fault = size > sizeof(words) ?
		    "it is too long for this machine" :
		    request_decode(verb, words, size, &request);

		if (fault == NULL)
			return;
		notice("the kernel cannot take this request: %s\n", fault);
	}
}

/* Print the last line of a failure, in NetBSD's words. */
static int
conclude(const char *what, int error)
{
	if (error != 0)
		notice("%s %s: %s\n", what, request.name, kmod_strerror(error));
	return error;
}

static void
boot(const struct machine *machine)
{
	struct kld_memory image;

	port_init(machine);
	next_request(0);
	if (request.verb != VERB_SETUP)
		machine_stop();
	counting = request.flags & SETUP_COUNT;
	image.address = request.flags & SETUP_FAR ? machine->far_arena :
						    machine->near_arena;
	image.size = request.boot_size;
	pages_init(image.address, image.size);
	files_use_boot_image((const void *)image.address, image.size);
	port_start(request.name);

	for (next_request(0); request.verb == VERB_PRIME; next_request(0))
		conclude("booting without",
		    kmod_prime(&kernel_modules, request.name));
	/* A module for flash is read again as it starts. */
	if (kernel_modules.flash != NULL)
		kmod_start_all(&kernel_modules);
	files_use_boot_image(NULL, 0);
	pages_free(image.address, image.size);
	kmod_start_all(&kernel_modules);
}

static int
serve_load(void)
{
	struct prop_dictionary properties = { request.properties,
		request.count };
	struct kmod_request load = {
		.name = request.name,
		.order = request.order,
		.properties = &properties,
		.force = request.flags & LOAD_FORCE,
		.lazy = request.flags & LOAD_LAZY,
		.shuffle = request.flags & LOAD_SHUFFLE,
	};
	int error;

	if (load.shuffle)
		random_seed(request.seed);
	if (counting)
		channel_start_count();
	error = kmod_load(&kernel_modules, &load);
	if (counting)
		notice("%s: %u instructions\n", request.name,
		    (unsigned)channel_end_count());
	return conclude("cannot load", error);
}

static int
serve(void)
{
	switch (request.verb) {
	case VERB_LOAD:
		return serve_load();
	case VERB_UNLOAD:
		return conclude("cannot unload",
		    kmod_unload(&kernel_modules, request.name));
	case VERB_CALL:
		return serve_call(&request);
	case VERB_STAT:
		return serve_stat(request.name);
	case VERB_MAP:
		return serve_map(request.name);
	case VERB_CALLS:
		return serve_calls(request.name);
	default:
		notice("the kernel has already booted\n");
		return EINVAL;
	}
}

void
kernel_main(const struct machine *machine)
{
	boot(machine);
	for (int error = 0;; error = serve())
		next_request(error);
}
