# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,riscv64,R_RISCV_COPY)
$(call model,riscv64,medlow,-mcmodel=medlow)
$(call model,riscv64,pie,-fpie)
$(call model,riscv64,no_plt,-fno-plt -fPIC)
$(call model,riscv64,explicit,-mexplicit-relocs)
$(call model,riscv64,aligned,-march=rv64im -falign-functions=32 -falign-labels=8)
