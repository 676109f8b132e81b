/* Where the file comes from, and a file that is cut short or changes. */
#include "trial.h"

static uint64_t
hash_of_load(const struct kld_request *asked)
{
	struct kld_object *object;
	uint64_t hash;

	CHECK_SAME(checked_link(&recorder, asked, &object) == 0, true);
	hash = image_hash(object);
	kld_unload(object);
	/* What the loader forgets to write will differ next time. */
	recorder.junk += 0x35;
	return hash;
}

static uint64_t
hash_from_every_source(void)
{
	uint64_t hash = hash_of_load(request_module(true));

	for (size_t shift = 0; shift < 8; shift++) {
		char *copy = ecalloc(shift + module.file.size, 1);

		request_module(false);
		request.source.memory = memcpy(copy + shift, module.file.bytes,
		    module.file.size);
		CHECK_SAME(hash_of_load(&request), hash);
		ATF_CHECK(
		    !memcmp(copy + shift, module.file.bytes, module.file.size));
		free(copy);
	}
	end(NULL);
	return hash;
}

TEST(one_image)
{
	EACH_TARGET (target) {
		uint64_t hashes[COUNT_OF(encodings)];

		for (size_t i = 0; i < COUNT_OF(encodings); i++) {
			begin_with_sample(target, encodings[i]);
			hashes[i] = hash_from_every_source();
			CHECK_SAME(hashes[i], hashes[0]);
		}
	}
}

/* Every table is several times the size of the loader's window. */
TEST(long_tables)
{
	const unsigned count = 6000;

	EACH_TARGET (target) {
		for (size_t e = 0; e < COUNT_OF(encodings); e++) {
			size_t word = target->word_size;
			struct kld_object *object;
			unsigned data;

			begin(target);
			module.encoding = encodings[e];
			data = add_section(&module, ".data", SHT_PROGBITS, DATA,
			    count * word);
			for (unsigned i = 0; i < count; i++)
				add_symbol(&module, "", LOCAL, SHN_ABS, i);
			for (unsigned i = 0; i < count; i++)
				add_pointer(&module, data, i * word,
				    1 + i * 997 % count);
			for (unsigned i = 0; i < count / 6; i++)
				add_section(&module, "", SHT_NOBITS, DATA, 1);
			object = must_link();
			for (unsigned i = 0; i < count; i++)
				CHECK_SAME(pointer_at(&recorder,
					       MODULE_BASE + i * word),
				    i * 997 % count);
			kld_unload(object);
			hash_from_every_source();
		}
	}
}

TEST(cut_short_anywhere)
{
	EACH_TARGET (target) {
		begin_with_sample(target, SHT_CREL);
		request_module(false);
		for (size_t size = 1; size < module.file.size; size++) {
			void *copy = memcpy(ecalloc(size, 1), module.file.bytes,
			    size);
			struct kld_object *object;

			recorder_clear(&recorder);
			request = request_for(&recorder, copy, size, size % 2);
			ATF_REQUIRE(checked_load(&recorder, &request, &object));
			check_said(size < SELFMAG ? "not an ELF file" :
						    "the file is truncated");
			free(copy);
		}
		end(NULL);
	}
}

/* Neither the file nor the request is there for the second step. */
TEST(gone_before_affix)
{
	EACH_TARGET (target) {
		struct kld_object *object;
		uint64_t hash;

		begin_with_sample(target, SHT_REL);
		hash = hash_of_load(request_module(false));
		object = must_load();
		begin_another();
		request = (struct kld_request){ 0 };
		ATF_REQUIRE(checked_affix(&recorder, &object) == 0);
		CHECK_SAME(image_hash(object), hash);
		end(object);
	}
}

static void
change_the_file(struct recorder *unused __attribute__((unused)))
{
	if (next_random() % 4 == 0)
		module.file.bytes[next_random() % module.file.size] =
		    (unsigned char)next_random();
}

/* Some loads survive the changes and some do not. None goes astray. */
static void
load_while_changing(unsigned rounds)
{
	unsigned char *original;
	unsigned survivors = 0;

	request_module(false);
	original = memcpy(ecalloc(module.file.size, 1), module.file.bytes,
	    module.file.size);
	recorder.meddle = change_the_file;
	recorder.port.limits.memory_size = 1 << 17;
	for (unsigned i = 0; i < rounds; i++) {
		struct kld_object *object;

		memcpy(module.file.bytes, original, module.file.size);
		if (!checked_link(&recorder, request_module(i % 2), &object)) {
			kld_unload(object);
			survivors++;
		}
		recorder_check_idle(&recorder);
	}
	ATF_CHECK(survivors > 0 && survivors < rounds);
	free(original);
	end(NULL);
}

/* With small pages the GOT overflows, so all is read a second time. */
TEST(changing_file)
{
	EACH_TARGET (target) {
		for (size_t i = 0; i < COUNT_OF(encodings); i++) {
			begin_with_sample(target, encodings[i]);
			recorder.port.page_size = 8;
			load_while_changing(400);
		}
	}
}

/* As if an earlier load had left the fourth byte on the stack. */
static int
read_magic(void *cookie __attribute__((unused)), void *buffer,
    size_t size __attribute__((unused)), size_t offset __attribute__((unused)))
{
	memcpy(buffer, ELFMAG, SELFMAG);
	return 0;
}

TEST(three_bytes)
{
	struct kld_object *object;

	recorder_init(&recorder, target_named("arm"));
	request = (struct kld_request){ "module",
		.source = { .read = read_magic, .size = SELFMAG - 1 } };
	ATF_CHECK_EQ(checked_load(&recorder, &request, &object), KLD_ENOEXEC);
	check_said("not an ELF file");
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, one_image);
	ATF_TP_ADD_TC(tp, long_tables);
	ATF_TP_ADD_TC(tp, cut_short_anywhere);
	ATF_TP_ADD_TC(tp, gone_before_affix);
	ATF_TP_ADD_TC(tp, changing_file);
	ATF_TP_ADD_TC(tp, three_bytes);
	return atf_no_error();
}
