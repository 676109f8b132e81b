#include <sanitizer/lsan_interface.h>

#include "prelink_file.h"
#include "trial.h"

struct recorder recorder;
struct builder module;
struct kld_request request;
unsigned long work;

/* libatf-c leaks. The recorder counts the loader's memory for itself. */
int
__lsan_is_turned_off(void)
{
	return 1;
}

/* Clang's -fsanitize-coverage=trace-loads calls these. */
#define COUNT_LOADS(size)                                                     \
	void __sanitizer_cov_load##size(const void *);                        \
	__attribute__((no_sanitize(                                           \
	    "coverage"))) void __sanitizer_cov_load##size(const void *address \
	    __attribute__((unused)))                                          \
	{                                                                     \
		work++;                                                       \
	}

COUNT_LOADS(1)
COUNT_LOADS(2)
COUNT_LOADS(4)
COUNT_LOADS(8)

void
check_same(uint64_t actual, uint64_t expected, const char *what, int line)
{
	ATF_REQUIRE_MSG(actual == expected,
	    "line %d, for %s: %s is %#lx, not %#lx", line,
	    recorder.target ? recorder.target->name : "all", what, actual,
	    expected);
}

void
begin(const struct target *target)
{
	recorder_init(&recorder, target);
	request = (struct kld_request){ 0 };
	begin_object(&module, target, SHT_RELA);
}

static void
discard_module(void)
{
	if (module.file.bytes == NULL)
		finish_object(&module);
	discard_object(&module);
}

void
begin_with_sample(const struct target *target, uint32_t encoding)
{
	begin(target);
	discard_module();
	begin_sample(&module, target, encoding, "late");
}

void
begin_another(void)
{
	discard_module();
	begin_object(&module, recorder.target, SHT_RELA);
}

void
end(struct kld_object *object)
{
	if (object != NULL)
		kld_unload(object);
	recorder_check_idle(&recorder);
	discard_module();
}

void
prelink_module(const struct kld_order_text *order, bool keeps_symbols)
{
	struct file file;

	if (module.file.bytes == NULL)
		finish_object(&module);
	file = prelink_file(&(struct file){ "module", (char *)module.file.bytes,
				module.file.size },
	    order, keeps_symbols);
	ATF_REQUIRE(file.bytes != NULL);
	free(module.file.bytes);
	module.file = (struct buffer){ (unsigned char *)file.bytes, file.size,
		file.size };
}

const struct kld_request *
request_module(bool by_hook)
{
	if (module.file.bytes == NULL)
		finish_object(&module);
	recorder_clear(&recorder);
	request.name = "module";
	request.source = request_for(&recorder, module.file.bytes,
	    module.file.size, by_hook)
			     .source;
	return &request;
}

static void
must_succeed(int error)
{
	ATF_REQUIRE_MSG(error == 0, "%s: %s", recorder.target->name,
	    recorder.messages);
}

struct kld_object *
must_load(void)
{
	struct kld_object *object;

	must_succeed(checked_load(&recorder, request_module(false), &object));
	return object;
}

struct kld_object *
must_link(void)
{
	struct kld_object *object = must_load();

	must_succeed(checked_affix(&recorder, &object));
	return object;
}

void
check_said(const char *message)
{
	ATF_REQUIRE_MSG(strstr(recorder.messages, message) != NULL,
	    "%s: expected '%s', not '%s'", recorder.target->name, message,
	    recorder.messages);
}

void
must_fail(int error, const char *message)
{
	size_t scratch = recorder.scratch;
	struct kld_object *object;

	for (int by_hook = 0; by_hook < 2; by_hook++) {
		int result = checked_link(&recorder, request_module(by_hook),
		    &object);

		check_said(message);
		CHECK_SAME((unsigned)result, (unsigned)error);
		CHECK_SAME(recorder.scratch, scratch);
	}
}

void
must_refuse(int error, const char *message)
{
	must_fail(error, message);
	end(NULL);
}

struct kld_object *
link_after_each_failed_alloc(void)
{
	struct kld_object *object;

	recorder.failing = ALLOC;
	for (recorder.fail_at = 1;
	     checked_link(&recorder, request_module(false), &object) != 0;
	     recorder.fail_at++) {
		check_said("no memory for the loader's tables");
		recorder_check_idle(&recorder);
	}
	return object;
}

unsigned
add_import(const char *name, unsigned info)
{
	return add_symbol(&module, name, info, SHN_UNDEF, 0);
}

unsigned
add_reference(unsigned symbol)
{
	unsigned data = add_section(&module, ".data", SHT_PROGBITS, DATA,
	    module.target->word_size);

	add_pointer(&module, data, 0, symbol);
	return data;
}

kld_addr_t
section_address(const struct kld_object *object, unsigned index)
{
	struct kld_section_info section;

	ATF_REQUIRE(kld_section(object, index, &section));
	return section.memory.address;
}

kld_addr_t
symbol_address(const struct kld_object *object, unsigned index)
{
	struct kld_symbol_info symbol;

	kld_symbol(object, index, &symbol);
	return symbol.address;
}

kld_addr_t
referent(const struct kld_object *object, unsigned section)
{
	return pointer_at(&recorder, section_address(object, section));
}

static void
count_stub(void *count,
    const struct kld_stub_info *stub __attribute__((unused)))
{
	++*(unsigned *)count;
}

unsigned
count_stubs(const struct kld_object *object)
{
	unsigned count = 0;

	kld_each_stub(object, count_stub, &count);
	return count;
}

static void
match_stub(void *sought, const struct kld_stub_info *stub)
{
	if (stub->address == ((struct kld_stub_info *)sought)->address)
		*(struct kld_stub_info *)sought = *stub;
}

kld_addr_t
past_stub(const struct kld_object *object, kld_addr_t address)
{
	struct kld_stub_info stub = { .address = address };

	kld_each_stub(object, match_stub, &stub);
	return stub.size == 0 ? address : stub_destination(&recorder, &stub);
}

uint32_t
next_random(void)
{
	static unsigned short state[3] = { 1, 2, 3 };

	return (uint32_t)jrand48(state);
}
