/* What the files of one target's unit offer each other. */
#ifndef LIB_TARGET_UNIT_H
#define LIB_TARGET_UNIT_H

#include "../../../sys/kobj/load/load.h"
#include "lib/cli.h"
#include "lib/elf.h"
#include "lib/ledger.h"
#include "lib/survey.h"

/* reader.c */
KLD_STAGE bool read_section_table(struct elf *);
KLD_STAGE bool read_symbol_table(struct elf *, bool must_be_module);
KLD_STAGE bool read_reloc_table(const struct elf *, uint32_t index,
    struct elf_reloc **, size_t *count);
KLD_STAGE void close_reading(struct elf *);

/* plan.c runs the loader's first stages on a file, in an order or in none. */
KLD_STAGE struct kld_load *open_plan(const struct kld_port *,
    const struct elf *, const struct kld_order_text *, unsigned flags);
KLD_STAGE void close_load(struct kld_load *);
KLD_STAGE uint32_t *arrange(const struct elf *, const struct kld_order_text *,
    unsigned char *segments);

/* measure.c */
KLD_STAGE bool measure(struct ledger *, const struct kld_request *,
    struct footprint *);

/* survey.c, fold.c */
KLD_STAGE bool open_survey(struct survey *, const struct elf *,
    const struct kld_order_text *);
KLD_STAGE bool finish_survey(struct survey *);
KLD_STAGE void close_survey(struct survey *);
KLD_STAGE bool fold_site(struct survey *, struct survey_site *);

/* types.c */
KLD_STAGE const struct reloc_type *find_type(uint32_t number);
KLD_STAGE int64_t get_addend(uint32_t type, const unsigned char *);
KLD_STAGE void put_addend(uint32_t type, unsigned char *, int64_t);
KLD_STAGE bool may_omit_bias(uint32_t type);

/* crel.c */
KLD_STAGE size_t put_uleb(unsigned char *, uint32_t);
KLD_STAGE size_t put_crel(unsigned char *, const struct elf_reloc *,
    size_t count, bool with_addends);

#endif
