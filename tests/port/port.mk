# make footprint: the loader's text and stack on ARM, against their limits.

.PHONY: footprint

footprint:
	@KOBJ_SOURCE=$(CURDIR) tests/port/footprint.sh text small tiny stack \
	    flash-stack

tidy/docs/porting/%: TIDY_FLAGS = -D_DEFAULT_SOURCE -Isys/include

tidy/tests/port/riscv_firmware.c: TIDY_FLAGS = $(call tidy_kernel,riscv32) \
	-DIN_FLASH=1
