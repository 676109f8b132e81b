# The helper modules of its own. tests/modules/modules.mk has the functions.

RISCV32 = riscv32 rv32virt
RISCV = $(RISCV32) riscv64
only_on.t_riscv = $(RISCV)

$(call unknown_type,$(RISCV32),R_RISCV_COPY)
$(call model,$(RISCV32),medany,-mcmodel=medany -mexplicit-relocs)
$(call model,$(RISCV32),no_plt,-fno-plt -fPIC)
$(call model,$(RISCV32),unrelaxed,-march=rv32im -mno-relax)
$(call model,$(RISCV32),aligned,-falign-functions=32 -falign-labels=8)
$(call model,$(RISCV32),small_data,-msmall-data-limit=8)

$(call helper,$(RISCV),riscv_types,riscv_types.S)
$(call helper,$(RISCV),floats,floats.c)
$(call helper,$(RISCV32),hard_floats,floats.c,-march=rv32gc -mabi=ilp32d)
$(call helper,riscv64,hard_floats,floats.c,-march=rv64gc -mabi=lp64d)
