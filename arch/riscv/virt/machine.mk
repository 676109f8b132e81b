KOBJ_MACHINES += rv32virt
KOBJ_CC.rv32virt = riscv64-linux-gnu-gcc
KOBJ_CFLAGS.rv32virt = -march=rv32imac -mabi=ilp32 -fno-pic \
	-msmall-data-limit=0

target.rv32virt = riscv32
dirs.rv32virt = sys/kernel/bare sys/kernel/qemu arch/riscv/common
omit.rv32virt = sys/kernel/qemu/pl011.c sys/kernel/qemu/virt.c
flags.rv32virt = $(BARE_FLAGS) -march=rv32imafdc_zifencei -mabi=ilp32 \
	-msmall-data-limit=0
link.rv32virt = $(call bare_link,rv32virt) \
	-Wl,--section-start=.reset=$(ram.rv32virt)
tidy.rv32virt = --target=riscv32-none-elf -march=rv32imafdc -mabi=ilp32

driver.rv32virt = qemu
emulator.rv32virt = qemu-system-riscv32
emulator_package.rv32virt = qemu-system-misc
board.rv32virt = virt,firmware=none
ram.rv32virt = 0x80000000
summary.rv32virt = 32-bit RISC-V with soft floats, on a bare board
cores.rv32virt = rv32
traits.rv32virt = no-execute
