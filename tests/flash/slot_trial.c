#include "slot_trial.h"

struct board board;
struct file file;

void
finish_file(void)
{
	free(file.bytes);
	file = prelinked(&module);
}

void
start(const struct target *target, const char *import)
{
	board_init(&board, target);
	begin_sample(&module, target, SHT_RELA, import);
	finish_file();
}

struct kld_object *
must_install(unsigned flags)
{
	struct kld_object *object;

	ATF_REQUIRE_MSG(board_install(&board, &file, flags, &object) == 0,
	    "%s: %s", board.recorder.target->name, board.recorder.messages);
	return object;
}

struct kld_object *
must_attach(size_t offset)
{
	struct kld_object *object;

	ATF_REQUIRE_MSG(board_attach(&board, offset, &object) == 0, "%s",
	    board.recorder.messages);
	return object;
}

void
must_not_attach(size_t offset, int error, const char *message)
{
	struct kld_object *object;

	ATF_REQUIRE_EQ(board_attach(&board, offset, &object), error);
	SAID(message);
}

void
power_off(struct kld_object *object)
{
	kld_unload(object);
	board_reset(&board);
}

struct kld_object *
install_provider(const char *name, size_t text_size)
{
	struct kld_object *provider;
	struct file own;

	begin_object(&module, board.recorder.target, SHT_RELA);
	add_symbol(&module, name, FUNCTION,
	    add_text(&module, ".text", text_size), text_size - 4);
	own = prelinked(&module);
	ATF_REQUIRE_EQ(board_install(&board, &own, 0, &provider), 0);
	free(own.bytes);
	return provider;
}
