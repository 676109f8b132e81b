# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,sh4,R_SH_COPY)
$(call narrow_data,sh4)
$(call model,sh4,small_pic,-fpic -Os)
$(call model,sh4,pie,-fPIE)
$(call model,sh4,no_plt,-fno-plt -fPIC)
$(call model,sh4,relax,-mrelax)
$(call helper,sh4,branches,sh4_branches.S)

# Without this plugin its modules are built at -O0; docs/cpus/sh4.md says why.
# make install does not need it, and so does not ask for gcc's headers.
SH4_HEADERS = /usr/lib/gcc-cross/sh4-linux-gnu/12/plugin/include
PACKAGES += test:gcc-12-plugin-dev-sh4-linux-gnu:$(SH4_HEADERS)
SKIP_PASS = $(abspath $(TESTS))/skip_pass.so
export SH4_PLUGIN = $(and $(wildcard $(SH4_HEADERS)),$(SKIP_PASS))

$(SKIP_PASS): tests/cpu/sh4/skip_pass.cc
	@mkdir -p $(@D)
	$(CXX) -shared -fPIC -fno-rtti -Wall -Wextra -Werror \
	    -isystem $(SH4_HEADERS) -o $@ $<

$(filter $(SUITE)/sh4/% $(TESTS)/run/sh4/%,$(HELPERS) $(RUN_MODULES)) \
    $(call zlib_modules,$(filter sh4-%,$(ZLIB_MATRIX) $(ZLIB_WIDE_SAMPLE))): \
    $(SH4_PLUGIN)
