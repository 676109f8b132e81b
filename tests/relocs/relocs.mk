.PHONY: relocation-tables

relocation-tables: $(BUILD)/bin/kobj
	for page in docs/cpus/*.md; do \
	    tests/relocs/manual.sh $$page >$(BUILD)/page.md && \
	    cp $(BUILD)/page.md $$page || exit; done
