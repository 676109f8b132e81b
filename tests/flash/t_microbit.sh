# Modules in the flash of an emulated micro:bit, which has 16 KB of RAM.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/../modules/common.sh"

# prelink NAME...: each is then NAME/NAME.kmod here, which is the module path.
prelink() {
	for each; do
		[ -d "$each" ] || cp -R "$suite/microbit/$each" .
		mv "$each/$each.kmod" "$each.plain"
		atf_check -o ignore kobj pack --prelink \
		    --output "$each/$each.kmod" "$each.plain"
	done
	modules=$PWD
}

# flash_session [OPTION]... <SCRIPT: it must leave no flash or RAM in use.
flash_session() {
	cat - >body
	cat - body >steps <<'END'
flash=$(kobj call flash_available)
place_of() {
	set -- $(modstat -k | grep "^$1 ")
	[ $((0x${6#0x} < 0x40000)) -eq 1 ] && echo flash || echo RAM
}
END
	cat - >>steps <<'END'
nothing_left
prints "$flash" kobj call flash_available
END
	session "$@" <steps
}

# large LINKAGE: the workstation runs the same source for the right results.
large() {
	awk -v linkage="$1" -f "$KOBJ_SOURCE/tests/flash/large.awk" >source.c
	module large CFLAGS='-O1 -ffunction-sections' <source.c
	prelink large
	cat - >>source.c <<'END'
int printf(const char *, ...);
int main(void) {
	printf("%d ", run_all(7));
	printf("%d ", run_all(8));
	return !printf("%d\n", step_1499(9));
}
END
	atf_check cc -I"$KOBJ_SOURCE/sys/include" -o native source.c
	atf_check -o save:expected ./native
	export linkage="$1"
	flash_session <<'END'
read -r first second third <expected
for turn in 1 2; do
	modload large
	prints flash place_of large
	[ "$(modstat large | awk 'NR == 2 { print $6 }')" -ge 76800 ]
	prints "$first" kobj call run_all 7
	prints "$second" kobj call run_all 8
	[ "$linkage" = static ] || prints "$third" kobj call step_1499 9
	modunload large
	refuses 'no loaded module' kobj call run_all 7
done
END
}

large_static() { large static; }
large_global() { large ''; }

inflates() {
	zlib=${KOBJ_CACHE:-$HOME/.cache/kobj}/corpus/sources/zlib
	head -c 1000 "$KOBJ_SOURCE/sys/include/kobj/flash.h" >text
	echo >>text
	gzip -9 <text >text.gz
	printf '%s\n' '.section .rodata' '.global packed, packed_end' \
	    'packed: .incbin "text.gz"' 'packed_end:' \
	    '.section .note.GNU-stack' >packed.S
	sources='inflater.c packed.S'
	for file in adler32 crc32 zutil inftrees inffast inflate; do
		sources="$sources $zlib/$file.c"
	done
	module inflater SRCS="$sources" CFLAGS=-Os CPPFLAGS="-DZ_SOLO -I$zlib" \
	    <"$KOBJ_SOURCE/tests/flash/microbit/inflater.c"
	prelink inflater
	flash_session <<'END'
modload inflater
prints flash place_of inflater
[ "$(kobj call packed_address)" -lt $((0x40000)) ]
prints 1001 kobj call restore
kobj dmesg | diff text -
modunload inflater
END
}

# Each of base, left and top is in flash or in RAM, in every combination.
dependencies() {
	prelink base left right top
	flash_session <<'END'
for name in base left top; do cp $name/$name.kmod $name.prelinked; done
for choice in 0 1 2 3 4 5 6 7; do
	places=
	for name in base left top; do
		[ $((choice % 2)) -eq 0 ] && set plain RAM || set prelinked flash
		cp $name.$1 $name/$name.kmod
		places="$places $2" choice=$((choice / 2))
	done
	modload top
	events 'init base,init left,init right,init top'
	prints "$places" echo '' $(place_of base; place_of left; place_of top)
	prints 3 kobj call top_depth
	prints 'misc filesys a 2 -' row base
	refuses 'in use by top' modunload left
	modunload top left right base
	events 'fini top,fini left,fini right,fini base'
done
END
}

refusals() {
	module vast <<'END'
const char vast[200000] = { 1 };
END
	module hungry <<'END'
char hungry[20000];
END
	module twin <<'END'
int base_depth(void) { return 7; }
END
	prelink base binder left failing chicken egg stale vast hungry twin
	flash_session <<'END'
refuses 'undefined symbol base_depth' modload binder
refuses 'init command of failing' modload failing
refuses 'form a cycle' modload chicken
refuses 'kernel version 2' modload stale
refuses 'no MODULE.. declaration' modload vast
refuses 'no flash for the module, which needs 200' modload -f vast
refuses 'no memory for the module' modload -f ./vast.plain
refuses 'no memory for its variables' modload -f hungry
refuses 'its order is fixed' modload -R base
refuses 'too long for this machine' modload "./$(printf '%0500d' 0)"
head -c 400 base/base.kmod >short.kmod
refuses truncated modload short.kmod

modload base
modload binder
refuses 'in use by binder' modunload base
refuses 'duplicate symbol base_depth' modload -f twin
refuses 'duplicate symbol base_depth' modload -f ./twin.plain
modunload binder base
END
}

what_compilers_emit() {
	module phases <<'END'
#include <sys/systm.h>
#define PHASE(kind, rank) __attribute__((kind(rank))) \
	static void kind##_##rank(void) { puts(#kind " " #rank); }
PHASE(constructor, 300) PHASE(constructor, 200)
PHASE(destructor, 200) PHASE(destructor, 300)
END
	prelink pointers pointers_pic symbols symbols_pic phases far
	flash_session --far <<'END'
for name in pointers pointers_pic symbols symbols_pic; do
	modload -f $name
	prints flash place_of $name
	prints 0 kobj call check_${name%_pic}
	modunload $name
done
modload -f phases
events 'constructor 200,constructor 300' .
modunload phases
events 'destructor 300,destructor 200' .

# A branch reaches the kernel from flash, but not from RAM.
modload far
prints 0 kobj call far_calls
prints '' stubs far
modunload far
modload ./far.plain
prints 0 kobj call far_calls
prints 'panic printf strcmp strlen' stubs far
modunload far
END
}

faults() {
	module faulty <"$KOBJ_SOURCE/tests/run/modules/faulty.c"
	prelink faulty
	flash_session --timeout 2 <<'END'
for file in faulty ./faulty.plain; do
	modload $file
	refuses 'hard fault in faulty:read_word\+0x' \
	    kobj call read_word 805306368
	refuses 'hard fault in faulty:read_word\+0x' kobj call read_misaligned
	refuses 'running call_address of faulty' kobj call call_address 16
	refuses 'stack overflow.* running recurse of' kobj call recurse 0
	refuses 'running recurse_aloud of faulty' kobj call recurse_aloud 0
	refuses 'panic: reason 7 in faulty:give_up\+0x' kobj call give_up
	refuses 'hang: .* in faulty:spin\+0x' kobj call spin
	prints 5 kobj call add 2 3
	modunload faulty
done
END
}

# However little stack a module leaves, it is not the kernel that runs out.
loaded_by_a_module() {
	module diver <<'END'
#include <sys/module.h>
int dive(void) {
	int (*volatile again)(void) = dive;
	module_load("binder", 0, 0, 0);
	module_load("./binder.plain", 0, 0, 0);
	if (module_load("quiet", MODCTL_LOAD_FORCE, 0, 0) != 0 ||
	    module_load("./quiet.plain", MODCTL_LOAD_FORCE, 0, 0) != EEXIST ||
	    module_unload("quiet") != 0)
		return -1;
	return again() + 1;
}
END
	module quiet <<'END'
int puts(const char *), *pointer = (int *)&pointer;
int say(void) { return puts("hello"); }
END
	prelink k_helper base left binder diver quiet
	flash_session <<'END'
modload -f diver
refuses '^kobj.*: fault: .* running dive of diver' kobj call dive
modunload diver
[ "$(loaded)" != quiet ] || modunload quiet
refuses 'undefined symbol base_depth' modload -s load=binder k_helper
modload -s load=left k_helper
prints 2 kobj call left_depth
modunload k_helper base
END
}

boot() {
	prelink base top right
	cp -R "$suite/microbit/left" .
	session --boot top --boot left --boot base <<'END'
events 'init base,init left,init right,init top'
prints 'misc boot - 0 left,right' row top
prints 3 kobj call top_depth
END
}

# survives_resets CPPFLAG...
survives_resets() {
	module counter <<'END'
int triple(int);
static int start = 5, count;
static int *volatile pointer = &start;
__attribute__((constructor)) static void begin(void) { count = 100; }
int next(void) { return count += triple((*pointer)++); }
END
	prelink counter
	cp counter/counter.kmod module.kmod
	root=$KOBJ_SOURCE board=$KOBJ_SOURCE/arch/arm/microbit
	atf_check arm-linux-gnueabi-gcc -mthumb -mcpu=cortex-m0 -Os -fno-pic \
	    -ffreestanding -ffunction-sections -fno-stack-protector "$@" \
	    -I"$root/sys/include" -I"$root/sys/kernel" -I"$root/arch/arm" \
	    -I"$board" -DKLD_BIG_ENDIAN=0 \
	    -nostdlib -static -T "$board/kernel.ld" \
	    -Wl,--gc-sections,--build-id,-z,noexecstack -o firmware \
	    "$root/tests/flash/microbit/firmware.c" "$root"/sys/kobj/*.c \
	    "$root"/arch/arm/*.c "$root/arch/arm/common/switch.S" \
	    "$root/sys/kernel/string.c" "$board/start.S" "$board/nvmc.c"
	atf_check -e save:console timeout 60 qemu-system-arm -nodefaults \
	    -nic none -display none -M microbit -semihosting -kernel firmware
	words=$(sed -n 's/^installed: 115 133, \(.*\) of \1 words.*/\1/p' console)
	atf_check -o inline:"attached: 115 133, 0 of $words words written\n" \
	    tail -n 1 console
	atf_check -o inline:"$((words + 1))\n" \
	    grep -Ec 'E4[01]|no module is installed|half written' console
}

resets_full() { survives_resets; }
resets_small() { survives_resets -DKLD_SMALL -DKLD_CONFIG_FLASH=1; }
resets_tiny() { survives_resets -DKLD_TINY -DKLD_CONFIG_FLASH=1; }

atf_init_test_cases() {
	for behaviour in large_static large_global inflates dependencies \
	    refusals what_compilers_emit faults loaded_by_a_module boot \
	    resets_full resets_small resets_tiny; do
		add_case $behaviour microbit
	done
}
