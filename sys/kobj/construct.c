/* Running constructors and destructors, which only a kernel can do. */
#include "object.h"

/* The older .ctors and .dtors run against the direction of their heirs. */
static void
call_arrays(const struct kld_object *object, uint32_t index, bool forward)
{
	for (; index != 0; index = object->sections[index].next_array) {
		const struct kld_section *section = &object->sections[index];
		const kld_addr_t *array = (const kld_addr_t *)section->address;
		size_t count = section->size / sizeof(*array);
		bool ascend = forward != (section->type == SHT_PROGBITS);

		for (size_t i = 0; i < count; i++) {
			kld_addr_t function = array[ascend ? i : count - 1 - i];

			/* Start-up files mark the ends of a list with these. */
			if (function != 0 && function != ~0UL)
				((void (*)(void))function)();
		}
	}
}

void
kld_construct(const struct kld_object *object)
{
	call_arrays(object, object->constructors, true);
}

void
kld_destruct(const struct kld_object *object)
{
	call_arrays(object, object->destructors, false);
}
