# The simulated board is built as the loader's tests are.
BOARD_OBJECTS = $(call sanitized,tests/flash/board.c)
SLOT_TESTS = $(filter $(TESTS)/flash/%,$(C_TESTS))
SLOT_PRODUCTS = $(SLOT_TESTS) $(SLOT_TESTS:$(BUILD)/%=$(BUILD)/obj/%.o)
$(SLOT_TESTS): $(SANITIZED_OBJECTS) $(BOARD_OBJECTS) \
    $(call sanitized,tests/loader/trial.c tests/flash/slot_trial.c)
$(SLOT_PRODUCTS): private override CC = $(SANITIZED_CC)
$(SLOT_PRODUCTS): private override CFLAGS = $(SANITIZED_CFLAGS)
$(TESTS)/fuzz/flash: $(BOARD_OBJECTS)

# The rule that fetches zlib is read after this file.
INFLATE_HEADER = $(KOBJ_CACHE)/corpus/sources/zlib/zlib.h
test-programs: $(INFLATE_HEADER)
check-machine/microbit: $(INFLATE_HEADER)

tidy/tests/flash/microbit/%: TIDY_FLAGS = $(call tidy_kernel,microbit) \
	-Iarch/arm/microbit $(ZLIB_CPPFLAGS)
tidy/tests/flash/microbit/inflater.c: $(INFLATE_HEADER)
