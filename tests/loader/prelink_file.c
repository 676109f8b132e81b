#include "kobj/prelink/prelink.h"
#include "lib/cli.h"
#include "prelink_file.h"

struct file
prelink_file(const struct file *module, const struct kld_order_text *order,
    bool keeps_symbols)
{
	struct prelink_result result;
	struct elf elf;
	bool done = elf_open_module(&elf, module) &&
	    prelink(&elf, order, keeps_symbols, &result);

	elf_close(&elf);
	return done ? result.file : (struct file){ 0 };
}

bool
uses_got(const struct file *module)
{
	struct survey survey;
	struct elf elf;
	bool uses = false;

	if (!elf_open_module(&elf, module) ||
	    !elf.target->open_survey(&survey, &elf, NULL))
		abort();
	for (size_t i = 0; i < survey.site_count; i++)
		uses |= target_type(elf.target, survey.sites[i].type)->uses_got;
	elf.target->close_survey(&survey);
	elf_close(&elf);
	return uses;
}
