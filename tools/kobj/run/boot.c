/* The boot loader's part: modules in memory before the kernel starts. */
#include <string.h>
#include <unistd.h>

#include <kmod/kmod.h>

#include "lib/file_server.h"
#include "run.h"

/* A file that cannot be opened is left out, for the kernel to report. */
static void
add_file(struct result *image, size_t room, const char *path)
{
	size_t size, path_size = strlen(path) + 1;
	FILE *file = file_server_open(path, &size);
	char *frame;

	if (file == NULL)
		return;
	image->size += FRAME_HEADER + path_size + size;
	if (image->size > room)
		errx(1, "%s: the boot modules may fill at most %zu %s", path,
		    room >> (room >> 20 ? 20 : 10), room >> 20 ? "MiB" : "KiB");
	image->bytes = ereallocarray(image->bytes, image->size, 1);
	frame = image->bytes + image->size - size - path_size - FRAME_HEADER;
	put_number((unsigned char *)frame, (uint32_t)path_size);
	put_number((unsigned char *)frame + 4, (uint32_t)(path_size + size));
	memcpy(frame + FRAME_HEADER, path, path_size);
	if (pread(fileno(file), frame + FRAME_HEADER + path_size, size, 0) !=
	    (ssize_t)size)
		errx(1, "%s: cannot read it all", path);
	fclose(file);
}

struct result
boot_image(const struct settings *settings)
{
	struct result image = { ecalloc(1, 1), 0 };

	for (char **name = settings->boot; *name != NULL; name++) {
		size_t size = kmod_path_size(settings->module_path, *name);
		char *path = ecalloc(2, size), *order = path + size;

		kmod_file_path(path, settings->module_path, *name);
		add_file(&image, settings->machine->boot_room, path);
		if (kmod_order_path(order, path))
			add_file(&image, settings->machine->boot_room, order);
		free(path);
	}
	return image;
}

bool
boot(const struct settings *settings, size_t image_size)
{
	static struct frame request = { .code = VERB_SETUP };

	frame_add_integer(&request, false,
	    (settings->far ? SETUP_FAR : 0) |
		(settings->count ? SETUP_COUNT : 0));
	frame_add_integer(&request, false, image_size);
	frame_add_word(&request, settings->module_path);
	if (!kernel_transact(NULL, OURSELVES) ||
	    !kernel_transact(&request, OURSELVES))
		return false;
	for (char **name = settings->boot; *name != NULL; name++) {
		frame_start(&request, VERB_PRIME);
		frame_add_word(&request, *name);
		if (!kernel_transact(&request, OURSELVES))
			return false;
	}
	frame_start(&request, VERB_BOOT);
	return kernel_transact(&request, OURSELVES);
}
