/* Running constructors and destructors, which only a kernel can do. */
#include "object.h"

/*
 * Destructors run from the last to the first, array by array and within each.
 */
static void
call_arrays(const struct kld_object *object, bool destructs)
{
	const uint32_t arrays = object->array_count;

	for (uint32_t i = 0; i < arrays; i++) {
		const struct kld_array *array =
		    &object->arrays[destructs ? arrays - 1 - i : i];
		const kld_addr_t *functions =
		    (const kld_addr_t *)array->address;
		size_t count = array->size / sizeof(*functions);

		for (size_t j = 0; array->destructs == destructs && j < count;
		     j++) {
			kld_addr_t function =
			    functions[array->reversed != destructs ?
				    count - 1 - j :
				    j];

			/* Start-up files mark the ends of a list with these. */
			if (function != 0 && function != ~0UL)
				((void (*)(void))function)();
		}
	}
}

void
kld_construct(const struct kld_object *object)
{
	call_arrays(object, false);
}

void
kld_destruct(const struct kld_object *object)
{
	call_arrays(object, true);
}
