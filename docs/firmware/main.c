/* Load the file "module", call its module_main(), and unload it. */
#include <fcntl.h>
#include <unistd.h>

#include "port.h"

#define READ_ERROR 5

int ticks = 6;

void
say(const char *text, int number)
{
	kld_print(&port, "%s %u\n", text, (unsigned)number);
}

static int
read_file(void *file, void *buffer, size_t size, size_t offset)
{
	lseek(*(int *)file, (off_t)offset, SEEK_SET);
	return read(*(int *)file, buffer, size) == (ssize_t)size ? 0 :
								   READ_ERROR;
}

int
main(void)
{
	int file = open("module", O_RDONLY), result = 1;
	const struct kld_request request = { .name = "module",
		.source = { .read = read_file,
		    .cookie = &file,
		    .size = (size_t)lseek(file, 0, SEEK_END) },
		.flags = LOAD_FLAGS };
	const struct kld_definition *entry;
	struct kld_object *module;

	if (file < 0 || kld_load(&port, &request, &module) != 0 ||
	    kld_affix(module) != 0)
		return 1;
	say("kept", (int)table_bytes);
	kld_trim(module);
	say("trimmed", (int)table_bytes);
	say("peak", (int)most_table_bytes);

	if ((entry = kld_lookup_in(module, "module_main")) != NULL) {
		kld_construct(module);
		result = ((int (*)(void))entry->address)();
		kld_destruct(module);
	}
	kld_unload(module);
	return result;
}
