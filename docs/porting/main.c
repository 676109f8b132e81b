/* Export puts(), load the module on standard input, and call its hello(). */
#include <stdio.h>

#include <kobj/loader.h>

extern const struct kld_port port;

int
main(void)
{
	static char file[1 << 20];
	struct kld_definition export = { .address = (kld_addr_t)puts,
		.flags = KLD_FUNCTION };
	struct kld_request request = { .name = "hello.o" };
	struct kld_definition *hello;
	struct kld_object *module;

	kld_define(port.symbols, &export, "puts");
	request.source.memory = file;
	request.source.size = fread(file, 1, sizeof(file), stdin);
	if (kld_load(&port, &request, &module) != 0 || kld_affix(module) != 0)
		return 1;
	hello = kld_lookup(port.symbols, "hello");
	if (hello != NULL)
		((void (*)(void))hello->address)();
	kld_unload(module);
	return hello == NULL;
}
