KOBJ_MACHINES += mips mips64
KOBJ_CC.mips = mips-linux-gnu-gcc
KOBJ_CC.mips64 = mips-linux-gnu-gcc

# gcc calls through a GOT unless it has -mno-abicalls, which it refuses for PIC.
MIPS_CALLS = $(if $(filter -fpic -fPIC -fpie -fPIE,$(CFLAGS) $(CXXFLAGS)),,\
	-mno-abicalls -fno-pic)
KOBJ_CFLAGS.mips = $(MIPS_CALLS)
KOBJ_CFLAGS.mips64 = -mabi=64 $(MIPS_CALLS)

driver.mips = process
summary.mips = big-endian MIPS32, o32, under qemu-user
cores.mips = 24Kf 74Kf
# The kernel is not PIC, but its libgcc is: those helpers get KLD_BY_STUB.
flags.mips = -mabicalls -mplt
cppflags.mips = -DHELPER_FLAGS=0x1001
tidy.mips = --target=mips-linux-gnu
traits.mips = stubs got-calls no-execute

like.mips64 = mips
target.mips64 = mips64
driver.mips64 = process
summary.mips64 = big-endian MIPS64, n64, under qemu-user
cores.mips64 = 5KEf MIPS64R2-generic
flags.mips64 = -mabicalls -mplt -msym32
cppflags.mips64 = -DHELPER_FLAGS=0x1001
link.mips64 = -Wl,-Ttext-segment=0x400000
# These are the helpers for long double.
helpers.mips64 = __[a-z]+t[fc]([sd]f)?[23] __(fix|float)[a-z]*tf[a-z]*
