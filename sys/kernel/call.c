/* kobj call. */
#include "kernel.h"

/* On every CPU here, a function ignores arguments that it does not take. */
typedef unsigned long word;
typedef int function_fn(word, word, word, word, word, word, word, word, word,
    word);
_Static_assert(MAX_ARGUMENTS == 10, "function_fn takes them all");

struct call {
	function_fn *function;
	const word *arguments;
	int result;
};

static void
make_call(void *arg)
{
	struct call *call = arg;
	const word *a = call->arguments;

	call->result = call->function(a[0], a[1], a[2], a[3], a[4], a[5], a[6],
	    a[7], a[8], a[9]);
}

/* A function written in assembly may lack a type, but it lies in text. */
static bool
is_callable(const struct kld_definition *symbol, const struct kmod *module)
{
	return module ? kmod_segment_at(module, symbol->address) == KLD_TEXT :
			symbol->flags & KLD_FUNCTION;
}

int
serve_call(const struct request *request)
{
	struct kld_definition symbol;
	struct call call = { .arguments = request->arguments };
	struct kmod *module;
	int error;

	if (!kld_find_symbol(&kernel_port, request->name, &symbol)) {
		notice("no loaded module has a global function named '%s'\n",
		    request->name);
		return ENOENT;
	}
	module = symbol.object ? kld_owner(symbol.object) : NULL;
	if (!is_callable(&symbol, module)) {
		notice("%s is not a function, or was freed after init\n",
		    request->name);
		return EINVAL;
	}
	call.function = (function_fn *)symbol.address;
	if (module != NULL)
		module->references++;
	error = guard_run(NULL, module, request->name, make_call, &call);
	if (module != NULL)
		module->references--;
	if (error == 0)
		reply("%d\n", call.result);
	return error;
}
