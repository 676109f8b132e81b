/* On the manual's port: load standard input at BASE, and write its text. */
#include <stdio.h>

#include <kobj/loader.h>

#define BASE 0x10000
#define PUTS 0xc0001000

extern const struct kld_port port;

static int
map_at_base(void *cookie, struct kld_memory *memory, kld_addr_t low,
    kld_addr_t high)
{
	int error = port.map(cookie, memory, low, high);

	memory->address = BASE;
	return error;
}

int
main(void)
{
	static char file[1 << 16];
	struct kld_definition import = { .address = PUTS };
	struct kld_request request = { .name = "input",
		.source = { file,
		    .size = fread(file, 1, sizeof(file), stdin) } };
	struct kld_port foreign = port;
	struct kld_object *object;
	struct kld_memory text;

	foreign.map = map_at_base;
	kld_define(port.symbols, &import, "puts");
	if (kld_load(&foreign, &request, &object) != 0 ||
	    kld_affix(object) != 0)
		return 1;
	text = kld_segment(object, KLD_TEXT);
	return fwrite(text.bytes, 1, text.size, stdout) != text.size;
}
