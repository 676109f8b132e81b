/*
 * Write seed modules into the current directory: for each target, the sample
 * in each encoding and prelinked, a kernel, and a small module for each
 * relocation type.
 */
#include <kobj/features.h>

#include "../loader/prelink_file.h"
#include "../loader/sample.h"
#include "fuzz.h"

/* A fuzzer learns little from a sample that is refused at the first check. */
static void
check_loads(const struct builder *builder)
{
	struct recorder recorder;
	struct kld_request request;
	struct kld_object *object;

	recorder_init(&recorder, builder->target);
	vary_features(&recorder.port, builder->file.bytes);
	request = request_for(&recorder, builder->file.bytes,
	    builder->file.size, false);
	if (checked_link(&recorder, &request, &object) != 0)
		errx(1, "%s: %s", builder->target->name, recorder.messages);
	kld_unload(object);
}

/*
 * The number also chooses options: any but the slow or the lazy ones. The
 * features are ARM's, and would make another CPU refuse the module.
 */
static void
save(struct builder *builder, const char *kind, unsigned number,
    unsigned features)
{
	char path[64];

	finish_object(builder);
	builder->file.bytes[OPTIONS] = (unsigned char)(number * 2 % 0x40);
	if (builder->target->machine == EM_ARM)
		put_number(false, builder->file.bytes + FEATURES, 2, features);
	if (strcmp(kind, "sample") == 0)
		check_loads(builder);
	snprintf(path, sizeof(path), "%s-%s-%u", kind, builder->target->name,
	    number);
	replace_file(path, builder->file.bytes, builder->file.size);
	discard_object(builder);
}

static void
save_prelinked(const struct target *target)
{
	struct builder b;
	struct file file;
	char path[64];

	begin_sample(&b, target, SHT_RELA, "late");
	finish_object(&b);
	file = prelink_file(&(struct file){ "sample", (char *)b.file.bytes,
				b.file.size },
	    NULL, true);
	assert(file.bytes != NULL);
	snprintf(path, sizeof(path), "prelinked-%s", target->name);
	replace_file(path, file.bytes, file.size);
	free(file.bytes);
	discard_object(&b);
}

static void
save_type(const struct target *target, const struct reloc_type *type)
{
	struct builder b;
	unsigned text;

	begin_object(&b, target, encodings[type->number % COUNT_OF(encodings)]);
	text = add_text(&b, ".text", 32);
	add_reloc(&b, text, 0, type->number,
	    add_symbol(&b, "here", FUNCTION, text, 16), 0);
	add_reloc(&b, text, 8, type->number,
	    add_symbol(&b, "far1", GLOBAL, SHN_UNDEF, 0), 0);
	add_reloc(&b, text, 24, type->number,
	    add_symbol(&b, "late", WEAK, SHN_UNDEF, 0), 0);
	save(&b, "type", type->number, KLD_ARMV7);
}

/* Found by fuzzing: given contents by pack, it joined the other follower. */
static void
save_empty_follower(const struct target *target)
{
	struct builder b;

	begin_object(&b, target, SHT_RELA);
	add_section(&b, ".bss", SHT_NOBITS, TEXT | SHF_LINK_ORDER, 8);
	add_text(&b, ".text", 8);
	add_section(&b, ".index", SHT_PROGBITS, RODATA | SHF_LINK_ORDER, 8);
	save(&b, "follower", ORDERED / 2, 0);
}

/* Found by fuzzing: pack moved the addend into the symbols' names. */
static void
save_relocated_names(const struct target *target)
{
	struct builder b;

	begin_object(&b, target, SHT_RELA);
	add_pointer(&b, add_text(&b, ".text", 8), 0,
	    add_symbol(&b, "far", GLOBAL, SHN_UNDEF, 0));
	add_reloc(&b, SYMBOL_NAMES, 3, R_ARM_ABS32, 0, 0x41414141);
	save(&b, "names", 4, 0);
}

/* Found by fuzzing: prelinking kept this section, which hid its own. */
static void
save_stale_origin(const struct target *target)
{
	struct builder b;

	begin_sample(&b, target, SHT_RELA, "late");
	add_section(&b, ".kobj.origin", SHT_PROGBITS, 0, 8);
	save(&b, "origin", 0, 0);
}

int
main(void)
{
	struct builder b;

	for (const struct target *const *next = targets; *next; next++) {
		const struct target *target = *next;

		for (const struct reloc_type *t = target->types; t->name; t++)
			save_type(target, t);
		for (unsigned i = 0;
		     target->machine == EM_RISCV && i < COUNT_OF(encodings);
		     i++) {
			begin_riscv_sample(&b, target, encodings[i]);
			save(&b, "pairs", i, 0);
		}
		for (unsigned i = 0; i < COUNT_OF(encodings); i++) {
			begin_sample(&b, target, encodings[i], "late");
			save(&b, "sample", i, i % 2 ? KLD_ARM_BE8 : 0);
		}
		save_prelinked(target);
		begin_sample(&b, target, SHT_RELA, "late");
		SET_HEADER(&b, e_type, ET_EXEC);
		save(&b, "kernel", 0, 0);
	}
	save_empty_follower(target_named("arm"));
	save_relocated_names(target_named("arm"));
	save_stale_origin(target_named("arm"));
	return 0;
}
