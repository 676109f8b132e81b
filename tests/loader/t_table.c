/* The hash table, against an array, with keys that collide. */
#include <kobj/exports.h>

#include "trial.h"

#define NODES 4096U

static struct kld_node nodes[NODES], *buckets[4];
static struct kld_table table = { .buckets = buckets,
	.mask = COUNT_OF(buckets) - 1 };
static char names[NODES][8];

/* Names rise with the index, which is a plain tree's worst order. */
static void
name_nodes(unsigned keys)
{
	for (unsigned i = 0; i < NODES; i++) {
		snprintf(names[i], sizeof(names[i]), "%05u", i);
		nodes[i] = (struct kld_node){ .name = names[i],
			.key = i % keys };
	}
}

/* By a copy of the name, so that pointers cannot decide. */
static struct kld_node *
find(unsigned i)
{
	char name[sizeof(names[i])];

	memcpy(name, names[i], sizeof(name));
	return kld_table_find(&table, nodes[i].key, name);
}

TEST(random_changes)
{
	static bool present[NODES];

	name_nodes(13);
	for (unsigned step = 0; step < 100000; step++) {
		unsigned i = next_random() % (step < 5000 ? 40 : NODES);
		struct kld_node twin = nodes[i];

		if (next_random() % 2) {
			ATF_REQUIRE(find(i) == (present[i] ? &nodes[i] : NULL));
		} else if (!present[i]) {
			ATF_REQUIRE(kld_table_add(&table, &nodes[i]) == NULL);
			present[i] = true;
		} else if (next_random() % 2) {
			ATF_REQUIRE(kld_table_add(&table, &twin) == &nodes[i]);
		} else {
			kld_table_remove(&table, &nodes[i]);
			present[i] = false;
		}
	}
}

/* A list would take thousands of reads for each operation. */
TEST(one_key)
{
	name_nodes(1);
	work = 0;
	for (unsigned i = 0; i < NODES; i++)
		kld_table_add(&table, &nodes[i]);
	for (unsigned i = 0; i < NODES; i++)
		ATF_REQUIRE(find(i) == &nodes[i]);
	for (unsigned i = 0; i < NODES; i++)
		ATF_REQUIRE(find(i * 2531 % NODES) != NULL);
	for (unsigned i = 0; i < NODES; i++)
		kld_table_remove(&table, &nodes[i]);
	ATF_CHECK(buckets[0] == NULL);
	ATF_CHECK_MSG(work / (4UL * NODES) < 100, "%lu reads", work);
}

/* The loader hashes its own names a word at a time, and a port's by bytes. */
TEST(names_of_every_length)
{
	char name[41] = "";
	struct kld_object *object;

	begin(target_named("arm"));
	for (size_t length = 1; length < sizeof(name); length++) {
		name[length - 1] = (char)(length % 3 ? 0x01 : 0x80 + length);
		add_symbol(&module, name, GLOBAL, SHN_ABS, length);
	}
	object = must_link();
	for (size_t length = strlen(name); length > 0; name[--length] = '\0')
		CHECK_SAME(kld_lookup(&recorder.symbols, name)->address,
		    length);
	end(object);
}

/* The even names go in, so the odd ones are sought in full buckets. */
static void
check_const_table(uint32_t mask)
{
	static struct kld_export_entry entries[NODES / 2];
	uint32_t last[NODES] = { 0 };
	const struct kld_exports exports = { { kld_find_export }, entries, last,
		mask };
	const struct kld_port port = { .scope = &exports.scope };
	struct kld_definition found;

	for (uint32_t i = 0; i < NODES; i += 2)
		entries[i / 2] = (struct kld_export_entry){ names[i], i,
			kld_link_export(last, mask, i / 2 + 1,
			    kld_hash(names[i]), i / 2 % 4) };
	for (unsigned i = 0; i < NODES; i += 2) {
		ATF_REQUIRE(!kld_find_symbol(&port, names[i + 1], &found));
		ATF_REQUIRE(kld_find_symbol(&port, names[i], &found));
		CHECK_SAME(found.address, i);
		CHECK_SAME(found.flags, i / 2 % 4);
	}
}

TEST(const_table)
{
	name_nodes(1);
	check_const_table(0);
	check_const_table(15);
	check_const_table(NODES - 1);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, const_table);
	ATF_TP_ADD_TC(tp, random_changes);
	ATF_TP_ADD_TC(tp, one_key);
	ATF_TP_ADD_TC(tp, names_of_every_length);
	return atf_no_error();
}
