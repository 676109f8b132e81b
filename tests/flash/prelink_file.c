#include "kobj/prelink/prelink.h"
#include "lib/cli.h"
#include "prelink_file.h"

struct file
prelink_file(const struct file *module)
{
	struct prelink_result result;
	struct elf elf;

	if (!elf_open_module(&elf, module) ||
	    !prelink(&elf, NULL, false, &result))
		abort();
	elf_close(&elf);
	return result.file;
}
