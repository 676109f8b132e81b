/*
 * Each call of a hook fails in turn, in a load that has a dependency, order
 * files and stubs. The failure is explained, and leaves nothing behind.
 */
#include <sys/mman.h>

#include <atf-c.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <kmod/kmod.h>

#define PAGE 4096UL

enum hook { ALLOC, MAP, PROTECT, OPEN, READ, RUN, HOOKS };

static enum hook failing_hook;
static long calls_left; /* before the one that fails */
static size_t held, printed;
static int open_files, started;

/* ATF's library leaks. What the loader holds is counted here instead. */
const char *__asan_default_options(void);

const char *
__asan_default_options(void)
{
	return "detect_leaks=0";
}

static bool
fails(enum hook hook)
{
	return hook == failing_hook && calls_left-- == 0;
}

static int
tally(int change)
{
	started += change;
	return 0;
}

static void *
alloc(void *cookie, size_t size)
{
	(void)cookie;
	if (fails(ALLOC))
		return NULL;
	held += size;
	return malloc(size);
}

static void
release(void *cookie, void *memory, size_t size)
{
	(void)cookie;
	held -= size;
	free(memory);
}

/* Low memory, which is out of this program's reach. */
static int
map(void *cookie, struct kld_memory *memory, kld_addr_t low, kld_addr_t high)
{
	static kld_addr_t next = 0x50000000;
	int fd;

	(void)cookie, (void)low, (void)high;
	if (fails(MAP))
		return ENOMEM;
	fd = open("/dev/zero", O_RDWR);
	memory->bytes = mmap((void *)next, memory->size, PROT_READ | PROT_WRITE,
	    MAP_PRIVATE, fd, 0);
	close(fd);
	ATF_REQUIRE(memory->bytes == (void *)next);
	memory->address = next;
	next += memory->size / PAGE * PAGE + PAGE;
	held += memory->size;
	return 0;
}

static void
unmap(void *cookie, const struct kld_memory *memory)
{
	(void)cookie;
	held -= memory->size;
	munmap(memory->bytes, memory->size);
}

static int
protect(void *cookie, const struct kld_memory *memory, enum kld_access access)
{
	(void)cookie;
	if (fails(PROTECT))
		return EACCES;
	return mprotect(memory->bytes, memory->size,
	    access == KLD_READ_EXECUTE ? PROT_READ | PROT_EXEC : PROT_READ);
}

static void
print(void *cookie, const char *text, size_t size)
{
	(void)cookie;
	printed += fwrite(text, 1, size, stdout);
}

static int
read_at(void *file, void *buffer, size_t size, size_t offset)
{
	if (fails(READ) || fseek(file, (long)offset, SEEK_SET) != 0)
		return EIO;
	return fread(buffer, 1, size, file) == size ? 0 : EIO;
}

static int
open_file(void *cookie, const char *path, struct kld_source *source)
{
	static char order[] = ".text.*_modcmd\n";
	FILE *file;

	(void)cookie;
	if (fails(OPEN))
		return EACCES;
	file = strstr(path, ".order") ? fmemopen(order, strlen(order), "r") :
					fopen(path, "r");
	ATF_REQUIRE(file != NULL && fseek(file, 0, SEEK_END) == 0);
	*source = (struct kld_source){ NULL, read_at, file,
		(size_t)ftell(file) };
	open_files++;
	return 0;
}

static void
close_file(void *cookie, const struct kld_source *source)
{
	(void)cookie;
	fclose(source->cookie);
	open_files--;
}

static int
run(void *cookie, struct kmod *module, const char *what,
    void (*function)(void *), void *arg)
{
	if (fails(RUN)) {
		print(cookie, what, strlen(what));
		return EFAULT;
	}
	(void)module;
	function(arg);
	return 0;
}

static struct kld_node *symbol_tree, *name_tree;
static struct kld_table symbols = { .buckets = &symbol_tree, .mask = 0 };
static const struct kld_port port = { .alloc = alloc,
	.free = release,
	.map = map,
	.unmap = unmap,
	.protect = protect,
	.print = print,
	.symbols = &symbols,
	.hold = kmod_hold,
	.page_size = PAGE };
static struct kmod_system modules = { .port = &port,
	.names = { .buckets = &name_tree },
	.open = open_file,
	.close = close_file,
	.run = run };
static const struct kmod_request request = { .name = "upper" };

static void
set_up(const atf_tc_t *tc)
{
	static struct kld_definition definition = { .flags = KLD_FUNCTION };

	ATF_REQUIRE(chdir(atf_tc_get_config_var(tc, "srcdir")) == 0);
	modules.directory = "host";
	definition.address = (kld_addr_t)tally;
	kld_define(&symbols, &definition, "tally");
}

static void
require_nothing_left(void)
{
	ATF_REQUIRE_EQ(held, 0);
	ATF_REQUIRE_EQ(open_files, 0);
	ATF_REQUIRE_EQ(started, 0);
	ATF_REQUIRE(name_tree == NULL && modules.depth == 0);
	ATF_REQUIRE(kld_lookup(&symbols, "lower_twice") == NULL);
}

static void
unload_both(void)
{
	calls_left = -1;
	ATF_REQUIRE_EQ(started, 11);
	ATF_REQUIRE_EQ(kmod_unload(&modules, "lower"), EBUSY);
	ATF_REQUIRE_EQ(kmod_unload(&modules, "upper"), 0);
	ATF_REQUIRE_EQ(kmod_unload(&modules, "lower"), 0);
	require_nothing_left();
}

/* False once the load makes too few calls to reach the failing one. */
static bool
fail_call(long turn)
{
	bool reached;
	int error;

	calls_left = turn;
	printed = 0;
	error = kmod_load(&modules, &request);
	reached = calls_left < 0;
	ATF_REQUIRE_EQ(error != 0, reached);
	ATF_REQUIRE_EQ(printed != 0, reached);
	if (reached) {
		require_nothing_left();
		ATF_REQUIRE_EQ(kmod_load(&modules, &request), 0);
	}
	unload_both();
	return reached;
}

ATF_TC_WITHOUT_HEAD(each_hook);
ATF_TC_BODY(each_hook, tc)
{
	set_up(tc);
	for (failing_hook = 0; failing_hook < HOOKS; failing_hook++) {
		long turn = 0;

		while (fail_call(turn))
			turn++;
		ATF_REQUIRE_MSG(turn >= 2, "hook %d", failing_hook);
	}
}

ATF_TC_WITHOUT_HEAD(depth_limit);
ATF_TC_BODY(depth_limit, tc)
{
	set_up(tc);
	calls_left = -1;
	modules.max_depth = 1;
	ATF_REQUIRE_EQ(kmod_load(&modules, &request), EMLINK);
	require_nothing_left();
	modules.max_depth = 2;
	ATF_REQUIRE_EQ(kmod_load(&modules, &request), 0);
	unload_both();
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, each_hook);
	ATF_TP_ADD_TC(tp, depth_limit);
	return atf_no_error();
}
