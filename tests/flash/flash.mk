# The simulated board is built as the loader's tests are.
BOARD_OBJECTS = $(call sanitized,tests/flash/board.c tests/flash/prelink_file.c \
	$(wildcard tools/kobj/prelink/*.c))
SLOT_PRODUCTS = $(TESTS)/flash/t_slots $(BUILD)/obj/tests/flash/t_slots.o
$(TESTS)/flash/t_slots: $(SANITIZED_OBJECTS) $(BOARD_OBJECTS) \
    $(call sanitized,tests/loader/trial.c)
$(SLOT_PRODUCTS): private override CC = $(SANITIZED_CC)
$(SLOT_PRODUCTS): private override CFLAGS = $(SANITIZED_CFLAGS)
$(TESTS)/fuzz/flash: $(BOARD_OBJECTS)
