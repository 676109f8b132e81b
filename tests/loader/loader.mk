# These objects come before the tools' library, and so stand in for all of it.
LOADER_TESTS = $(filter $(TESTS)/loader/%,$(C_TESTS))
LOADER_PRODUCTS = $(LOADER_TESTS) $(LOADER_TESTS:$(BUILD)/%=$(BUILD)/obj/%.o)
$(LOADER_TESTS): $(SANITIZED_OBJECTS) $(call sanitized,tests/loader/trial.c)
$(LOADER_PRODUCTS): private override CC = $(SANITIZED_CC)
$(LOADER_PRODUCTS): private override CFLAGS = $(SANITIZED_CFLAGS)
