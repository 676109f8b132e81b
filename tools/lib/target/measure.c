/* A whole load through a ledger, which is told what each block holds. */
#include "narrow.h"
#include "unit.h"

#define LABEL(ledger, address, record) \
	ledger_label(ledger, address, sizeof(struct record), narrow_##record)

static void
label_buckets(struct ledger *ledger, const struct kld_pool *pools, size_t count)
{
	for (size_t i = 0; pools != NULL && i < count; i++)
		ledger_label(ledger, pools[i].buckets, sizeof(void *), 4);
}

static void
label_linker(struct ledger *ledger, const struct kld_linker *linker)
{
	const struct kld_image *image = &linker->image;

	label_buckets(ledger, image->pools, KLD_POOLS);
	label_buckets(ledger, image->islands, 2 * (size_t)image->chunk_count);
	LABEL(ledger, image->islands, kld_pool);
	for (const struct kld_entry *e = image->latest_entry; e; e = e->earlier)
		LABEL(ledger, e, kld_entry);
	for (const struct kld_pending *p = linker->first_pending; p;
	     p = p->next)
		LABEL(ledger, p, kld_pending);
}

static void
label_image(struct ledger *ledger)
{
	label_linker(ledger, &ledger->load->linker);
}

/* Once labels have been dropped, the symbols share a block with the rest. */
static void
label_bindings(struct ledger *ledger, const struct kld_bindings *bindings)
{
	const struct kld_symbols *symbols = &bindings->symbols;
	bool shared = (const void *)bindings->addresses ==
	    symbols->all + symbols->count;

	ledger_label(ledger, bindings->addresses,
	    sizeof(kld_addr_t) + sizeof(uint16_t) +
		(shared ? sizeof(struct kld_symbol) : 0),
	    4 + sizeof(uint16_t) + (shared ? narrow_kld_symbol : 0));
}

static void
label_load(struct ledger *ledger, const struct kld_load *load)
{
	const struct kld_object *object = load->object;
	const struct kld_plan *plan = &load->plan;

	label_image(ledger);
	ledger_label_head(ledger, object, sizeof(*object), narrow_kld_object);
	LABEL(ledger, object->details, kld_details);
	LABEL(ledger, load->input.symbols.all, kld_symbol);
	LABEL(ledger, plan->chunks, kld_chunk);
	LABEL(ledger, object->arrays, kld_array);
	LABEL(ledger, object->linker, kld_linker);
	label_bindings(ledger, &object->details->bindings);
	for (uint32_t i = 1; plan->sets && i < load->input.section_count; i++) {
		if (plan->chunks[i].role != KLD_ALONE)
			LABEL(ledger, kld_set_of(plan, i), kld_set);
	}
}

static void
measure_image(const struct kld_load *load, struct footprint *footprint)
{
	for (unsigned i = 0; i < KLD_SEGMENTS; i++) {
		footprint->segments[i].size = kld_segment_size(&load->plan, i);
		footprint->segments[i].align = 1 +
		    (size_t)load->plan.needs[i].align_mask;
	}
	footprint->image = load->object->mapping.piece.size;
}

KLD_STAGE bool
measure(struct ledger *ledger, const struct kld_request *request,
    struct footprint *footprint)
{
	struct kld_load load;
	struct kld_object *object;
	const struct kld_linker *linker;
	bool loaded;
	size_t later_peak;

	if (!kld_begin_load(&load, &ledger->host.port, request))
		return false;
	object = load.object;
	ledger->load = &load;
	ledger->before_unmap = label_image;
	if ((loaded = kld_run_stages(&load, request))) {
		label_load(ledger, &load);
		measure_image(&load, footprint);
	}
	ledger->before_unmap = NULL;
	ledger->load = NULL;
	linker = object->linker;
	if (kld_end_load(&load, loaded) != 0 || kld_affix(object) != 0)
		return false;
	/* The ledger still has the blocks that affix has given back. */
	if (linker != NULL)
		label_linker(ledger, linker);
	label_bindings(ledger, &object->details->bindings);
	LABEL(ledger, object->exports, kld_definition);
	footprint->kept = ledger_balance(ledger, &footprint->peak);
	loaded = kld_trim(object) == 0;
	footprint->trimmed = ledger_balance(ledger, &later_peak);
	if (later_peak > footprint->peak)
		footprint->peak = later_peak;
	kld_unload(object);
	return loaded;
}
