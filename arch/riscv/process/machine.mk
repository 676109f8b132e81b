KOBJ_MACHINES += riscv32 riscv64
KOBJ_CC.riscv32 = riscv64-linux-gnu-gcc
KOBJ_CC.riscv64 = riscv64-linux-gnu-gcc
KOBJ_CFLAGS.riscv32 = -march=rv32imac -mabi=ilp32 -fno-pic \
	-msmall-data-limit=0
KOBJ_CFLAGS.riscv64 = -march=rv64imac -mabi=lp64 -mcmodel=medany -fno-pic \
	-msmall-data-limit=0

# Debian's libgcc is for 64 bits and hard floats, so the helpers are our own.
driver.riscv32 = process
summary.riscv32 = 32-bit RISC-V with soft floats, under qemu-user
cores.riscv32 = rv32
libgcc.riscv32 = no
dirs.riscv32 = arch/riscv/common
flags.riscv32 = -march=rv32imafdc
tidy.riscv32 = --target=riscv64-linux-gnu
traits.riscv32 = no-execute
clang.riscv32 = riscv32-linux-gnu

# Its helpers for __int128 pass no floats, and so serve all the same.
driver.riscv64 = process
summary.riscv64 = 64-bit RISC-V with soft floats, under qemu-user
cores.riscv64 = rv64
libgcc.riscv64 = no
dirs.riscv64 = arch/riscv/common
flags.riscv64 = -march=rv64imafdc
exports.riscv64 = __multi3 __divti3 __modti3 __udivti3 __umodti3 __ashlti3 \
	__ashrti3 __lshrti3 distant_sum
link.riscv64 = -lgcc -Wl,--no-warn-mismatch
tidy.riscv64 = --target=riscv64-linux-gnu
traits.riscv64 = no-execute
clang.riscv64 = riscv64-linux-gnu
