.PHONY: relocation-tables

relocation-tables: all
	tests/relocs/manual.sh docs/relocations.md >$(BUILD)/relocations.md
	cp $(BUILD)/relocations.md docs/
